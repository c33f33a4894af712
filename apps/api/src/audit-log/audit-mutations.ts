import type { GraphQLSchema } from 'graphql'
import type { Context } from '../platform/graphql/context.ts'
import { AUDITED_MUTATIONS, type Audited } from './mutations.ts'
import { recordAudit } from './record.ts'

/** Makes each mutation of the table add its entry once it has succeeded, and before it answers. */
export function auditMutations(schema: GraphQLSchema): void {
  const fields = schema.getMutationType()!.getFields()
  for (const [name, audited] of Object.entries(AUDITED_MUTATIONS)) {
    const field = fields[name]!
    const resolve = field.resolve!
    field.resolve = async (root, args: { dataset?: string }, context: Context, info) => {
      const { platform, viewer } = context
      // Before, since a deletion gives the slug up.
      const dataset =
        viewer && args.dataset ? await platform.prisma.dataset.findUnique({ where: { slug: args.dataset } }) : null
      let result: unknown
      const run = async (): Promise<unknown> => (result = await resolve(root, args, context, info))
      const { actor = viewer, ...event } = await (audited as Audited<unknown, unknown>)({ platform, args, run })
      await recordAudit({ ...context, viewer: actor }, { dataset, ...event })
      return result
    }
  }
}
