import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { runInWorker } from '../analysis/workload.ts'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { originalBlob } from '../images/image-blobs.ts'
import { imagePage } from '../images/image-page.ts'
import { ImageConnection, type ImageType } from '../images/image.types.ts'
import { MISSING_FILE, openPhoto } from '../images/photos.ts'
import { JobType } from '../jobs/job.types.ts'
import { MeasuringStateEnum } from '../measuring/measuring.types.ts'
import { imagesIn, type MeasuringState, tallyOf } from '../measuring/outcomes.ts'
import { type Connection, PageArgs } from '../platform/graphql/connection.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { fingersOf, pairsAmong, readCaptures } from './captures.ts'
import { twoFolds } from './folds.ts'
import { matchVeinsJob, planMatches } from './match-veins.ts'
import { type MatcherName, MATCHERS } from './matchers.ts'
import { veinOutcomes } from './templates.ts'
import { CaptureArgs, MatchVeinsArgs, VeinMatcherEnum } from './vein.args.ts'
import { VeinPlan, VeinPreparation, VeinSummary, VeinTally } from './vein.types.ts'

@Resolver(() => DatasetType)
export class VeinResolver {
  @Allow('READ')
  @FieldResolver(() => VeinPlan, { description: 'What `matchVeins` would compare.', complexity: 10 * SCAN_COST })
  async veinPlan(@Root() { snapshot }: DatasetType, @Args(() => CaptureArgs) choice: CaptureArgs): Promise<VeinPlan> {
    const { captures, warnings } = await readCaptures(snapshot, choice)
    const fingers = fingersOf(captures)
    const mated = fingers.reduce((sum, { length }) => sum + pairsAmong(length), 0)
    return {
      ...{ captures: captures.length, subjects: new Set(captures.map(({ subject }) => subject)).size },
      ...{ fingers: fingers.length, mated, nonMated: pairsAmong(captures.length) - mated },
      ...{ foldProblem: twoFolds(captures, 1).problem, warnings },
    }
  }

  @Allow('READ')
  @FieldResolver(() => VeinTally, { description: "One matcher's failures to acquire.", complexity: SCAN_COST })
  async veinTally(
    @Root() { snapshot }: DatasetType,
    @Arg('matcher', () => VeinMatcherEnum) matcher: MatcherName,
  ): Promise<VeinTally> {
    return tallyOf(snapshot, await veinOutcomes(snapshot, MATCHERS[matcher].id))
  }

  @Allow('READ')
  @FieldResolver(() => ImageConnection, {
    description: 'Its images with pixels, or only those in one state for a vein matcher.',
    complexity: SCAN_COST,
  })
  async veinImages(
    @Root() { snapshot }: DatasetType,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('matcher', () => VeinMatcherEnum) matcher: MatcherName,
    @Arg('state', () => MeasuringStateEnum, { nullable: true }) state?: MeasuringState | null,
  ): Promise<Connection<ImageType>> {
    const outcomes = state && (await veinOutcomes(snapshot, MATCHERS[matcher].id))
    return imagePage(snapshot, outcomes ? await imagesIn(snapshot, outcomes, state) : await snapshot.hasPixels(), page)
  }

  @Allow('READ')
  @FieldResolver(() => VeinPreparation, {
    nullable: true,
    description: 'Each step from one capture to its template. It needs no earlier match.',
    complexity: 10 * SCAN_COST,
  })
  async veinPreparation(
    @Root() { snapshot, id }: DatasetType,
    @Arg('image', () => String, { description: 'Its key.' }) image: string,
    @Arg('matcher', () => VeinMatcherEnum) matcher: MatcherName,
  ): Promise<VeinPreparation> {
    const [{ blobs }, { hash }] = [snapshot.platform, await openPhoto(snapshot, image)]
    const blob = originalBlob({ datasetId: id, hash })
    if (!(await blobs.has(blob))) return { stages: [], failure: 'UNREADABLE', reason: MISSING_FILE }
    return blobs.withFile(blob, (path) => runInWorker({ name: 'drawVeinStages', args: [path, MATCHERS[matcher].id] }))
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description:
      'Compares finger-vein captures, all against all. The same request goes on where an earlier one stopped.',
    complexity: 10 * SCAN_COST,
  })
  async matchVeins(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => MatchVeinsArgs) args: MatchVeinsArgs,
  ): Promise<Job> {
    await planMatches(snapshot, args)
    const title = `Match veins into ${args.name.trim()}`
    return jobs.start(matchVeinsJob, { title, viewer, dataset: { slug, id }, input: { ...args } })
  }
}

@Resolver(() => JobType)
export class VeinJobResolver {
  @FieldResolver(() => VeinSummary, { nullable: true, description: 'Set if it is a `matchVeins` that succeeded.' })
  veinSummary(@Root() job: Job): VeinSummary | null {
    return job.kind === matchVeinsJob.name ? (job.result as unknown as VeinSummary | null) : null
  }
}
