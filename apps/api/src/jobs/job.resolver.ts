import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { ImportSummary } from '../imports/import-summary.ts'
import type { ErrorDescription } from '../platform/describe-error.ts'
import { type Connection, PageArgs, pageOf } from '../platform/graphql/connection.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { JobConnection, JobError, JobType } from './job.types.ts'
import { cancelJob, findJob, retryJob } from './jobs.ts'

@Resolver(() => JobType)
export class JobResolver {
  @Allow('signed-in')
  @Query(() => JobType, {
    nullable: true,
    description: 'A job of a dataset that the viewer curates or is creating, or the saving of their own report.',
  })
  job(@Ctx() context: SignedInContext, @Arg('id', () => ID) id: string): Promise<Job | null> {
    return findJob(context, id)
  }

  @Allow('signed-in')
  @Mutation(() => JobType, { description: 'Asks a job to stop. A cancelled import stores nothing.' })
  cancelJob(@Ctx() context: SignedInContext, @Arg('id', () => ID) id: string): Promise<Job> {
    return cancelJob(context, id)
  }

  @Allow('signed-in')
  @Mutation(() => JobType, { description: 'Runs a failed or cancelled job again.' })
  retryJob(@Ctx() context: SignedInContext, @Arg('id', () => ID) id: string): Promise<Job> {
    return retryJob(context, id)
  }

  @FieldResolver(() => JobError, { nullable: true, description: 'Set if it failed.' })
  error(@Root() job: Job): JobError | null {
    const error = job.error as ErrorDescription | null
    return error && { faults: [], faultCount: 0, ...error }
  }

  @FieldResolver(() => ImportSummary, { nullable: true, description: 'Set if it is an import that succeeded.' })
  importSummary(@Root() job: Job): ImportSummary | null {
    return job.kind.startsWith('import-') ? (job.result as unknown as ImportSummary | null) : null
  }
}

@Resolver(() => DatasetType)
export class DatasetJobsResolver {
  @Allow('CURATE')
  @FieldResolver(() => JobConnection, { description: 'Its jobs, newest first.' })
  jobs(
    @Ctx() { platform: { prisma } }: SignedInContext,
    @Root() { id: datasetId }: DatasetType,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<Job>> {
    return pageOf<Job>(page, {
      count: () => prisma.job.count({ where: { datasetId } }),
      fetch: (take, after) =>
        prisma.job.findMany({
          where: { datasetId },
          orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
          take,
          ...(after && { cursor: { id: after }, skip: 1 }),
        }),
      cursorOf: (job) => job.id,
    })
  }
}
