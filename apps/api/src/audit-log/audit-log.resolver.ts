import { Arg, Args, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Prisma } from '../generated/prisma/client.ts'
import { type Connection, numericCursor, pageOf } from '../platform/graphql/connection.ts'
import type { Context } from '../platform/graphql/context.ts'
import type { Platform } from '../platform/platform.ts'
import { AUDIT_ACTIONS, type AuditAction } from './actions.ts'
import { AuditLogArgs, AuditLogConnection, type AuditLogEntryType } from './audit-log.types.ts'

function entryPage(
  { prisma }: Platform,
  scope: Prisma.AuditLogEntryWhereInput,
  args: AuditLogArgs,
): Promise<Connection<AuditLogEntryType>> {
  const where = { ...scope, category: args.category ?? undefined }
  return pageOf<AuditLogEntryType>(args, {
    count: () => prisma.auditLogEntry.count({ where }),
    async fetch(take, after) {
      const entries = await prisma.auditLogEntry.findMany({
        where: { ...where, id: { lt: numericCursor(after) } },
        orderBy: { id: 'desc' },
        take,
      })
      return entries.map((entry) => ({
        ...entry,
        description: AUDIT_ACTIONS[entry.action as AuditAction][1],
      }))
    },
    cursorOf: ({ id }) => String(id),
  })
}

@Resolver(() => DatasetType)
export class AuditLogResolver {
  @Allow('administrator')
  @Query(() => AuditLogConnection, {
    name: 'auditLog',
    description: 'Administration, exports and deletions on this server, newest first. For administrators.',
  })
  wholeLog(
    @Ctx() { platform }: Context,
    @Args(() => AuditLogArgs) args: AuditLogArgs,
    @Arg('dataset', () => String, { nullable: true, description: 'Only of the datasets that have or had this slug.' })
    slug?: string | null,
  ): Promise<Connection<AuditLogEntryType>> {
    return entryPage(platform, { datasetSlug: slug ?? undefined }, args)
  }

  @Allow('MANAGE')
  @FieldResolver(() => AuditLogConnection, {
    description: 'Its administration, exports and deletions, newest first. For owners.',
  })
  auditLog(
    @Ctx() { platform }: Context,
    @Root() { id }: DatasetType,
    @Args(() => AuditLogArgs) args: AuditLogArgs,
  ): Promise<Connection<AuditLogEntryType>> {
    return entryPage(platform, { datasetId: id }, args)
  }
}
