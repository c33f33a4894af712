import { Field, InputType } from 'type-graphql'
import { GroupBy } from '../../../analysis/filter.types.ts'
import { splitRaters } from '../../../reliability/rater-filter.ts'
import { type RaterFilter, RaterGroupBy } from '../../../reliability/rater-filter.types.ts'
import { ReliabilityArgs, selectRatings } from '../../../reliability/reliability.resolver.ts'
import { reliabilityOf } from '../../../reliability/reliability.types.ts'
import type { Selection } from '../../../reliability/selection.ts'
import { paragraph, sentences } from '../../blocks.ts'
import { attributeWords, bucketsOf, bucketWords, recordFilter, recordGroups } from '../../choices.ts'
import { groupColumn, type InputColumn, ratingsTable } from '../../input-tables.ts'
import { labelWords } from '../../label-accounts.ts'
import type { SectionKind } from '../../section-kind.ts'
import {
  bootstrapSentence,
  counted,
  decimal,
  estimateText,
  leftOut,
  listed,
  percent,
  quoted,
  resampledUnits,
} from '../../wording.ts'
import { measureBlocks, groupBlocks } from './reliability-blocks.ts'
import { MEASURES, figuresOf, groupFigures } from './figures.ts'

@InputType({
  description: "How far a panel's raters agree: on categories, and on the buckets of `grouping` or the default ones.",
})
class ReliabilitySectionInput extends ReliabilityArgs {
  @Field(() => [GroupBy], { nullable: true, description: 'Adds a breakdown by these groups of images.' })
  by?: GroupBy[] | null

  @Field(() => [RaterGroupBy], { nullable: true, description: 'Adds a breakdown by these groups of raters.' })
  byRater?: RaterGroupBy[] | null
}

function raterSentence({ names, kind, attributes }: RaterFilter): string | false {
  const conditions = [
    ...(names ? [`the rater is in a list of ${counted(names.length, 'name')}`] : []),
    ...(kind ? [`the rater is ${kind === 'EXPERT' ? 'an expert' : 'of the crowd'}`] : []),
    ...(attributes ?? []).flatMap(attributeWords),
  ]
  return conditions.length > 0 && `Raters were limited to where ${listed(conditions)}.`
}

const raterGroupWords = ({ attribute, bins }: RaterGroupBy): string =>
  attribute == null ? 'kind of rater' : `the raters' ${quoted(attribute)}${bins ? ` (cut at ${bins.join(', ')})` : ''}`

async function raterGroupColumn({ question, raters }: Selection, by: RaterGroupBy[]): Promise<InputColumn> {
  const groups = (await splitRaters(question.raters, by, raters.positions)).filter(({ ungrouped }) => !ungrouped)
  const groupOf = new Map(groups.flatMap(({ name, members }) => Array.from(members, (rater) => [rater, name])))
  return { name: 'rater_group', cell: (rater) => groupOf.get(rater) ?? null }
}

export const reliabilitySection: SectionKind<ReliabilitySectionInput> = {
  description: "The reliability of a panel's raters.",
  input: ReliabilitySectionInput,
  async build(snapshot, workload, input) {
    const selection = await selectRatings(snapshot, workload, { ...input, grouping: null })
    const { panel, resampling, unknownIsAnswer, complete, referrals } = selection.question
    const { scale } = panel
    const grouping = input.grouping?.trim() || selection.question.buckets.grouping
    const grouped = await selectRatings(snapshot, workload, { ...input, grouping })
    const [result, groupedResult] = [await reliabilityOf(selection), await reliabilityOf(grouped)]
    const [onCategories, onBuckets] = await Promise.all([figuresOf(result), figuresOf(groupedResult)])
    // An abstention that counts as an answer has no place in the scale's order.
    const alphaLevel = scale.ordered && !unknownIsAnswer ? 'ORDINAL' : 'NOMINAL'
    const alpha = alphaLevel === 'ORDINAL' ? 'ordinalAlpha' : 'nominalAlpha'
    const breakdown = input.by ? await groupFigures(result.breakdown(input.by), alphaLevel) : null
    const raterBreakdown = input.byRater ? await groupFigures(result.raterBreakdown(input.byRater), alphaLevel) : null
    const raterGroups = (input.byRater ?? []).map(raterGroupWords).join(' × ')

    const [filter, groups] = [await recordFilter(snapshot, input.where), await recordGroups(snapshot, input.by ?? [])]
    const columns = input.by ? [await groupColumn(snapshot, 'IMAGE', input.by, selection.images.positions)] : []
    const { names, ...raters } = input.raters ?? {}
    const limits = sentences(filter.sentence, raterSentence(input.raters ?? {}))
    const buckets = bucketsOf(grouped.question.alignment, 'a', scale)
    const { n, raterCount, ratingCount, abstentionCount } = onCategories
    const { level } = resampling
    return {
      title: `Reliability of the panel ${quoted(panel.name)}`,
      arguments: {
        panel: panel.name,
        grouping: { name: grouped.question.alignment.grouping, buckets },
        raters: { ...raters, nameCount: names?.length },
        ...{
          where: filter.recorded,
          unknown: input.unknown,
          complete,
          referrals,
          by: groups.recorded,
          byRater: input.byRater ?? [],
          alphaLevel,
          resampling,
        },
      },
      figures: { onCategories, onBuckets, breakdown, raterBreakdown },
      cautions: [...result.cautions(), ...groupedResult.cautions()],
      summary: [
        paragraph(
          n === 0
            ? 'No image has two or more ratings.'
            : `On ${counted(n, 'image')} with two or more ratings, Krippendorff's ${alphaLevel.toLowerCase()} alpha is ${estimateText(onCategories[alpha], decimal, level)}. Two ratings of an image give the same category with a chance of ${estimateText(onCategories.exact, percent, level)}, and the same bucket with ${estimateText(onBuckets.exact, percent, level)}.`,
          limits,
          leftOut(onCategories),
        ),
      ],
      details:
        n === 0
          ? []
          : [
              ...measureBlocks(onCategories, onBuckets, scale.ordered, level),
              ...(breakdown ? groupBlocks(breakdown, groups.title, MEASURES[alpha].title, level) : []),
              ...(raterBreakdown ? groupBlocks(raterBreakdown, raterGroups, MEASURES[alpha].title, level) : []),
            ],
      methods: sentences(
        `We measured agreement among the raters of the panel ${labelWords(panel)}.`,
        limits,
        `${raterCount === null ? 'An unrecorded number of raters' : counted(raterCount, 'rater')} gave ${counted(ratingCount, 'rating')} and ${counted(abstentionCount, 'abstention')}, and ${counted(n, 'image')} had two or more to compare.`,
        leftOut(onCategories),
        "Only a rater's first rating of an image counted; gold items, surplus ratings and excluded raters did not.",
        complete && 'Only images that every rater rated were kept.',
        referrals && "Experts' answers to referrals were added.",
        unknownIsAnswer
          ? 'An abstention counted as an answer that agrees only with itself.'
          : 'Abstentions were left out.',
        "We report exact agreement (the share of an image's pairs of ratings that are the same, averaged over images), Krippendorff's alpha, Fleiss' kappa",
        scale.ordered
          ? "and Gwet's AC1 and AC2, and intraclass correlations in the forms of Shrout and Fleiss,"
          : "and Gwet's AC1,",
        `on the scale's categories and on the buckets ${bucketWords(scale, buckets)}.`,
        breakdown &&
          `The analysis was repeated within the groups of ${groups.words}; their intervals are not adjusted for their number.`,
        raterBreakdown && `The analysis was repeated among the raters of each group, by ${raterGroups}.`,
        bootstrapSentence(resampling, resampledUnits(snapshot.count('SUBJECT') > 0)),
      ),
      sources: [...groups.sources, ...filter.sources],
      panels: [panel],
      inputs: [
        await ratingsTable(selection, columns, input.byRater ? [await raterGroupColumn(selection, input.byRater)] : []),
      ],
    }
  },
}
