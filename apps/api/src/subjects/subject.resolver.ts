import { Arg, Args, FieldResolver, Resolver, Root } from 'type-graphql'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import { type Connection, PageArgs, pageByPlace, pageOf } from '../platform/graphql/connection.ts'
import { SubjectConnection, SubjectType } from './subject.types.ts'

async function subjectsLike(snapshot: Snapshot, text: string, page: PageArgs): Promise<Connection<SubjectType>> {
  const [{ ids, keys }, part] = [await snapshot.units('SUBJECT'), text.toLowerCase()]
  const found = keys.flatMap((key, at) => (key.toLowerCase().includes(part) ? at : []))
  return pageByPlace(
    page,
    found.length,
    (place) => new SubjectType(snapshot, ids[found[place]!]!, keys[found[place]!]!),
  )
}

@Resolver(() => DatasetType)
export class SubjectResolver {
  @Allow('READ')
  @FieldResolver(() => SubjectConnection, { description: 'Its subjects, by key.' })
  subjects(
    @Root() { snapshot, id, revision, subjectCount }: DatasetType,
    @Args(() => PageArgs) page: PageArgs,
    @Arg('keyContains', () => String, { nullable: true, description: 'Only those whose key holds this, in any case.' })
    keyContains?: string | null,
  ): Promise<Connection<SubjectType>> {
    if (keyContains) return subjectsLike(snapshot, keyContains, page)
    return pageOf(page, {
      count: () => subjectCount,
      cursorOf: (subject) => subject.key,
      async fetch(take, after) {
        const where = { datasetId: id, revision: { lte: revision }, key: { gt: after } }
        const rows = await snapshot.platform.prisma.subject.findMany({ where, orderBy: { key: 'asc' }, take })
        return rows.map((row) => new SubjectType(snapshot, row.id, row.key))
      },
    })
  }
}
