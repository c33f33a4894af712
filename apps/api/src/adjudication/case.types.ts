import { UNLABELLED } from '@tonemark/core'
import DataLoader from 'dataloader'
import { Arg, Ctx, Field, Float, Int, ObjectType, registerEnumType } from 'type-graphql'
import { Workload } from '../analysis/workload.ts'
import { PUBLISHED_MODEL_DESCRIPTION, publishedModel } from '../consensus/choice.ts'
import { consensusOf } from '../consensus/consensus.ts'
import { checkModel, ConsensusModel, type ModelName } from '../consensus/models.ts'
import { probabilitiesAt } from '../consensus/probabilities.ts'
import type { Decision } from '../generated/prisma/client.ts'
import { ImageType } from '../images/image.types.ts'
import type { Panel } from '../panels/panels.ts'
import { connectionOf } from '../platform/graphql/connection.ts'
import type { Context } from '../platform/graphql/context.ts'
import { CategoryType } from '../scales/scale.types.ts'
import { MAX_DECISIONS } from './adjudicate.ts'
import { type Status, STATUSES } from './cases.ts'
import { decisionIn, DecisionType } from './decision.types.ts'
import { referralWarnings } from './referrals.ts'
import type { QueuedCases } from './review-requests.ts'
import { abstentionReasons, MAX_LISTED, VOTERS, type Voters, votesOn } from './votes.ts'

export const CaseStatus = Object.fromEntries(STATUSES.map((status) => [status, status])) as Record<Status, Status>
registerEnumType(CaseStatus, {
  name: 'CaseStatus',
  description: 'Where an image stands in adjudication.',
  valuesConfig: {
    REVIEW_REQUESTED: { description: 'An audit sent it for review, and no curator has decided it since.' },
    EXPERTS_ANSWERED: { description: 'It was referred, and the experts have answered.' },
    ACROSS_BUCKETS: { description: 'Its ratings lie in more than one bucket.' },
    WITHIN_BUCKET: { description: 'Its ratings differ within one bucket.' },
    MOSTLY_ABSTAINED: { description: 'More than half of its ratings are abstentions.' },
    UNSETTLED: { description: 'Its ratings agree, but left its adaptive campaign unsure.' },
    REFERRED: { description: 'It waits for experts.' },
    COLLECTING: { description: 'It has some ratings, and its campaign wants more.' },
    DECIDED: { description: 'A curator gave it a category.' },
    UNCLASSIFIABLE: { description: 'A curator said that it has none.' },
    SETTLED: { description: 'Its ratings differ, but its adaptive campaign is sure enough.' },
    AGREED: { description: 'All who gave a category gave the same.' },
    UNRATED: { description: 'It has no counted rating in this panel.' },
  },
})

const VotersEnum = Object.fromEntries(VOTERS.map((voters) => [voters, voters])) as Record<Voters, Voters>
registerEnumType(VotersEnum, {
  name: 'Voters',
  description: 'Whose votes these are.',
  valuesConfig: {
    CROWD: { description: "The crowd raters' counted ratings." },
    EXPERTS: { description: "The expert raters' counted ratings." },
    REFERRAL: { description: "Experts' answers to a referral." },
  },
})

@ObjectType({ description: 'The votes of one kind of rater for one category.' })
class Vote {
  @Field(() => VotersEnum, { description: 'Whose they are.' })
  from!: Voters

  @Field(() => CategoryType, { nullable: true, description: 'Null for abstentions.' })
  category!: CategoryType | null

  @Field(() => Int, { description: 'How many.' })
  count!: number

  @Field(() => [String], { nullable: true, description: `The first ${MAX_LISTED} of their names. Null if hidden.` })
  raters!: string[] | null
}

@ObjectType({ description: "What a model makes of one image's counted ratings." })
class CaseConsensus {
  @Field(() => ConsensusModel, { description: 'The model.' })
  model!: ModelName

  @Field(() => CategoryType, { nullable: true, description: 'Null if all abstained, or the majority is tied.' })
  category!: CategoryType | null

  @Field(() => Boolean, { description: 'Whether the ratings support two categories equally.' })
  tied!: boolean

  @Field(() => [Float], { nullable: true, description: "In the scale's order. For MEDIAN and MAJORITY, vote shares." })
  probabilities!: number[] | null
}

@ObjectType({ description: 'Why an image is at the top of the queue.' })
class ReviewRequest {
  @Field(() => String, { description: 'The same for all the images that were sent together.' })
  reason!: string

  @Field(() => String, { description: 'Who sent it.' })
  author!: string

  @Field(() => Date, { description: 'When they did.' })
  createdAt!: Date
}

@ObjectType('Case', { description: "One image in a panel's adjudication." })
export class CaseType {
  constructor(
    private readonly panel: Panel,
    cases: QueuedCases,
    image: ImageType,
  ) {
    this.image = image
    this.status = STATUSES[cases.statuses[image.position]!]!
    this.lastDecision = cases.decisions.get(image.position)?.number ?? 0
    this.reviewRequest = cases.requests.get(image.position)
  }

  @Field(() => ImageType, { description: 'The image.' })
  image: ImageType

  @Field(() => CaseStatus, { description: 'Where it stands.' })
  status: Status

  @Field(() => Int, { description: 'The number of its latest decision, or 0: what `adjudicate` takes as `lastSeen`.' })
  lastDecision: number

  @Field(() => ReviewRequest, { nullable: true, description: 'Set while its status is REVIEW_REQUESTED.' })
  reviewRequest?: ReviewRequest

  @Field(() => [Vote], { description: "Without gold, practice, repeats, surplus and excluded raters' work." })
  async votes(@Arg('hideNames', () => Boolean, { defaultValue: false }) hideNames: boolean): Promise<Vote[]> {
    const { panel, image } = this
    return (await votesOn(image.snapshot, panel, image.position)).map((vote) => ({
      ...vote,
      category: panel.scale.categories[vote.category] ?? null,
      raters: hideNames ? null : vote.raters,
    }))
  }

  @Field(() => CaseConsensus, {
    nullable: true,
    description: 'Its label unless a curator or experts give one. Null if it has no counted rating.',
  })
  async consensus(
    @Ctx() context: Context,
    @Arg('model', () => ConsensusModel, { nullable: true, description: PUBLISHED_MODEL_DESCRIPTION })
    asked?: ModelName | null,
  ): Promise<CaseConsensus | null> {
    const { panel, image } = this
    const model = checkModel(panel.scale, asked ?? publishedModel(panel))
    const { labels, tied, probabilities } = await consensusOf(image.snapshot, panel, { model }, Workload.of(context))
    const label = labels[image.position]!
    if (label === UNLABELLED) return null
    const { categories } = panel.scale
    return {
      model,
      category: categories[label] ?? null,
      tied: tied[image.position] === 1,
      probabilities: probabilitiesAt(probabilities, image.position, categories.length),
    }
  }

  @Field(() => [String], { description: `Up to ${MAX_LISTED} distinct reasons that its voters gave for abstaining.` })
  abstentionReasons(): Promise<string[]> {
    return this.batched('reasons', (ids) => abstentionReasons(this.image.snapshot, this.panel, ids))
  }

  @Field(() => String, { nullable: true, description: 'Why its referral would be refused, or would wait unanswered.' })
  referralWarning(): Promise<string | null> {
    return this.batched('referral', (ids) => referralWarnings(this.image.snapshot.platform, this.panel, ids))
  }

  @Field(() => [DecisionType], { description: `All its decisions, newest first. There are at most ${MAX_DECISIONS}.` })
  async history(): Promise<DecisionType[]> {
    const decisions = await this.batched('history', async (ids) => {
      const histories = new Map(ids.map((id): [number, Decision[]] => [id, []]))
      const where = { panelId: this.panel.id, imageId: { in: [...ids] } }
      const rows = await this.image.snapshot.platform.prisma.decision.findMany({ where, orderBy: { number: 'desc' } })
      for (const row of rows) histories.get(row.imageId)!.push(row)
      return [...histories.values()]
    })
    return decisions.flatMap((decision) =>
      decision.number > this.lastDecision ? [] : decisionIn(this.panel, decision),
    )
  }

  private batched<T>(name: string, load: (imageIds: readonly number[]) => Promise<T[]>): Promise<T> {
    return this.image.snapshot.once(`${name} ${this.panel.id}`, () => new DataLoader(load)).load(this.image.id)
  }
}

export const CaseConnection = connectionOf(CaseType, 'Case')
