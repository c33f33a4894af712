// Label sensitivity as a part of a report's section on scores.
import { RATES } from '@tonemark/charts/notation'
import type { Estimate } from '@tonemark/core'
import { Refusal } from '../../../platform/errors.ts'
import type { ErrorRate } from '../../../scores/analysis/error-rate.ts'
import type { OperatingPoint } from '../../../scores/analysis/operating-point.ts'
import type { ErrorGap } from '../../../scores/sensitivity/error-gap.ts'
import { type GroupErrorRate, RatesByGroup } from '../../../scores/sensitivity/repeated-rates.types.ts'
import { type ScoreSensitivityArgs, ScoreStudy } from '../../../scores/sensitivity/score-study.ts'
import { ScoreLabelSensitivity } from '../../../scores/sensitivity/sensitivity.types.ts'
import { type Block, sentences } from '../../blocks.ts'
import { panelInput } from '../../label-accounts.ts'
import { counted } from '../../wording.ts'
import type { ScorePart } from '../scores/score-parts.ts'
import type { ScoreSectionInput } from '../scores/score-section-input.ts'
import { type GapWording, noiseBlocks, sourceBlocks, type SourceRow, verdictBlocks } from './gap-blocks.ts'
import { type GapSensitivityFigures, gapSensitivityFigures } from './gap-figures.ts'
import { sensitivityMethods, verdictRule } from './gap-methods.ts'

interface RateFigures {
  samples: number
  groups: (Omit<GroupErrorRate, 'rate'> & { rate: Estimate })[]
  gap: Estimate
  pValue: number | null
}

interface Figures extends GapSensitivityFigures {
  rate: ErrorRate
  bySource: (RateFigures & { source: string; sameGroups: boolean; difference: Estimate })[]
}

async function rateFigures(gap: ErrorGap): Promise<RateFigures> {
  const rates = new RatesByGroup(gap)
  return {
    samples: rates.samples(),
    groups: await Promise.all(rates.groups().map(async (group) => ({ ...group, rate: await group.rate.settled() }))),
    gap: await gap.gap().settled(),
    pValue: await rates.pValue(),
  }
}

async function figuresOf(sensitivity: ScoreLabelSensitivity): Promise<Figures> {
  const bySource: Figures['bySource'] = []
  for (const under of await sensitivity.bySource()) {
    const { source, sameGroups, repeated } = under
    bySource.push({
      source,
      sameGroups,
      difference: await (await under.difference()).settled(),
      ...(await rateFigures(repeated)),
    })
  }
  return { rate: sensitivity.study.units.rate, ...(await gapSensitivityFigures(sensitivity)), bySource }
}

const wordingOf = ({ units: { rate }, question }: ScoreStudy): GapWording => ({
  ...{
    topic: `Label sensitivity of ${rate}`,
    title: rate,
    words: rate,
    notation: RATES,
    level: question.resampling.level,
  },
  nouns: { analysis: 'analysis', maker: 'matcher', counted: 'Comparisons' },
})

async function detailsOf(study: ScoreStudy, figures: Figures): Promise<Block[]> {
  const { disparity } = study
  const [highest = null, lowest = null] = disparity.extremes
    ? [disparity.extremes.highest, disparity.extremes.lowest].map((group) => disparity.nameOf(group))
    : []
  const groupsOf = ({ groups }: RateFigures): SourceRow['groups'] =>
    groups.map(({ name, compared, comparisons, rate }) => ({
      name,
      compared,
      ungrouped: false,
      n: comparisons,
      metric: rate,
    }))
  const own = await rateFigures(disparity)
  const rows = figures.bySource.map((row) => ({ ...row, groups: groupsOf(row) }))
  const { samples } = rows[0]!
  const shared = `The analysis is repeated on the ${counted(samples, 'sample')} that all of these sources label, of ${counted(own.samples, 'sample')} with a group.`
  return [
    ...sourceBlocks(rows, shared, figures, wordingOf(study)),
    ...noiseBlocks(figures, { ...own, groups: groupsOf(own), highest, lowest }, wordingOf(study)),
  ]
}

function askedIn({ labelSensitivity, by }: ScoreSectionInput): ScoreSensitivityArgs[] {
  if (!labelSensitivity) return by?.some(({ source }) => source != null) ? [{ rate: 'FNMR' }, { rate: 'FMR' }] : []
  if (new Set(labelSensitivity.map(({ rate }) => rate)).size === labelSensitivity.length) return labelSensitivity
  throw new Refusal('BAD_INPUT', 'Name each rate only once.', { field: 'labelSensitivity' })
}

const once = <Named extends { name: string }>(all: Named[]): Named[] => [
  ...new Map(all.map((one) => [one.name, one])).values(),
]

export async function sensitivityPart(point: OperatingPoint, input: ScoreSectionInput): Promise<ScorePart | null> {
  const parts = []
  for (const args of askedIn(input)) {
    const sensitivity = new ScoreLabelSensitivity(await ScoreStudy.open(point, args))
    const [{ study }, figures] = [sensitivity, await figuresOf(sensitivity)]
    parts.push({ study, figures, cautions: sensitivity.cautions(), details: await detailsOf(study, figures) })
  }
  if (parts.length === 0) return null
  const panels = once(parts.flatMap(({ study }) => study.panels))
  return {
    arguments: {
      labelSensitivity: parts.map(({ study: { units, source, others, panels, margin } }) => ({
        ...{ rate: units.rate, source: source.name, margin },
        ...{ sources: others.map(({ name }) => name), panels: panels.map(({ name }) => name) },
      })),
    },
    figures: { labelSensitivity: parts.map(({ figures }) => figures) },
    cautions: parts.flatMap(({ cautions, figures }) => [...cautions, ...figures.correction.cautions]),
    summary: parts.flatMap(({ figures }) => verdictBlocks(figures, `${figures.rate}: `)),
    details: parts.flatMap(({ details }) => details),
    methods: sentences(
      ...parts.map(({ study, figures }) => sensitivityMethods(study, figures, wordingOf(study))),
      verdictRule(point.scores.question.resampling.level),
      'The threshold was held fixed under every labelling, a label of a subject moved all their samples, and p-values came from permuting the groups of whole subjects.',
    ),
    sources: once(parts.flatMap(({ study }) => study.others)),
    panels,
    inputs: await Promise.all(panels.map((panel) => panelInput(point.scores.question.snapshot, panel))),
  }
}
