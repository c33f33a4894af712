import { Args, Ctx, Mutation, Resolver } from 'type-graphql'
import { Allow } from '../../datasets/access.ts'
import type { Job } from '../../generated/prisma/client.ts'
import { importTarget } from '../../imports/import-target.ts'
import { startImport } from '../../imports/start-import.ts'
import { JobType } from '../../jobs/job.types.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { openUpload } from '../../uploads/uploads.ts'
import { checkArguments, ImportScoresArgs } from './import-scores.args.ts'
import { importScoresJob } from './import-scores.ts'

@Resolver()
export class ImportScoresResolver {
  // The dataset may not exist yet, so `importTarget` checks the permission.
  @Allow('signed-in')
  @Mutation(() => JobType, { description: "Imports a biometric matcher's scores as a score set. Needs CURATE." })
  async importScores(
    @Ctx() context: SignedInContext,
    @Args(() => ImportScoresArgs) args: ImportScoresArgs,
  ): Promise<Job> {
    const { platform, viewer } = context
    await importTarget(platform, viewer, args.dataset)
    const { nonMated } = checkArguments(args)
    if (nonMated != null) await openUpload(platform, viewer, nonMated)
    return startImport(context, importScoresJob, 'scores', args)
  }
}
