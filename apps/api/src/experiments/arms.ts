import { type Arm, armsOf, type Bucket, rangeGrouping, resolveGrouping } from '@tonemark/core'
import { Refusal } from '../platform/errors.ts'
import { listed, quoted } from '../platform/wording.ts'
import type { Candidates } from './candidates.ts'

export interface NamedArm extends Arm {
  name: string
}

const MAX_GROUPS = 12
const ALL = 'all'

type Labels = Pick<Candidates, 'source' | 'grouping'>

function mergedBuckets({ source: { scale }, grouping: { buckets } }: Labels, merged?: string[] | null): Bucket[] {
  const everything = { name: ALL, categories: scale.categories.map(({ value }) => value) }
  if (merged) {
    return merged.flatMap((text) =>
      text.trim().toLowerCase() === ALL ? everything : resolveGrouping(scale, scale.groupings, text).buckets,
    )
  }
  if (!scale.ordered || buckets.length < 3) return []
  return rangeGrouping(scale, [[0, buckets[0]!.categories.length + buckets[1]!.categories.length - 1]]).buckets
}

export function namedArms(labels: Labels, merged?: string[] | null): NamedArm[] {
  const { buckets } = labels.grouping
  const groupNames = buckets.map(({ name }) => name)
  if (buckets.length > MAX_GROUPS) {
    throw new Refusal('LIMIT_EXCEEDED', `An experiment has at most ${MAX_GROUPS} groups.`, { field: 'grouping' })
  }
  const unions = new Map<string, { name: string; groups: number[] }>()
  for (const { name, categories } of mergedBuckets(labels, merged)) {
    const groups = [...buckets.keys()].filter((at) => buckets[at]!.categories.some((one) => categories.includes(one)))
    if (groups.flatMap((at) => buckets[at]!.categories).length !== categories.length) {
      const message = `${quoted(name)} cuts through a group. A merged group unites whole ones of ${listed(groupNames)}.`
      throw new Refusal('BAD_INPUT', message, { field: 'merged' })
    }
    if (groups.length > 1) unions.set(String(groups), { name, groups })
  }
  const names = ['balanced', ...groupNames, ...[...unions.values()].map(({ name }) => name)]
  const twice = names.find((name, at) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < at)
  if (twice) throw new Refusal('BAD_INPUT', `Two arms would be named ${quoted(twice)}.`, { field: 'grouping' })
  const members = [...unions.values()].map(({ groups }) => groups)
  return armsOf(buckets.length, members).map((arm, at) => ({ ...arm, name: names[at]! }))
}
