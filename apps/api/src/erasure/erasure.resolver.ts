import { Arg, Ctx, FieldResolver, Mutation, Resolver, Root } from 'type-graphql'
import { Allow, DatasetArg } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Job } from '../generated/prisma/client.ts'
import { JobType } from '../jobs/job.types.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { openTarget, startErasure } from './erase-subject.ts'
import { previewErasure } from './preview.ts'
import { ErasurePreview } from './preview.types.ts'

const KEY = { description: "The subject's key." }

@Resolver(() => DatasetType)
export class ErasureResolver {
  @Allow('MANAGE')
  @FieldResolver(() => ErasurePreview, {
    description: 'What `eraseSubject` would remove. For owners.',
    complexity: 100 * SCAN_COST,
  })
  async erasurePreview(
    @Root() dataset: DatasetType,
    @Arg('subject', () => String, KEY) subject: string,
  ): Promise<ErasurePreview> {
    return previewErasure(dataset.snapshot, await openTarget(dataset, subject))
  }

  @Allow('MANAGE')
  @Mutation(() => JobType, {
    description:
      'Removes a subject, their images and all that is known of them, from every revision and for good, and redacts the reports that used them. Once begun, it cannot be cancelled.',
    complexity: SCAN_COST,
  })
  eraseSubject(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Arg('subject', () => String, KEY) subject: string,
    @Arg('confirm', () => String, { description: 'The key again.' }) confirm: string,
  ): Promise<Job> {
    if (confirm !== subject)
      throw new Refusal('BAD_INPUT', "Repeat the subject's key to confirm.", { field: 'confirm' })
    return startErasure(context, dataset, subject)
  }
}
