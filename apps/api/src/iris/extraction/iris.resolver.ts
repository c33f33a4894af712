import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { Allow, DatasetArg } from '../../datasets/access.ts'
import { DatasetType } from '../../datasets/dataset.types.ts'
import type { Job } from '../../generated/prisma/client.ts'
import { imagePage } from '../../images/image-page.ts'
import { ImageConnection, ImageType } from '../../images/image.types.ts'
import { JobType } from '../../jobs/job.types.ts'
import { MeasuringStateEnum } from '../../measuring/measuring.types.ts'
import { imagesIn, type MeasuringState, tallyOf } from '../../measuring/outcomes.ts'
import { type Connection, PageArgs } from '../../platform/graphql/connection.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { extractionOf, irisOutcomes } from './extractions.ts'
import { IrisMeasurement, IrisStage } from './eye.types.ts'
import { CorrectIrisArgs, EyeArgs, IrisSummary, IrisTally, MeasureIrisArgs } from './iris.types.ts'
import { checkIrisRequest, measureIrisJob } from './measure-iris.ts'
import { correctEye, stagesOf } from './one-eye.ts'

async function measurementAt(snapshot: Snapshot, position: number): Promise<IrisMeasurement | null> {
  const extraction = await extractionOf(snapshot, position)
  return extraction ? new IrisMeasurement(snapshot, position, extraction) : null
}

@Resolver(() => DatasetType)
export class IrisResolver {
  @Allow('READ')
  @FieldResolver(() => IrisTally, { description: 'How many photos gave an iris.', complexity: SCAN_COST })
  async irisTally(@Root() { snapshot }: DatasetType): Promise<IrisTally> {
    return tallyOf(snapshot, await irisOutcomes(snapshot))
  }

  @Allow('READ')
  @FieldResolver(() => ImageConnection, {
    description: 'Its images with pixels, or only those in one state of iris extraction.',
    complexity: SCAN_COST,
  })
  async irisImages(
    @Root() { snapshot }: DatasetType,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('state', () => MeasuringStateEnum, { nullable: true }) state?: MeasuringState | null,
  ): Promise<Connection<ImageType>> {
    const chosen = state ? await imagesIn(snapshot, await irisOutcomes(snapshot), state) : await snapshot.hasPixels()
    return imagePage(snapshot, chosen, page)
  }

  @Allow('READ')
  @FieldResolver(() => [IrisStage], {
    nullable: true,
    description: 'Each step of the extraction of one eye, as a picture.',
    complexity: 10 * SCAN_COST,
  })
  irisStages(@Root() { snapshot }: DatasetType, @Args(() => EyeArgs) eye: EyeArgs): Promise<IrisStage[]> {
    return stagesOf(snapshot, eye)
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Extracts the irises of the photos that have not been tried, and publishes all as a reading set.',
  })
  async measureIris(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => MeasureIrisArgs) args: MeasureIrisArgs,
  ): Promise<Job> {
    const title = `Extract irises as ${(await checkIrisRequest(snapshot, args)).name}`
    return jobs.start(measureIrisJob, { title, viewer, dataset: { slug, id }, input: { ...args } })
  }

  @Allow('CURATE')
  @Mutation(() => IrisMeasurement, {
    description: "Replaces an eye's circle and region, and publishes its colour. With neither, it removes both.",
    complexity: 10 * SCAN_COST,
  })
  async correctIris(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Args(() => CorrectIrisArgs) args: CorrectIrisArgs,
  ): Promise<IrisMeasurement | null> {
    const snapshot = await correctEye(context, dataset, args)
    return measurementAt(snapshot, (await snapshot.units('IMAGE')).keys.indexOf(args.image))
  }
}

@Resolver(() => ImageType)
export class ImageIrisResolver {
  @FieldResolver(() => IrisMeasurement, {
    nullable: true,
    description: 'Its irises, or the reason for none. Null if it has not been tried.',
  })
  iris(@Root() { snapshot, position }: ImageType): Promise<IrisMeasurement | null> {
    return measurementAt(snapshot, position)
  }
}

@Resolver(() => JobType)
export class IrisJobResolver {
  @FieldResolver(() => IrisSummary, { nullable: true, description: 'Set if it is a `measureIris` that succeeded.' })
  irisSummary(@Root() job: Job): IrisSummary | null {
    return job.kind === measureIrisJob.name ? (job.result as unknown as IrisSummary | null) : null
  }
}
