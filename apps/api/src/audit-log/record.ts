import type { Dataset } from '../generated/prisma/client.ts'
import type { Context } from '../platform/graphql/context.ts'
import { AUDIT_ACTIONS, type AuditAction } from './actions.ts'

/** An entry can never be changed, so none of this may hold a secret, or the key of an image or a subject. */
export interface AuditEvent {
  action: AuditAction
  /** Its owners may read the entry. */
  dataset?: Pick<Dataset, 'id' | 'slug'> | null
  target?: string | null
  detail?: string | null
}

const MOST_CHARACTERS = 10_000

/** Adds an entry in the viewer's name. For what the tables of mutations and routes cannot describe. */
export async function recordAudit(
  { platform: { prisma }, viewer, address }: Pick<Context, 'platform' | 'viewer' | 'address'>,
  { action, dataset, target, detail }: AuditEvent,
): Promise<void> {
  const user = viewer?.userId ? await prisma.user.findUnique({ where: { id: viewer.userId } }) : null
  await prisma.auditLogEntry.create({
    data: {
      ...{ category: AUDIT_ACTIONS[action][0], action, address },
      ...{ userId: viewer?.userId, actor: viewer?.name ?? 'Not signed in', email: user?.email },
      ...{ datasetId: dataset?.id, datasetSlug: dataset?.slug },
      target: target?.slice(0, MOST_CHARACTERS) || null,
      detail: detail?.slice(0, MOST_CHARACTERS) || null,
    },
  })
}
