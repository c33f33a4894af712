import { Arg, Args, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import type { Job } from '../generated/prisma/client.ts'
import { importTarget } from '../imports/import-target.ts'
import { startImport } from '../imports/start-import.ts'
import { TableOptionsInput } from '../imports/table-import.ts'
import { JobType } from '../jobs/job.types.ts'
import type { Context, SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { inTurn } from '../uploads/in-turn.ts'
import { UploadType } from '../uploads/upload.resolver.ts'
import { ImportToolArgs } from './import-tool.args.ts'
import { checkPanel, importToolJob } from './import-tool.ts'
import { previewTool, ToolPreview } from './tool-preview.ts'

@Resolver()
export class ImportToolResolver {
  // The dataset may not exist yet, so `importTarget` checks the permission.
  @Allow('signed-in')
  @Mutation(() => JobType, {
    description: 'Imports the exports of Label Studio, CVAT or Mechanical Turk into a panel. Needs CURATE.',
  })
  async importToolRatings(
    @Ctx() context: SignedInContext,
    @Args(() => ImportToolArgs) args: ImportToolArgs,
  ): Promise<Job> {
    await checkPanel(await importTarget(context.platform, context.viewer, args.dataset), args)
    return startImport(context, importToolJob, 'ratings', args)
  }
}

@Resolver(() => UploadType)
export class ToolPreviewResolver {
  @FieldResolver(() => ToolPreview, {
    nullable: true,
    complexity: SCAN_COST,
    description: 'Set if its first file is an export that `importToolRatings` reads.',
  })
  toolPreview(
    @Ctx() { platform }: Context,
    @Root() upload: UploadType,
    @Arg('table', () => TableOptionsInput, { nullable: true }) options: TableOptionsInput | null,
  ): Promise<ToolPreview | null> {
    return inTurn(upload.id, () => previewTool(platform, upload.id, options ?? {}))
  }
}
