import type { Estimate } from '@tonemark/core'
import { type CategoryLightness, LabelValidity, type SubjectTest } from '../../../validity/label.types.ts'
import { studyLabels } from '../../../validity/labels.ts'
import { LabelValidityArgs } from '../../../validity/question.ts'
import { type Block, heading, paragraph, sentences, table } from '../../blocks.ts'
import { bucketWords, recordFilter, recordGroups } from '../../choices.ts'
import { intervalChart } from '../../figure-blocks.ts'
import { labelWords } from '../../label-accounts.ts'
import { type SectionKind, settleAll } from '../../section-kind.ts'
import {
  count,
  counted,
  decimal,
  estimateCell,
  estimateText,
  fixed,
  intervalNote,
  leftOut,
  levelText,
  percent,
  pText,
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
} from './shared-parts.ts'

const listedPair = (pair: string[]): string => pair.map(quoted).join(' and ')

interface CategoryFigures {
  name: string
  lightness: DistributionFigures | null
  groups: GroupFigures[]
  errorRate: Estimate
}

interface AttributeFigures {
  withinGroups: { name: string; n: number; subjects: number; tau: Estimate }[]
  tauComparison: { n: number } & Record<'attribute' | 'source' | 'difference', Estimate>
  chiSquared: SubjectTest
  models: { n: number } & Record<'source' | 'attribute' | 'both', Estimate> &
    Record<'addingAttribute' | 'addingSource', SubjectTest>
  separation: SeparationFigures
}

async function categoryFigures(of: CategoryLightness): Promise<CategoryFigures> {
  const all = of.lightness()
  const [lightness, groups, { errorRate }] = await Promise.all([
    all && distributionFigures(all),
    groupFigures(of.groups()),
    settleAll({ errorRate: of.errorRate() }),
  ])
  return { name: of.name, lightness, groups, errorRate }
}

async function attributeFigures(of: LabelValidity): Promise<AttributeFigures> {
  const [taus, models] = [of.tauComparison(), of.models()]
  const [withinGroups, compared, fits, separation] = await Promise.all([
    Promise.all(
      of.withinGroups().map(async (group) => ({
        name: group.name,
        n: group.n,
        subjects: group.subjects,
        ...(await settleAll({ tau: group.tau() })),
      })),
    ),
    settleAll({ attribute: taus.attribute(), source: taus.source(), difference: taus.difference() }),
    settleAll({ source: models.source(), attribute: models.attribute(), both: models.both() }),
    separationFigures(of.separation()),
  ])
  const tests = { addingAttribute: await models.addingAttribute(), addingSource: await models.addingSource() }
  return {
    ...{ withinGroups, separation, chiSquared: await of.chiSquared() },
    tauComparison: { n: taus.n(), ...compared },
    models: { n: models.n(), ...fits, ...tests },
  }
}

function estimateTable(
  caption: string,
  columns: string[],
  rows: [string, number, Estimate][],
  level: number,
  format = decimal,
): Block {
  return table(
    caption,
    columns,
    rows.map(([name, n, estimate]) => [name, count(n), estimateCell(estimate, format)]),
    [intervalNote(level), ...reasons(rows.map(([name, , estimate]) => [name, estimate]))],
  )
}

function attributeBlocks(
  figures: AttributeFigures,
  categories: CategoryFigures[],
  attribute: string,
  level: number,
): Block[] {
  const { withinGroups, tauComparison: taus, chiSquared, models, separation } = figures
  const tests = Object.entries({
    'Chi-squared, label against group': chiSquared,
    'F, adding the group to the label': models.addingAttribute,
    'F, adding the label to the group': models.addingSource,
  })
  const compared = ({ groups }: CategoryFigures): number =>
    groups.reduce(
      (sum, { name, lightness }) => sum + ([separation.darker, separation.lighter].includes(name) ? lightness.n : 0),
      0,
    )
  const crossed = categories.flatMap(({ name, groups }) =>
    groups.map((group) => ({
      ...group.lightness,
      name: `${name}: ${group.name}`,
      threshold: separation.threshold.value,
    })),
  )
  return [
    heading(`Beside ${attribute}`),
    ...intervalChart(
      `Tau of the label with L* within each group, with ${levelText(level)} intervals.`,
      withinGroups.map(({ name, tau }) => ({ name, estimate: tau })),
      { measure: "Kendall's tau-b", format: decimal, reference: 0 },
    ),
    estimateTable(
      "Kendall's tau-b with L*.",
      ['Of', 'n', 'Tau'],
      [
        ...withinGroups.map(({ name, n, tau }): [string, number, Estimate] => [`The label, within ${name}`, n, tau]),
        ['The label, in the two groups compared', taus.n, taus.source],
        ['The group, darker as 0 and lighter as 1', taus.n, taus.attribute],
        ["The size of the group's minus that of the label's", taus.n, taus.difference],
      ],
      level,
    ),
    estimateTable(
      'Linear models of L*.',
      ['Factors', 'n', 'R²'],
      [
        ['Label', models.n, models.source],
        ['Group', models.n, models.attribute],
        ['Both', models.n, models.both],
      ],
      level,
    ),
    table(
      'Tests, with each subject counted once.',
      ['Test', 'Subjects', 'Statistic', 'Degrees of freedom', 'p'],
      tests.map(([name, { n, statistic, degreesOfFreedom, pValue }]) => [
        ...[name, count(n), statistic === null ? 'n/a' : fixed(statistic, 2)],
        ...[degreesOfFreedom.join(', ') || 'n/a', pText(pValue)],
      ]),
      tests.flatMap(([name, { reason }]) => (reason ? `${name}: ${reason}` : [])),
    ),
    ...(separation.threshold.value === null
      ? []
      : [
          estimateTable(
            `The share of ${quoted(separation.darker!)} and ${quoted(separation.lighter!)} on the other's side of L* = ${lightness(separation.threshold.value)}, where the equal error rate is ${estimateText(separation.equalErrorRate, percent, level)}.`,
            ['Label', 'n', 'Error rate'],
            categories.map((category) => [category.name, compared(category), category.errorRate]),
            level,
            percent,
          ),
        ]),
    ...distributionBlocks('Reference L* by label and group.', crossed, level),
  ]
}

export const labelValiditySection: SectionKind<LabelValidityArgs> = {
  description: 'How much a label source says of measured skin lightness.',
  input: LabelValidityArgs,
  async build(snapshot, workload, input) {
    const labels = await studyLabels(snapshot, workload, input)
    const { study, source, buckets } = labels
    const validity = new LabelValidity(labels)
    const { unit, n, subjects, excluded, exclusions, variable, reference } = validity
    const [{ tau, rSquared }, categories, beside] = await Promise.all([
      settleAll({ tau: validity.tau(), rSquared: validity.rSquared() }),
      Promise.all(validity.categories().map(categoryFigures)),
      input.by && attributeFigures(validity),
    ])
    const filter = await recordFilter(snapshot, input.where)
    const groups = await recordGroups(snapshot, input.by ? [input.by] : [])
    const { resampling } = study.question
    const { level } = resampling
    const pair = study.pairNames
    const units = unit === 'IMAGE' ? `${counted(n, 'image')} of ${counted(subjects, 'subject')}` : counted(n, 'subject')
    const label = { name: 'label', cell: (row: number) => buckets[study.sample.categoryOf[row]!]!.name }
    const distributions = categories.flatMap(({ name, lightness }) => (lightness ? { ...lightness, name } : []))
    return {
      title: `Validity of ${quoted(source.name)}`,
      arguments: {
        ...{
          source: source.name,
          grouping: { name: input.grouping ?? null, buckets },
          reference: recordChoice(input.reference),
        },
        ...{
          by: groups.recorded[0] ?? null,
          between: pair ?? input.between ?? null,
          where: filter.recorded,
          resampling,
        },
      },
      figures: { unit, n, subjects, excluded, exclusions, variable, reference, tau, rSquared, categories, ...beside },
      cautions: await validity.cautions(),
      summary: [
        paragraph(
          `On ${units}, Kendall's tau-b of ${quoted(source.name)} with the L* of ${quoted(reference)} is ${estimateText(tau, decimal, level)}, and R² is ${estimateText(rSquared, decimal, level)}.`,
          beside &&
            pair &&
            `Among ${listedPair(pair)}, the size of the group's tau minus that of the label's is ${estimateText(beside.tauComparison.difference, decimal, level)}; above 0, the group follows lightness more closely than the label.`,
          filter.sentence,
          leftOut(validity),
        ),
      ],
      details:
        n === 0
          ? []
          : [
              heading('Lightness by label'),
              ...distributionBlocks('Reference L* by label.', distributions, level),
              ...(beside ? attributeBlocks(beside, categories, groups.title, level) : []),
            ],
      methods: sentences(
        `We set the label source ${labelWords(source)}, in the categories ${bucketWords(source.scale, buckets)}, against each subject's mean skin lightness (CIELAB L*, D65) in ${quoted(reference)}, on ${units}.`,
        filter.sentence,
        leftOut(validity),
        source.scale.ordered && "We report Kendall's tau-b, which is negative if later categories are darker.",
        'R² is that of a least-squares model of L* with the label as a factor.',
        beside &&
          `Groups came from ${groups.words}, as recorded. Label was tested against group by Pearson's chi-squared without Yates's correction, and nested models with label and group as factors were compared by F.`,
        beside && unit === 'IMAGE' && "These tests counted each subject's first image.",
        pair &&
          `Among ${listedPair(pair)}, we compared the absolute tau-b of the group with that of the label. ${EER_METHOD} The error rate within each category used that overall threshold.`,
        intervalMethod(resampling),
      ),
      sources: [source, ...filter.sources],
      panels: [],
      inputs: [
        await studyTable(`The labels of ${quoted(source.name)}, with the colours of ${quoted(reference)}`, study, [
          label,
        ]),
      ],
    }
  },
}
