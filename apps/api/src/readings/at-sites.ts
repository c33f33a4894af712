import { choices } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'
import type { Readings, ReadingSet } from './reading-sets.ts'

const plain = (site: string): string => site.trim().toLowerCase()

/** The positions of the readings at `sites`, or of all if none is named. `field` is the argument that an error blames. */
export function atSites({ name }: ReadingSet, { site }: Readings, sites: string[], field: string): Int32Array {
  const all = new Int32Array(site.codes.length).map((_, at) => at)
  if (sites.length === 0) return all
  const known = site.dictionary.map(plain)
  const unknown = sites.find((one) => !known.includes(plain(one)))
  if (unknown !== undefined) {
    const others = choices(site.dictionary.map((name) => ({ name })))
    throw new Refusal('NOT_FOUND', `The reading set "${name}" has no site "${unknown}". ${others}`, { field })
  }
  const wanted = new Set(sites.map(plain))
  return all.filter((at) => wanted.has(known[site.codes[at]!]!))
}
