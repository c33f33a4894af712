import type { Grouping } from '@tonemark/core'
import { Arg, Args, Field, Int, ObjectType } from 'type-graphql'
import type { Snapshot } from '../analysis/snapshot.ts'
import { publishedModel } from '../consensus/choice.ts'
import { ConsensusModel, type ModelName } from '../consensus/models.ts'
import { ImageType } from '../images/image.types.ts'
import type { Panel } from '../panels/panels.ts'
import { type Connection, PageArgs } from '../platform/graphql/connection.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { GroupingType } from '../scales/scale.types.ts'
import { CaseConnection, CaseStatus, CaseType } from './case.types.ts'
import { countByStatus, OPEN_STATUSES, type Status, STATUSES } from './cases.ts'
import { isPublishedFrom } from './publish.ts'
import { queuePage } from './queue.ts'
import { whyNotReferable } from './referrals.ts'
import { queuedCases } from './review-requests.ts'

@ObjectType({ description: 'How many images have one status.' })
class StatusCount {
  @Field(() => CaseStatus, { description: 'The status.' })
  status!: Status

  @Field(() => Boolean, { description: 'Whether such images wait for a curator, and so are in the default queue.' })
  open!: boolean

  @Field(() => Int, { description: 'Images.' })
  count!: number
}

@ObjectType('Adjudication', { description: "A panel's disputes and decisions, under one grouping." })
export class AdjudicationType {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly panel: Panel,
    grouping: Grouping,
  ) {
    this.grouping = grouping
    this.model = publishedModel(panel)
    this.referable = whyNotReferable(panel) === null
  }

  @Field(() => GroupingType, { description: 'The buckets whose boundaries make a dispute matter.' })
  grouping: Grouping

  @Field(() => ConsensusModel, { description: 'What `publishPanel` uses unless it is given another.' })
  model: ModelName

  @Field(() => Boolean, {
    description: 'Whether images can be sent to experts: it needs a campaign that is not closed.',
  })
  referable: boolean

  @Field(() => [String], { description: 'The label sources that were published from the panel, oldest first.' })
  async publishedAs(): Promise<string[]> {
    return (await this.snapshot.sources()).flatMap((source) => (isPublishedFrom(source, this.panel) ? source.name : []))
  }

  @Field(() => [StatusCount], { description: 'For every status, in the order of the queue.', complexity: SCAN_COST })
  async counts(): Promise<StatusCount[]> {
    const counts = countByStatus(await queuedCases(this.snapshot, this.panel, this.grouping))
    return STATUSES.map((status) => ({ status, open: OPEN_STATUSES.includes(status), count: counts[status] }))
  }

  @Field(() => CaseConnection, {
    description:
      'By status, and then the closest splits first. Images sent for review come in the order of their request.',
    complexity: SCAN_COST,
  })
  async queue(
    @Args(() => PageArgs) page: PageArgs,
    @Arg('statuses', () => [CaseStatus], { nullable: true, description: 'By default, those that are open.' })
    statuses?: Status[] | null,
  ): Promise<Connection<CaseType>> {
    const found = await queuePage(this.snapshot, this.panel, this.grouping, statuses ?? OPEN_STATUSES, page)
    return { ...found, nodes: await Promise.all(found.nodes.map((position) => this.caseAt(position))) }
  }

  @Field(() => CaseType, { nullable: true, description: 'Any image of the dataset.', complexity: SCAN_COST })
  async case(@Arg('key', () => String) key: string): Promise<CaseType | null> {
    const position = (await this.snapshot.units('IMAGE')).keys.indexOf(key)
    return position < 0 ? null : this.caseAt(position)
  }

  private async caseAt(position: number): Promise<CaseType> {
    const { snapshot, panel, grouping } = this
    const [{ ids, keys }, cases] = await Promise.all([snapshot.units('IMAGE'), queuedCases(snapshot, panel, grouping)])
    return new CaseType(panel, cases, new ImageType(snapshot, position, ids[position]!, keys[position]!))
  }
}
