import { ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql'
import { Refusal } from '../errors.ts'

export const DEFAULT_PAGE = 100
const MAX_PAGE = 1000

@ArgsType()
export class PageArgs {
  @Field(() => Int, { nullable: true, defaultValue: DEFAULT_PAGE, description: `At most ${MAX_PAGE}.` })
  first?: number | null

  @Field(() => String, { nullable: true, description: 'The `endCursor` of the page before.' })
  after?: string | null
}

@ObjectType({ description: 'Where a page ends.' })
class PageInfo {
  @Field(() => Boolean, { description: 'Whether more follow.' })
  hasNextPage!: boolean

  @Field(() => String, { nullable: true, description: 'Pass it as `after` for the next page.' })
  endCursor!: string | null
}

export interface Connection<Node> {
  totalCount: number
  nodes: Node[]
  pageInfo: PageInfo
}

export function connectionOf<Node extends object>(node: ClassType<Node>, name: string): ClassType<Connection<Node>> {
  @ObjectType(`${name}Connection`, { description: 'One page of a list.' })
  class Page implements Connection<Node> {
    @Field(() => Int, { description: 'On all pages.' })
    totalCount!: number

    @Field(() => [node], { description: 'On this page.' })
    nodes!: Node[]

    @Field(() => PageInfo, { description: 'Where this page ends.' })
    pageInfo!: PageInfo
  }
  return Page
}

export function checkPageSize(first: number | null | undefined): number {
  if (first == null) return DEFAULT_PAGE
  if (first >= 0 && first <= MAX_PAGE) return first
  throw new Refusal('LIMIT_EXCEEDED', `\`first\` must be from 0 to ${MAX_PAGE}.`, { field: 'first' })
}

export const badCursor = (): Refusal =>
  new Refusal('BAD_INPUT', 'That is not a cursor of this list.', { field: 'after' })

export interface Listing<Node> {
  count(): number | Promise<number>
  /** Up to `take` nodes that follow the one with the cursor `after`. */
  fetch(take: number, after: string | undefined): Promise<Node[]>
  cursorOf(node: Node): string
}

export async function pageOf<Node>({ first, after }: PageArgs, listing: Listing<Node>): Promise<Connection<Node>> {
  const size = checkPageSize(first)
  const cursor = after ? Buffer.from(after, 'base64url').toString() : undefined
  if (cursor?.includes('\0')) throw badCursor()
  const [totalCount, fetched] = await Promise.all([listing.count(), listing.fetch(size + 1, cursor)])
  const nodes = fetched.slice(0, size)
  const last = nodes.at(-1)
  const endCursor = last ? Buffer.from(listing.cursorOf(last)).toString('base64url') : null
  return { totalCount, nodes, pageInfo: { hasNextPage: fetched.length > size, endCursor } }
}

/** For lists whose cursor is a row's number. */
export function numericCursor(after: string | undefined): number | undefined {
  if (after === undefined) return undefined
  if (/^\d{1,9}$/.test(after)) return Number(after)
  throw badCursor()
}

/** A page of a list of `length` nodes, whose cursor is a place in it. */
export async function pageByPlace<Node>(
  page: PageArgs,
  length: number,
  nodeAt: (place: number) => Node,
): Promise<Connection<Node>> {
  const { nodes: places, ...rest } = await pageOf<{ place: number }>(page, {
    count: () => length,
    cursorOf: ({ place }) => String(place),
    async fetch(take, after) {
      const first = (numericCursor(after) ?? -1) + 1
      return Array.from({ length: Math.min(take, length - first) }, (_, offset) => ({ place: first + offset }))
    },
  })
  return { ...rest, nodes: places.map(({ place }) => nodeAt(place)) }
}
