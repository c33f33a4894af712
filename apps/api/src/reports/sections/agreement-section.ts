import type { Estimate } from '@tonemark/core'
import { Field, InputType } from 'type-graphql'
import { compare, ComparisonArgs, UnknownLabels } from '../../agreement/agreement.resolver.ts'
import { Agreement } from '../../agreement/agreement.types.ts'
import { BucketShift } from '../../agreement/bucket-shift.types.ts'
import type { Caution } from '../../analysis/caution.ts'
import type { Coverage } from '../../analysis/coverage.ts'
import { GroupBy } from '../../analysis/filter.types.ts'
import { selectMembers } from '../../analysis/members.ts'
import { type Block, chart, heading, MAX_COLUMNS, paragraph, sentences, table } from '../blocks.ts'
import { bucketsOf, bucketWords, recordFilter, recordGroups } from '../choices.ts'
import { countGrid, intervalChart } from '../figure-blocks.ts'
import { groupColumn, labelColumn, unitTable } from '../input-tables.ts'
import { labelWords } from '../label-accounts.ts'
import { type SectionKind, settleAll } from '../section-kind.ts'
import {
  bootstrapSentence,
  count,
  counted,
  decimal,
  estimateCell,
  estimateText,
  type Format,
  intervalNote,
  intervalText,
  leftOut,
  levelText,
  percent,
  quoted,
  reasons,
  resampledUnits,
  valueText,
} from '../wording.ts'

@InputType({ description: 'Agreement between two label sources on categories, and the shift between their buckets.' })
class AgreementSectionInput extends ComparisonArgs {
  @Field(() => UnknownLabels, {
    defaultValue: 'LEAVE_OUT',
    description: 'Whether agreement counts unknown as an answer.',
  })
  unknown!: keyof typeof UnknownLabels

  @Field(() => [GroupBy], { nullable: true, description: 'Adds a breakdown by these groups.' })
  by?: GroupBy[] | null
}

const MEASURES = {
  exact: { title: 'Exact agreement', format: percent, needsOrder: false },
  within1: { title: 'Within one step', format: percent, needsOrder: true },
  within2: { title: 'Within two steps', format: percent, needsOrder: true },
  kappa: { title: "Cohen's kappa", format: decimal, needsOrder: false },
  linearKappa: { title: 'Linear kappa', format: decimal, needsOrder: true },
  quadraticKappa: { title: 'Quadratic kappa', format: decimal, needsOrder: true },
  meanDifference: { title: 'Mean difference in steps, second minus first', format: decimal, needsOrder: true },
} satisfies Record<string, { title: string; format: Format; needsOrder: boolean }>
type Measure = keyof typeof MEASURES

type AgreementFigures = Coverage & Pick<Agreement, 'categories' | 'confusion'> & Record<Measure, Estimate>
type ShiftFigures = Coverage &
  Pick<BucketShift, 'moved' | 'transitions' | 'buckets' | 'boundaries'> & { movedShare: Estimate }

interface GroupFigures extends Record<'exact' | 'kappa' | 'movedShare', Estimate> {
  name: string
  ungrouped: boolean
  n: number
  cautions: Caution[]
}

async function agreementFigures(agreement: Agreement): Promise<AgreementFigures> {
  const { unit, n, excluded, exclusions, categories, confusion } = agreement
  const estimates = await settleAll({
    exact: agreement.exact(),
    within1: agreement.within(1),
    within2: agreement.within(2),
    kappa: agreement.kappa('NONE'),
    linearKappa: agreement.kappa('LINEAR'),
    quadraticKappa: agreement.kappa('QUADRATIC'),
    meanDifference: agreement.meanDifference(),
  })
  return { unit, n, excluded, exclusions, categories, confusion, ...estimates }
}

async function shiftFigures(shift: BucketShift): Promise<ShiftFigures> {
  const { unit, n, excluded, exclusions, moved, transitions, buckets, boundaries } = shift
  const movedShare = await shift.movedShare().settled()
  return { unit, n, excluded, exclusions, moved, movedShare, transitions, buckets, boundaries }
}

async function groupFigures(agreement: Agreement, shift: BucketShift, by: GroupBy[]): Promise<GroupFigures[]> {
  const [groups, shifts] = [await agreement.breakdown(by), await shift.breakdown(by)]
  return Promise.all(
    groups.map(async ({ name, ungrouped, agreement }, at) => ({
      ...{ name, ungrouped, n: agreement.n },
      ...(await settleAll({
        exact: agreement.exact(),
        kappa: agreement.kappa('NONE'),
        movedShare: shifts[at]!.bucketShift.movedShare(),
      })),
      cautions: agreement.cautions().filter(({ code }) => code === 'SMALL_GROUP' || code === 'UNEVEN_MISSING'),
    })),
  )
}

function agreementBlocks(
  figures: AgreementFigures,
  [a, b]: [string, string],
  ordered: boolean,
  level: number,
): Block[] {
  const measures = (Object.keys(MEASURES) as Measure[])
    .map((name) => ({ ...MEASURES[name], estimate: figures[name] }))
    .filter(({ needsOrder }) => ordered || !needsOrder)
  return [
    heading('Agreement'),
    table(
      `Agreement on ${counted(figures.n, figures.unit.toLowerCase())}.`,
      ['Measure', 'Value', `${levelText(level)} CI`],
      measures.map(({ title, estimate, format }) => [
        title,
        valueText(estimate, format),
        intervalText(estimate, format) ?? 'n/a',
      ]),
      reasons(measures.map(({ title, estimate }) => [title, estimate])),
    ),
    ...countGrid('Counts by category under each source.', {
      counts: figures.confusion,
      names: figures.categories,
      rowTitle: a,
      columnTitle: b,
    }),
  ]
}

function shiftBlocks({ transitions, buckets, boundaries }: ShiftFigures, [a, b]: [string, string]): Block[] {
  const bar = (value: number, share: number | null): { value: number; text: string } => ({
    value,
    text: share === null ? count(value) : `${percent(share)} (${count(value)})`,
  })
  const rows = buckets.map(({ name, countA, shareA, countB, shareB }) => ({
    name,
    bars: [bar(countA, shareA), bar(countB, shareB)] satisfies [unknown, unknown],
  }))
  const distributions = 'The share in each bucket, under each source.'
  const crossings = boundaries.map(({ lower, upper, down, up }) => [`${lower} and ${upper}`, count(down), count(up)])
  return [
    heading('Bucket shift'),
    ...countGrid('Counts by bucket under each source.', {
      counts: transitions,
      names: buckets.map(({ name }) => name),
      rowTitle: a,
      columnTitle: b,
    }),
    ...(rows.length < MAX_COLUMNS
      ? [chart(distributions, { a, b, rows }, ({ a, b, rows }, { pairedBars }) => pairedBars([a, b], rows))]
      : []),
    table(
      distributions,
      ['Bucket', a, b],
      rows.map(({ name, bars }) => [name, ...bars.map(({ text }) => text)]),
    ),
    ...(crossings.length > 0
      ? [
          table(
            'Crossings of each boundary. A move of two buckets crosses twice.',
            ['Boundary between', `Lower under ${b}`, `Higher under ${b}`],
            crossings,
          ),
        ]
      : []),
  ]
}

function groupBlocks(groups: GroupFigures[], title: string, level: number): Block[] {
  return [
    heading(`By ${title}`),
    ...intervalChart(
      `The share that changes bucket in each group, with ${levelText(level)} intervals.`,
      groups.map(({ name, movedShare }) => ({ name, estimate: movedShare })),
      { measure: 'Share that changes bucket', format: percent },
    ),
    table(
      'Agreement and bucket shift in each group.',
      ['Group', 'n', 'Exact agreement', "Cohen's kappa", 'Changes bucket'],
      groups.map(({ name, n, exact, kappa, movedShare }) => [
        name,
        count(n),
        estimateCell(exact, percent),
        estimateCell(kappa, decimal),
        estimateCell(movedShare, percent),
      ]),
      [
        intervalNote(level),
        ...reasons(groups.map(({ name, kappa }) => [name, kappa])),
        ...groups.flatMap(({ name, cautions }) => cautions.map(({ message }) => `${name}: ${message}`)),
      ],
    ),
  ]
}

export const agreementSection: SectionKind<AgreementSectionInput> = {
  description: 'Agreement and bucket shift between two label sources.',
  input: AgreementSectionInput,
  async build(snapshot, workload, input) {
    const unknownIsAnswer = input.unknown === 'AS_ANSWER'
    const comparison = await compare(snapshot, workload, input, { onCategories: true, unknownIsAnswer })
    const { a, b, unit, alignment, buckets, resampling } = comparison.question
    const [onCategories, onBuckets] = [
      new Agreement(comparison),
      new BucketShift(await compare(snapshot, workload, input)),
    ]
    const [agreement, bucketShift] = await Promise.all([agreementFigures(onCategories), shiftFigures(onBuckets)])
    const breakdown = input.by ? await groupFigures(onCategories, onBuckets, input.by) : null

    const [filter, groups] = [await recordFilter(snapshot, input.where), await recordGroups(snapshot, input.by ?? [])]
    const members = await selectMembers(snapshot, unit, input.where)
    const columns = [await labelColumn(snapshot, unit, a), await labelColumn(snapshot, unit, b)]
    if (input.by) columns.push(await groupColumn(snapshot, unit, input.by, members))

    const { level } = resampling
    const noun = unit.toLowerCase()
    const names: [string, string] = [a.name, b.name]
    const pair = `${quoted(a.name)} and ${quoted(b.name)}`
    const [bucketsA, bucketsB] = [bucketsOf(buckets, 'a', a.scale), bucketsOf(buckets, 'b', b.scale)]
    const sameScale = a.scale.name === b.scale.name
    return {
      title: `Agreement between ${pair}`,
      arguments: {
        ...{ a: a.name, b: b.name },
        grouping: { name: buckets.grouping, buckets: bucketsA },
        groupingB: { buckets: bucketsB },
        ...{ where: filter.recorded, unknown: input.unknown, by: groups.recorded, resampling },
      },
      figures: { agreement, bucketShift, breakdown },
      cautions: [...onCategories.cautions(), ...onBuckets.cautions()],
      summary: [
        paragraph(
          agreement.n === 0
            ? `No ${noun} has a label from both sources.`
            : `On ${counted(agreement.n, noun)}, exact agreement is ${estimateText(agreement.exact, percent, level)}, and Cohen's kappa is ${estimateText(agreement.kappa, decimal, level)}.`,
          bucketShift.n > 0 &&
            `When ${quoted(b.name)} takes the place of ${quoted(a.name)}, the bucket changes for ${count(bucketShift.moved)} of ${counted(bucketShift.n, noun)}: ${estimateText(bucketShift.movedShare, percent, level)}.`,
          filter.sentence,
          leftOut(agreement),
        ),
      ],
      details:
        agreement.n === 0
          ? []
          : [
              ...agreementBlocks(agreement, names, alignment.ordered, level),
              ...shiftBlocks(bucketShift, names),
              ...(breakdown ? groupBlocks(breakdown, groups.title, level) : []),
            ],
      methods: sentences(
        `We compared the label sources ${labelWords(a)} and ${labelWords(b)} on ${counted(agreement.n, noun)}, taking neither as the truth.`,
        filter.sentence,
        leftOut(agreement),
        unknownIsAnswer && 'For agreement, unknown counted as an answer that agrees only with itself.',
        !sameScale && 'The sources use different scales, and were compared on the buckets that the scales share.',
        alignment.ordered
          ? "We report exact agreement, agreement within one and two steps, and Cohen's kappa without weights and with linear and quadratic weights over the whole scale."
          : "We report exact agreement and Cohen's kappa.",
        `Bucket shift is the share of ${noun}s whose bucket differs between the sources, for the buckets ${bucketWords(a.scale, bucketsA)}.`,
        breakdown &&
          `The analysis was repeated within the groups of ${groups.words}; their intervals are not adjusted for their number.`,
        bootstrapSentence(resampling, unit === 'SUBJECT' ? 'subjects' : resampledUnits(snapshot.count('SUBJECT') > 0)),
      ),
      sources: [a, b, ...groups.sources, ...filter.sources],
      panels: [],
      inputs: [await unitTable(snapshot, { description: `The labels of ${pair}`, unit, members }, columns)],
    }
  },
}
