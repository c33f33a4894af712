import {
  chanceOfSelection,
  crossProducts,
  levelEffect,
  linearModel,
  measuredLightnessSteps,
  type TermSelection,
} from '@tonemark/core'
import { distinctCautions } from '../analysis/caution.ts'
import { effectName, type TermName } from '../analysis/model-terms.ts'
import { smallGroups } from '../analysis/small-groups.ts'
import type { Workload } from '../analysis/workload.ts'
import { Refusal } from '../platform/errors.ts'
import type { Simulation } from './check.args.ts'
import type { Check, Role, SelectedTerm, VersionResult } from './check.types.ts'
import { conclusionOf, riskOf, weakDesign } from './conclusion.ts'
import type { Study } from './study.ts'

const TOO_MUCH = new Refusal(
  'LIMIT_EXCEEDED',
  'This check needs too much work. Ask for fewer resamples, versions, covariates or subjects.',
  { field: 'resampling' },
)

function selectedTerm(term: TermName, role: Role, effect: number, fits: TermSelection): SelectedTerm {
  const { name, levels } = term
  const effects = fits.effects.map((estimate, level) => ({
    name: effectName(term, level),
    level: levels?.[level] ?? null,
    simulated: levels ? levelEffect(level, levels.length, effect) : effect,
    estimate,
  }))
  return { name, role, selected: fits.selected, effects: levels ? effects.slice(1) : effects }
}

export async function runCheck(study: Study, simulation: Simulation, workload: Workload): Promise<Check> {
  const { cohort, group, exclusions } = study
  const { effect, noise, resampling } = simulation
  const fits = await workload.run(
    {
      name: 'fitEachVersion',
      args: [cohort, study.versions.map(({ readings }) => readings), { effect, noise }, resampling],
    },
    study.versions.length * measuredLightnessSteps(cohort, resampling),
    TOO_MUCH,
  )
  const versions = fits.map((fit, at): VersionResult => ({
    name: study.versions[at]!.name,
    reference: at === 0,
    control: study.versions[at]!.control,
    cautions: study.versions[at]!.cautions,
    correlation: fit.correlation,
    risk: riskOf(fit.group, fits[0]!.group),
    terms: [
      selectedTerm({ name: 'lightness', levels: null }, 'LIGHTNESS', effect, fit.lightness),
      selectedTerm(group, 'GROUP', 0, fit.group),
      ...fit.covariates.map((one, term) => selectedTerm(study.covariates[term]!, 'COVARIATE', effect, one)),
    ],
  }))
  const groups = group.levels.map((name) => ({ name, n: 0 }))
  for (const code of cohort.group.codes) groups[code]!.n++
  const chance = chanceOfSelection(groups.length)
  const cautions = [
    ...study.cautions,
    ...versions.flatMap((version) => version.cautions),
    ...smallGroups(
      groups.map(({ name, n }) => ({ name, subjects: n })),
      { consequence: 'Each such group costs the factor a parameter, and makes it less likely to be kept.' },
    ),
    ...(effect > 0 ? weakDesign(versions[0]!) : []),
  ]
  return {
    ...{ unit: 'SUBJECT', n: cohort.lightness.length, exclusions, syntheticCohort: study.synthetic },
    ...{ groups, chance, versions, ...conclusionOf({ versions, chance, syntheticCohort: study.synthetic }, effect) },
    excluded: exclusions.reduce((sum, { count }) => sum + count, 0),
    rSquared: linearModel(crossProducts(cohort.lightness, [cohort.group])).rSquared ?? 0,
    cautions: distinctCautions(cautions),
  }
}
