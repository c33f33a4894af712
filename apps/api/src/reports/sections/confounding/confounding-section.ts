import type { Snapshot } from '../../../analysis/snapshot.ts'
import { CheckArgs, PlanArgs, readSimulation } from '../../../confounding/check.args.ts'
import { type DatasetStudy, datasetStudy } from '../../../confounding/dataset-study.ts'
import { runCheck } from '../../../confounding/run-check.ts'
import { readPlan, syntheticStudy } from '../../../confounding/synthetic-study.ts'
import { sentences } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import { type InputTable, termColumns, unitTable } from '../../input-tables.ts'
import type { SectionKind } from '../../section-kind.ts'
import { leftOut } from '../../wording.ts'
import { confoundingDetails, confoundingSummary } from './confounding-blocks.ts'
import { datasetMethods, planMethods, simulationMethods } from './confounding-methods.ts'

/** The cohort's subjects, and every value of measured lightness that could be drawn for them. */
async function cohortInputs(snapshot: Snapshot, study: DatasetStudy): Promise<InputTable[]> {
  const { members, cohort, versions } = study
  const terms = [{ values: cohort.lightness }, cohort.group, ...cohort.covariates]
  const names = [{ name: 'true_lightness', levels: null }, study.group, ...study.covariates]
  const columns = termColumns(members, terms, names)
  const tables = [
    await unitTable(
      snapshot,
      { description: 'The subjects of the confounding check', unit: 'SUBJECT', members },
      columns,
    ),
  ]
  for (const { name, readings } of versions.slice(1)) {
    const owners = new Int32Array(readings.values.length)
    members.forEach((subject, place) => owners.fill(subject, readings.starts[place], readings.starts[place + 1]))
    const description = `Their measured lightness in "${name}"`
    const keys = await unitTable(snapshot, { description, unit: 'SUBJECT', members: owners }, [])
    tables.push({
      ...keys,
      columns: [...keys.columns, 'lightness'],
      row: (at) => [...keys.row(at), String(readings.values[at])],
    })
  }
  return tables
}

export const confoundingSection: SectionKind<CheckArgs> = {
  description: "The confounding check, on the dataset's subjects.",
  input: CheckArgs,
  async build(snapshot, workload, input) {
    const simulation = readSimulation(input)
    const study = await datasetStudy(snapshot, input)
    const check = await runCheck(study, simulation, workload)
    const [filter, groups] = [await recordFilter(snapshot, input.where), await recordGroups(snapshot, [input.group])]
    const [reference, ...measured] = [input.reference, ...input.measured].map(({ readings, sites, correction }) => ({
      ...{ readings, sites: sites ?? null, correction: correction ?? 'NONE' },
      method: study.colours.find(({ set }) => set.name === readings)?.set.method ?? null,
    }))
    return {
      title: `Confounding of lightness with ${groups.title}`,
      arguments: {
        ...{ reference, measured, group: groups.recorded[0], covariates: study.covariates },
        ...{ perSubject: study.perSubject, where: filter.recorded, ...simulation },
      },
      figures: check,
      cautions: check.cautions,
      summary: confoundingSummary(check, filter.sentence, leftOut(check)),
      details: confoundingDetails(check, simulation),
      methods: sentences(datasetMethods(study, groups.words), filter.sentence, simulationMethods(study, simulation)),
      sources: [...groups.sources, ...filter.sources],
      panels: [],
      inputs: await cohortInputs(snapshot, study),
    }
  },
}

export const syntheticConfoundingSection: SectionKind<PlanArgs> = {
  description: 'The confounding check on a synthetic cohort. Its arguments and seed are all its input.',
  input: PlanArgs,
  async build(_snapshot, workload, input) {
    const [plan, simulation] = [readPlan(input), readSimulation(input)]
    const study = syntheticStudy(plan, simulation.resampling.seed)
    const check = await runCheck(study, simulation, workload)
    return {
      title: 'Confounding of lightness with group, in a synthetic cohort',
      arguments: { ...plan, ...simulation },
      figures: check,
      cautions: check.cautions,
      summary: confoundingSummary(check, "It uses none of the dataset's data."),
      details: confoundingDetails(check, simulation),
      methods: sentences(planMethods(plan), simulationMethods(study, simulation)),
      ...{ sources: [], panels: [], inputs: [] },
    }
  },
}
