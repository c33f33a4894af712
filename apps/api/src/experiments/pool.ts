import { groupedBy, type Pool } from '@tonemark/core'
import type { Exclusion } from '../analysis/coverage.ts'
import type { Candidate } from './candidates.ts'

/** Images that are linked through any chain of ties get one number. */
function clustersOf(images: Candidate[]): Int32Array {
  const parent = Int32Array.from(images.keys())
  function rootOf(image: number): number {
    while (parent[image] !== image) image = parent[image] = parent[parent[image]!]!
    return image
  }
  const firstWith = new Map<string, number>()
  images.forEach(({ ties }, image) => {
    for (const tie of ties) {
      if (firstWith.has(tie)) parent[rootOf(image)] = rootOf(firstWith.get(tie)!)
      else firstWith.set(tie, image)
    }
  })
  return Int32Array.from(images.keys(), rootOf)
}

export interface PooledImages {
  images: Candidate[]
  pool: Pool
  exclusions: Exclusion[]
}

/** Of images with the same file one stays, and none if they differ in group or class. They still link their subjects. */
export function poolOf(candidates: Candidate[], groupCount: number, photosOnly: boolean): PooledImages {
  const clusters = clustersOf(candidates)
  const wanted = [...candidates.keys()].filter((at) => candidates[at]!.hash || !photosOnly)
  const files = [...groupedBy(wanted, (at) => candidates[at]!.hash ?? at).values()]
  const cellOf = (at: number): number => 2 * candidates[at]!.group + Number(candidates[at]!.positive)
  const agreed = files.filter((copies) => copies.every((at) => cellOf(at) === cellOf(copies[0]!)))
  const kept = agreed.map(([first]) => first!)
  const images = kept.map((at) => candidates[at]!)
  return {
    images,
    pool: {
      group: Int32Array.from(images, ({ group }) => group),
      positive: Uint8Array.from(images, ({ positive }) => Number(positive)),
      cluster: Int32Array.from(kept, (at) => clusters[at]!),
      groupCount,
    },
    exclusions: [
      { reason: 'The image has no photo.', count: candidates.length - wanted.length },
      { reason: 'Another image has the same photo.', count: agreed.flat().length - kept.length },
      { reason: 'The same photo has two diagnoses or two groups.', count: wanted.length - agreed.flat().length },
    ],
  }
}
