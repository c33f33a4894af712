import { Field, InputType } from 'type-graphql'
import { compare, ComparisonArgs, UnknownLabels } from '../../../agreement/agreement.resolver.ts'
import { Agreement } from '../../../agreement/agreement.types.ts'
import { BucketShift } from '../../../agreement/bucket-shift.types.ts'
import { GroupBy } from '../../../analysis/filter.types.ts'
import { selectMembers } from '../../../analysis/members.ts'
import { paragraph, sentences } from '../../blocks.ts'
import { bucketsOf, bucketWords, recordFilter, recordGroups } from '../../choices.ts'
import { groupColumn, labelColumn, unitTable } from '../../input-tables.ts'
import { labelWords } from '../../label-accounts.ts'
import type { SectionKind } from '../../section-kind.ts'
import {
  bootstrapSentence,
  count,
  counted,
  decimal,
  estimateText,
  leftOut,
  percent,
  quoted,
  resampledUnits,
} from '../../wording.ts'
import { agreementBlocks, shiftBlocks, groupBlocks } from './agreement-blocks.ts'
import { agreementFigures, shiftFigures, groupFigures } from './figures.ts'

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
