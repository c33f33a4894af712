import type { SkinMask } from '@tonemark/vision'
import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { imagePage } from '../images/image-page.ts'
import { ImageConnection, ImageType } from '../images/image.types.ts'
import { JobType } from '../jobs/job.types.ts'
import { MAX_CORNERS } from '../measuring/drawing.ts'
import { MeasuringStateEnum, PointType } from '../measuring/measuring.types.ts'
import { imagesIn, type MeasuringState, tallyOf } from '../measuring/outcomes.ts'
import { type Connection, PageArgs } from '../platform/graphql/connection.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { ReadingType } from '../readings/reading.types.ts'
import { drawRegion } from './draw-region.ts'
import { latestSkinReading } from './latest-reading.ts'
import { checkSkinRequest, measureSkinJob } from './measure-skin.ts'
import { measurementOf, outcomesOf } from './measurements.ts'
import { MASKS } from './pixel-sets.ts'
import { MeasureSkinArgs, SkinMaskEnum, SkinMeasurement, SkinSummary, SkinTally } from './skin.types.ts'

const MaskArg = (): ReturnType<typeof Arg> => Arg('mask', () => SkinMaskEnum, { defaultValue: SkinMaskEnum.CIRCLE })

@Resolver(() => DatasetType)
export class SkinResolver {
  @Allow('READ')
  @FieldResolver(() => SkinTally, { description: 'How many photos gave a skin colour.', complexity: SCAN_COST })
  async skinTally(@Root() { snapshot }: DatasetType, @MaskArg() mask: SkinMask): Promise<SkinTally> {
    return tallyOf(snapshot, await outcomesOf(snapshot, mask))
  }

  @Allow('READ')
  @FieldResolver(() => ImageConnection, {
    description: 'Its images with pixels, or only those in one state under the mask.',
    complexity: SCAN_COST,
  })
  async skinImages(
    @Root() { snapshot }: DatasetType,
    @Args(() => PageArgs) page: PageArgs,
    @MaskArg() mask: SkinMask,
    @Arg('state', () => MeasuringStateEnum, { nullable: true }) state?: MeasuringState | null,
  ): Promise<Connection<ImageType>> {
    if (!state) return imagePage(snapshot, await snapshot.hasPixels(), page)
    return imagePage(snapshot, await imagesIn(snapshot, await outcomesOf(snapshot, mask), state), page)
  }

  @Allow('CURATE')
  @Mutation(() => JobType, {
    description: 'Measures skin colour in the photos that have not been measured, and publishes all as a reading set.',
  })
  async measureSkin(
    @Ctx() { jobs, viewer }: SignedInContext,
    @DatasetArg() { snapshot, slug, id }: DatasetType,
    @Args(() => MeasureSkinArgs) args: MeasureSkinArgs,
  ): Promise<Job> {
    const { name } = await checkSkinRequest(snapshot, args)
    const title = `Measure skin colour (${MASKS[args.mask].words}) as ${name}`
    return jobs.start(measureSkinJob, { title, viewer, dataset: { slug, id }, input: { ...args } })
  }

  @Allow('CURATE')
  @Mutation(() => SkinMeasurement, {
    description: "Sets a photo's close-up mask, measures it, and publishes the colour in that mask's reading sets.",
    complexity: 10 * SCAN_COST,
  })
  async drawSkinRegion(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Arg('image', () => String, { description: 'Its key.' }) image: string,
    @Arg('region', () => [PointType], {
      nullable: true,
      description: `A polygon of 3 to ${MAX_CORNERS} corners. Without one, the mask is the central circle again.`,
    })
    region?: PointType[] | null,
  ): Promise<SkinMeasurement> {
    return new SkinMeasurement(await drawRegion(context, dataset, image, region))
  }
}

@Resolver(() => ImageType)
export class ImageSkinResolver {
  @FieldResolver(() => ReadingType, {
    nullable: true,
    description: 'The latest skin reading taken from the pixels, uncorrected.',
  })
  skin(@Root() image: ImageType): Promise<ReadingType | null> {
    return latestSkinReading(image)
  }

  @FieldResolver(() => SkinMeasurement, {
    nullable: true,
    description: 'Its mask and colour, or the reason for none. Null if it has not been tried.',
  })
  async skinMeasurement(
    @Root() { snapshot, position }: ImageType,
    @MaskArg() mask: SkinMask,
  ): Promise<SkinMeasurement | null> {
    const measurement = await measurementOf(snapshot, mask, position)
    return measurement ? new SkinMeasurement(measurement) : null
  }
}

@Resolver(() => JobType)
export class SkinJobResolver {
  @FieldResolver(() => SkinSummary, { nullable: true, description: 'Set if it is a `measureSkin` that succeeded.' })
  skinSummary(@Root() job: Job): SkinSummary | null {
    return job.kind === measureSkinJob.name ? (job.result as unknown as SkinSummary | null) : null
  }
}
