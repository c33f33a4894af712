// After Kauba, Reissig and Uhl, "Pre-processing cascades and fusion in finger vein recognition": SIFT, without the
// keypoints near the finger's outline. Two captures score the share of their keypoints that match and agree on a shift.
import { SEARCH } from './correlation.ts'
import { foreignTemplate, type Matcher } from './matcher.ts'
import { pngOf } from './plane.ts'
import { DESCRIPTOR_LENGTH, type Keypoint, siftKeypoints } from './sift-keypoints.ts'

const THRESHOLDS = { minResponse: 1.5, maxElongation: 20 }
/** In pixels from the region's border. */
const MARGIN = 6
const MAX_KEYPOINTS = 200
/** Lowe's test: a match is nearer than this share of the distance to the runner-up. */
const MAX_RATIO = 0.8
/** Descriptors have a length of 512. */
const MAX_DISTANCE = 350
/** Matches agree if their shifts are within this many pixels. */
const TOLERANCE = 6
/** x and y as little-endian 16-bit numbers, then the descriptor. */
const KEYPOINT_BYTES = 4 + DESCRIPTOR_LENGTH

type Stored = Pick<Keypoint, 'x' | 'y' | 'descriptor'>

function squaredDistance(a: Uint8Array, b: Uint8Array): number {
  let sum = 0
  for (let at = 0; at < DESCRIPTOR_LENGTH; at++) {
    const difference = a[at]! - b[at]!
    sum = (sum + difference * difference) | 0
  }
  return sum
}

/** The shifts between keypoints that are each other's clear best match, among those that a shift could bring together. */
function matchedShifts(a: Stored[], b: Stored[]): { x: number; y: number }[] {
  const [ofA, ofB] = [a, b].map((all) => all.map(() => ({ match: -1, nearest: Infinity, next: Infinity })))
  const offer = (to: { match: number; nearest: number; next: number }, match: number, distance: number): void => {
    to.next = Math.min(to.next, Math.max(to.nearest, distance))
    if (distance >= to.nearest) return
    to.match = match
    to.nearest = distance
  }
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < b.length; j++) {
      if (Math.abs(a[i]!.x - b[j]!.x) > SEARCH.along || Math.abs(a[i]!.y - b[j]!.y) > SEARCH.across) continue
      const distance = squaredDistance(a[i]!.descriptor, b[j]!.descriptor)
      offer(ofA![i]!, j, distance)
      offer(ofB![j]!, i, distance)
    }
  }
  return ofA!.flatMap(({ match, nearest, next }, i) => {
    if (nearest > MAX_DISTANCE ** 2 || ofB![match]!.match !== i) return []
    if (nearest > MAX_RATIO ** 2 * Math.min(next, ofB![match]!.next)) return []
    return { x: a[i]!.x - b[match]!.x, y: a[i]!.y - b[match]!.y }
  })
}

function ringAround({ x, y, sigma }: Keypoint): { x: number; y: number }[] {
  const points = Math.ceil(8 * sigma)
  return Array.from({ length: points }, (_, at) => {
    const angle = (2 * Math.PI * at) / points
    return { x: x + sigma * Math.cos(angle), y: y + sigma * Math.sin(angle) }
  })
}

export const sift: Matcher<Stored[]> = {
  extract(tools, region) {
    const keypoints = siftKeypoints(tools, region, THRESHOLDS)
      .filter(({ x, y }) => Math.min(x - region.first, region.last - x, y, region.height - 1 - y) >= MARGIN)
      .sort((one, other) => other.response - one.response)
      .slice(0, MAX_KEYPOINTS)
    return {
      // Their number comes first, so that no template is empty.
      template() {
        const template = new Uint8Array(1 + KEYPOINT_BYTES * keypoints.length)
        const view = new DataView(template.buffer)
        template[0] = keypoints.length
        for (const [index, { x, y, descriptor }] of keypoints.entries()) {
          const at = 1 + KEYPOINT_BYTES * index
          view.setUint16(at, Math.round(x), true)
          view.setUint16(at + 2, Math.round(y), true)
          template.set(descriptor, at + 4)
        }
        return template
      },
      picture: () => pngOf(region, keypoints.flatMap(ringAround)),
    }
  },

  prepare(template) {
    if (template.length !== 1 + KEYPOINT_BYTES * template[0]!) throw foreignTemplate(template)
    const bytes = new Uint8Array(template)
    const view = new DataView(bytes.buffer)
    return Array.from({ length: bytes[0]! }, (_, index) => {
      const at = 1 + KEYPOINT_BYTES * index
      const descriptor = bytes.subarray(at + 4, at + KEYPOINT_BYTES)
      return { x: view.getUint16(at, true), y: view.getUint16(at + 2, true), descriptor }
    })
  },

  compare(a, b) {
    const shifts = matchedShifts(a, b)
    const agreeing = shifts.map(
      (shift) => shifts.filter(({ x, y }) => (x - shift.x) ** 2 + (y - shift.y) ** 2 <= TOLERANCE ** 2).length,
    )
    return shifts.length && (2 * Math.max(...agreeing)) / (a.length + b.length)
  },
}
