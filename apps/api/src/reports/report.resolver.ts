import { Arg, Args, Ctx, FieldResolver, ID, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { JobType } from '../jobs/job.types.ts'
import { type Connection, PageArgs } from '../platform/graphql/connection.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { ReportConnection, ReportType } from './report.types.ts'
import { deleteReport, findReport, reportPage } from './reports.ts'
import { readRequest, requireRoom, saveReportJob } from './save-report.ts'
import { ReportSectionInput } from './section-kinds.ts'

@Resolver(() => DatasetType)
export class ReportResolver {
  @Allow('READ')
  @FieldResolver(() => ReportConnection, { description: 'Its saved reports, newest first.' })
  async reports(
    @Ctx() { platform }: SignedInContext,
    @Root() dataset: DatasetType,
    @Args(() => PageArgs) args: PageArgs,
  ): Promise<Connection<ReportType>> {
    const page = await reportPage(platform, dataset, args)
    return { ...page, nodes: page.nodes.map((report) => new ReportType(dataset.slug, report)) }
  }

  @Allow('READ')
  @FieldResolver(() => ReportType, { nullable: true, description: 'One saved report.' })
  async report(
    @Ctx() { platform }: SignedInContext,
    @Root() dataset: DatasetType,
    @Arg('id', () => ID) id: string,
  ): Promise<ReportType | null> {
    const report = await findReport(platform, dataset, id)
    return report && new ReportType(dataset.slug, report)
  }

  @Allow('READ')
  @Mutation(() => JobType, {
    description:
      "Runs analyses, and freezes them with their inputs. Once the job has succeeded, its `id` is the report's.",
    complexity: SCAN_COST,
  })
  async saveReport(
    @Ctx() { platform, jobs, viewer }: SignedInContext,
    @DatasetArg() { slug, id }: DatasetType,
    @Arg('title', () => String) title: string,
    @Arg('sections', () => [ReportSectionInput]) sections: ReportSectionInput[],
  ): Promise<Job> {
    const input = readRequest(title, sections)
    await requireRoom(platform, id)
    return jobs.start(saveReportJob, { title: `Save the report ${input.title}`, viewer, dataset: { slug, id }, input })
  }

  @Allow('MANAGE')
  @Mutation(() => Boolean, { description: 'Deletes a report and its frozen inputs for good.' })
  async deleteReport(
    @Ctx() { platform }: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Arg('id', () => ID) id: string,
  ): Promise<boolean> {
    await deleteReport(platform, dataset, id)
    return true
  }
}
