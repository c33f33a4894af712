import { Args, Ctx, Mutation, Resolver } from 'type-graphql'
import { Allow } from '../../datasets/access.ts'
import type { Job } from '../../generated/prisma/client.ts'
import { importTarget } from '../../imports/import-target.ts'
import { startImport } from '../../imports/start-import.ts'
import { JobType } from '../../jobs/job.types.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { checkImport, ImportReadingsArgs } from './import-readings.args.ts'
import { importReadingsJob } from './import-readings.ts'

@Resolver()
export class ImportReadingsResolver {
  // The dataset may not exist yet, so `importTarget` checks the permission.
  @Allow('signed-in')
  @Mutation(() => JobType, { description: 'Imports measured skin colours from tables or `.cmf` files. Needs CURATE.' })
  async importReadings(
    @Ctx() context: SignedInContext,
    @Args(() => ImportReadingsArgs) args: ImportReadingsArgs,
  ): Promise<Job> {
    await importTarget(context.platform, context.viewer, args.dataset)
    checkImport(args)
    return startImport(context, importReadingsJob, 'readings', args)
  }
}
