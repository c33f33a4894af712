import type { Estimate } from '@tonemark/core'
import { CONTROL_WORDS } from '../../../colours/control.ts'
import { ColourValidity, type MeasureValidity, type ReferenceComparison } from '../../../validity/measure.types.ts'
import { studyMeasures } from '../../../validity/measures.ts'
import { ColourValidityArgs } from '../../../validity/question.ts'
import { type Block, chart, heading, paragraph, sentences, table } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import { intervalChart } from '../../figure-blocks.ts'
import type { InputTable } from '../../input-tables.ts'
import { type SectionKind, settleAll } from '../../section-kind.ts'
import {
  count,
  counted,
  decimal,
  estimateCell,
  estimateText,
  intervalNote,
  levelText,
  listed,
  percent,
  quoted,
  reasons,
} from '../../wording.ts'
import {
  distributionBlocks,
  type DistributionFigures,
  distributionFigures,
  EER_METHOD,
  type GroupFigures,
  groupFigures,
  intervalMethod,
  lightness,
  recordChoice,
  type SeparationFigures,
  separationFigures,
  studyTable,
  type Swatch,
  swatchOf,
} from './shared-parts.ts'

type ComparisonFigures = Pick<ReferenceComparison, 'n' | 'subjects' | 'excluded'> &
  Record<'correlation' | 'bias' | 'lowerLimit' | 'upperLimit', Estimate> & {
    points: { mean: number; difference: number; colour: Swatch }[]
  }

interface MeasureFigures extends Pick<
  MeasureValidity,
  'name' | 'control' | 'subjectMeans' | 'n' | 'subjects' | 'exclusions'
> {
  lightness: DistributionFigures | null
  groups: GroupFigures[]
  range: { subjects: number; mean: Estimate; standardDeviation: Estimate }
  separation: SeparationFigures
  againstReference: ComparisonFigures | null
}

async function comparisonFigures(of: ReferenceComparison): Promise<ComparisonFigures> {
  return {
    ...{ n: of.n, subjects: of.subjects, excluded: of.excluded },
    ...(await settleAll({
      correlation: of.correlation(),
      bias: of.bias(),
      lowerLimit: of.lowerLimit(),
      upperLimit: of.upperLimit(),
    })),
    points: of.points().map((point) => ({ ...point, colour: swatchOf(point.colour) })),
  }
}

async function measureFigures(of: MeasureValidity): Promise<MeasureFigures> {
  const { name, control, subjectMeans, n, subjects, exclusions } = of
  const [all, within, comparison] = [of.lightness(), of.range(), of.againstReference()]
  const [lightness, groups, range, separation, againstReference] = await Promise.all([
    all && distributionFigures(all),
    groupFigures(of.groups()),
    settleAll({ mean: within.mean(), standardDeviation: within.standardDeviation() }),
    separationFigures(of.separation()),
    comparison && comparisonFigures(comparison),
  ])
  return {
    ...{ name, control, subjectMeans, n, subjects, exclusions, lightness, groups, separation, againstReference },
    range: { subjects: within.subjects(), ...range },
  }
}

function consistencyBlocks(all: MeasureFigures[], grouped: boolean, level: number): Block[] {
  const distributions = all.flatMap(({ name, lightness, groups, separation }) => [
    ...(lightness ? [{ ...lightness, name }] : []),
    ...groups.map((group) => ({
      ...{ ...group.lightness, name: `${name}: ${group.name}` },
      threshold: [separation.darker, separation.lighter].includes(group.name) ? separation.threshold.value : null,
    })),
  ])
  const pair = all.find(({ separation }) => separation.darker !== null)?.separation
  return [
    heading('Distributions and consistency'),
    ...distributionBlocks('L* by each measure.', distributions, level),
    table(
      'Each measure by its level of control.',
      [
        'Measure',
        'Control',
        'Subjects with a range',
        'Mean range of L*',
        ...(grouped ? ['Equal error rate', 'At L*'] : []),
      ],
      all.map(({ name, control, range, separation }) => [
        ...[name, CONTROL_WORDS[control.level], count(range.subjects), estimateCell(range.mean, lightness)],
        ...(grouped
          ? [estimateCell(separation.equalErrorRate, percent), estimateCell(separation.threshold, lightness)]
          : []),
      ]),
      [
        sentences(
          intervalNote(level),
          pair && `The equal error rate is between ${quoted(pair.darker!)} and ${quoted(pair.lighter!)}.`,
        ),
        ...reasons(all.map(({ name, range }) => [name, range.mean])),
        ...reasons(grouped ? all.map(({ name, separation }) => [name, separation.equalErrorRate]) : []),
      ],
    ),
  ]
}

function referenceBlocks(measures: MeasureFigures[], level: number): Block[] {
  const judged = measures.flatMap(({ name, againstReference }) =>
    againstReference ? { name, ...againstReference } : [],
  )
  if (judged.length === 0) return []
  return [
    heading('Against the reference'),
    ...intervalChart(
      `Correlation with the reference, with ${levelText(level)} intervals.`,
      judged.map(({ name, correlation }) => ({ name, estimate: correlation })),
      { measure: "Pearson's r", format: decimal, span: [0, 1] },
    ),
    table(
      'Correlation, and differences in L* from the reference.',
      ['Measure', 'n', 'No reference', "Pearson's r", 'Bias', 'Lower limit', 'Upper limit'],
      judged.map(({ name, n, excluded, correlation, bias, lowerLimit, upperLimit }) => [
        ...[name, count(n), count(excluded), estimateCell(correlation, decimal)],
        ...[bias, lowerLimit, upperLimit].map((estimate) => estimateCell(estimate, lightness)),
      ]),
      [intervalNote(level), ...reasons(judged.map(({ name, correlation }) => [name, correlation]))],
    ),
    ...judged
      .filter(({ n }) => n > 0)
      .map((figures) =>
        chart(
          `Bland-Altman plot of ${figures.name}: ${count(figures.points.length)} of ${counted(figures.n, 'colour')}.`,
          figures,
          (data, { blandAltman }) => blandAltman(data),
        ),
      ),
  ]
}

function finding(
  { name, control, n, subjects, range, againstReference, exclusions }: MeasureFigures,
  level: number,
): Block {
  return paragraph(
    `${quoted(name)} (${CONTROL_WORDS[control.level]}) has ${counted(n, 'colour')} of ${counted(subjects, 'subject')}.`,
    againstReference &&
      `Its correlation with the reference is ${estimateText(againstReference.correlation, decimal, level)}.`,
    range.subjects > 0 && `The mean range of L* within a subject is ${estimateText(range.mean, lightness, level)}.`,
    ...exclusions.map(({ reason, count: n }) => `Left out: ${counted(n, 'reading')}. ${reason}`),
  )
}

function inputOf({ measure: { study, colours, judged } }: MeasureValidity): Promise<InputTable> {
  const { reference } = study.sample
  const cell = (row: number): string | null => (Number.isNaN(reference[row]) ? null : String(reference[row]))
  return studyTable(`The colours of ${quoted(colours.name)}`, study, judged ? [{ name: 'reference_l', cell }] : [])
}

export const colourValiditySection: SectionKind<ColourValidityArgs> = {
  description: 'How consistent measures of skin lightness are, and how near a reference.',
  input: ColourValidityArgs,
  async build(snapshot, workload, input) {
    const studied = await studyMeasures(snapshot, workload, input)
    const validity = new ColourValidity(studied)
    const { resampling } = studied.question
    const { level } = resampling
    const measures = await Promise.all(validity.measures.map(measureFigures))
    const reference = validity.reference && (await measureFigures(validity.reference))
    const all = [...measures, ...(reference ? [reference] : [])]
    const filter = await recordFilter(snapshot, input.where)
    const groups = await recordGroups(snapshot, input.by ? [input.by] : [])
    const pair = all.find(({ separation }) => separation.darker !== null)?.separation
    return {
      title: 'Validity of measured lightness',
      arguments: {
        ...{
          colours: input.colours.map(recordChoice),
          reference: input.reference ? recordChoice(input.reference) : null,
        },
        ...{ by: groups.recorded[0] ?? null, between: pair ? [pair.darker, pair.lighter] : (input.between ?? null) },
        ...{ where: filter.recorded, resampling },
      },
      figures: { measures, reference },
      cautions: validity.cautions,
      summary: [
        ...all.map((figures) => finding(figures, level)),
        ...(filter.sentence ? [paragraph(filter.sentence)] : []),
      ],
      details: [...consistencyBlocks(all, Boolean(input.by), level), ...referenceBlocks(measures, level)],
      methods: sentences(
        `We studied skin lightness (CIELAB L*, D65) as measured by ${listed(all.map(({ name, control }) => `${quoted(name)} (${CONTROL_WORDS[control.level]})`))}.`,
        'Levels of control were graded from the recorded environment, time and device.',
        all.some(({ subjectMeans }) => !subjectMeans) && 'Each reading from an image counted as one colour.',
        all.some(({ subjectMeans }) => subjectMeans) &&
          "A colorimeter's readings, and the reference's, were averaged within each subject.",
        filter.sentence,
        "A subject's range is their highest L* minus their lowest, among subjects with at least two colours.",
        reference &&
          measures.length > 0 &&
          `Each colour was set against its subject's mean in ${quoted(reference.name)}, by Pearson's r and by Bland and Altman's bias and limits of agreement (1.96 standard deviations of the differences).`,
        input.by && `Groups came from ${groups.words}, as recorded.`,
        pair && EER_METHOD,
        intervalMethod(resampling),
      ),
      sources: filter.sources,
      panels: [],
      inputs: await Promise.all(
        [...validity.measures, ...(validity.reference ? [validity.reference] : [])].map(inputOf),
      ),
    }
  },
}
