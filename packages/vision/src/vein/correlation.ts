// Miura, Nagasaka and Miyatake, "Feature extraction of finger-vein patterns based on repeated line tracking and its
// application to personal identification". Two binary patterns score the vein pixels that they share, divided by the
// vein pixels of both, at the best shift and rotation: 0 to 0.5. Here the counts are over the whole overlap.
//
// A column of a pattern is packed into words, so a shift along the finger is an offset, and 32 pixels are compared at
// once. Every shift is tried on patterns a third the size, and the best few are climbed from at full size.
import { sharedBits } from './bit-count.ts'
import { foreignTemplate, type Matcher } from './matcher.ts'
import { type Plane, planeOf, pngOf, type Tools } from './plane.ts'
import { REGION_HEIGHT, REGION_WIDTH } from './region.ts'

/** Each way: pixels along the finger and across it, and degrees. */
export const SEARCH = { along: 36, across: 12, degrees: 3 }
const SHRINK = 3
const COARSE_DEGREES = [-2, 0, 2]
const STARTS = 4
const PIXELS = REGION_WIDTH * REGION_HEIGHT
const TEMPLATE_BYTES = PIXELS / 8

interface Bits {
  /** Column after column, the top row in the lowest bit. */
  words: Int32Array
  width: number
  height: number
  /** The summed-area table, column after column, with a first row and column of zeros. */
  sums: Uint16Array
}

interface Pose {
  along: number
  across: number
  degrees: number
  score: number
}

interface Size {
  still: Bits
  /** By degrees. */
  turned: Map<number, Bits>
  /** The words of `still`, by the rows that they are moved down. */
  moved: Int32Array[]
}

export type Pattern = Record<'fine' | 'coarse', Size>

/** `pixels` run column after column. */
function bitsOf(pixels: Uint8Array, width: number, height: number): Bits {
  const words = new Int32Array(pixels.length / 32)
  const sums = new Uint16Array((width + 1) * (height + 1))
  for (let x = 0, at = 0; x < width; x++) {
    for (let y = 0, inColumn = 0; y < height; y++, at++) {
      words[at >> 5]! |= pixels[at]! << (at & 31)
      inColumn += pixels[at]!
      sums[(x + 1) * (height + 1) + y + 1] = sums[x * (height + 1) + y + 1]! + inColumn
    }
  }
  return { words, width, height, sums }
}

/** For each pixel of a turned pattern, the one that it comes from. From outside the frame, that is one past the last. */
function sourcesOf(degrees: number): Uint16Array {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
  const [centreX, centreY] = [(REGION_WIDTH - 1) / 2, (REGION_HEIGHT - 1) / 2]
  const sources = new Uint16Array(PIXELS).fill(PIXELS)
  for (let x = 0, at = 0; x < REGION_WIDTH; x++) {
    for (let y = 0; y < REGION_HEIGHT; y++, at++) {
      const fromX = centreX + 0.5 + cos * (x - centreX) + sin * (y - centreY)
      const fromY = centreY + 0.5 - sin * (x - centreX) + cos * (y - centreY)
      if (fromX < 0 || fromX >= REGION_WIDTH || fromY < 0 || fromY >= REGION_HEIGHT) continue
      sources[at] = (fromX | 0) * REGION_HEIGHT + (fromY | 0)
    }
  }
  return sources
}

const sourcesByDegrees = new Map<number, Uint16Array>()

/** `pixels` end in one blank more than the pattern has. */
function turnedBy(pixels: Uint8Array, degrees: number): Uint8Array {
  const sources = sourcesByDegrees.get(degrees) ?? sourcesOf(degrees)
  sourcesByDegrees.set(degrees, sources)
  const turned = new Uint8Array(PIXELS)
  for (let at = 0; at < turned.length; at++) turned[at] = pixels[sources[at]!]!
  return turned
}

/** A block counts as vein if a line through it would set as many of its pixels. */
function shrunk(pixels: Uint8Array): Bits {
  const [width, height] = [REGION_WIDTH / SHRINK, REGION_HEIGHT / SHRINK]
  const blocks = new Uint8Array(width * height)
  for (let x = 0, at = 0; x < width; x++) {
    for (let y = 0; y < height; y++, at++) {
      const corner = SHRINK * SHRINK * x * height + SHRINK * y
      let count = 0
      for (let column = 0; column < SHRINK; column++) {
        for (let row = 0; row < SHRINK; row++) count += pixels[corner + column * SHRINK * height + row]!
      }
      blocks[at] = Number(count >= SHRINK)
    }
  }
  return bitsOf(blocks, width, height)
}

/** By fewer than 32 rows, either way. */
function movedDown({ words, height }: Bits, rows: number): Int32Array {
  if (rows === 0) return words
  const perColumn = height / 32
  const moved = new Int32Array(words.length)
  for (let at = 0; at < words.length; at++) {
    const place = at % perColumn
    moved[at] =
      rows > 0
        ? (words[at]! << rows) | (place > 0 ? words[at - 1]! >>> (32 - rows) : 0)
        : (words[at]! >>> -rows) | (place < perColumn - 1 ? words[at + 1]! << (32 + rows) : 0)
  }
  return moved
}

/** The vein pixels that stay in the frame when the pattern is moved. */
function countKept({ sums, width, height }: Bits, along: number, across: number): number {
  const left = Math.max(0, -along) * (height + 1)
  const right = Math.min(width, width - along) * (height + 1)
  const top = Math.max(0, -across)
  const bottom = Math.min(height, height - across)
  return sums[right + bottom]! - sums[right + top]! - sums[left + bottom]! + sums[left + top]!
}

/** With `a` turned, and `b` moved. */
export function correlationAt(a: Size, b: Size, along: number, across: number, degrees: number): number {
  const turned = a.turned.get(degrees)!
  const shared = sharedBits(turned.words, b.moved[across + (b.moved.length >> 1)]!, along * (turned.height >> 5))
  return shared && shared / (countKept(turned, -along, -across) + countKept(b.still, along, across))
}

const eachWay = (most: number): number[] => Array.from({ length: 2 * most + 1 }, (_, at) => at - most)

function prepare(template: Uint8Array): Pattern {
  if (template.length !== TEMPLATE_BYTES) throw foreignTemplate(template)
  const pixels = new Uint8Array(PIXELS + 1)
  for (let at = 0; at < PIXELS; at++) pixels[at] = (template[at >> 3]! >> (at & 7)) & 1
  const turns = new Map(eachWay(SEARCH.degrees).map((degrees) => [degrees, turnedBy(pixels, degrees)]))
  const sizeOf = (angles: number[], rows: number, pack: (turned: Uint8Array) => Bits): Size => {
    const turned = new Map(angles.map((degrees) => [degrees, pack(turns.get(degrees)!)]))
    const still = turned.get(0)!
    return { still, turned, moved: eachWay(rows).map((down) => movedDown(still, down)) }
  }
  return {
    fine: sizeOf([...turns.keys()], SEARCH.across, (turned) => bitsOf(turned, REGION_WIDTH, REGION_HEIGHT)),
    coarse: sizeOf(COARSE_DEGREES, SEARCH.across / SHRINK, shrunk),
  }
}

/** The best coarse poses, in pixels of the full size. No two are neighbours. */
function startingPoses(a: Size, b: Size): Pose[] {
  const poses: Pose[] = []
  for (let along = -SEARCH.along; along <= SEARCH.along; along += SHRINK) {
    for (let across = -SEARCH.across; across <= SEARCH.across; across += SHRINK) {
      const best = { along, across, degrees: 0, score: -1 }
      for (const degrees of COARSE_DEGREES) {
        const score = correlationAt(a, b, (along / SHRINK) | 0, (across / SHRINK) | 0, degrees)
        if (score <= best.score) continue
        best.degrees = degrees
        best.score = score
      }
      poses.push(best)
    }
  }
  const starts: Pose[] = []
  for (let left = poses; starts.length < STARTS;) {
    const start = left.reduce((best, pose) => (pose.score > best.score ? pose : best))
    starts.push(start)
    left = left.filter(
      ({ along, across }) => Math.abs(along - start.along) > SHRINK || Math.abs(across - start.across) > SHRINK,
    )
  }
  return starts
}

/** Along, across and degrees. Veins mostly run along the finger, so scores change slowly that way. */
const MOVES = [
  [1, 0, 0],
  [3, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 1, 1],
  [0, 1, -1],
].flatMap((move) => [move, move.map((step) => 0 - step)])

function compare(a: Pattern, b: Pattern): number {
  const known = new Map<number, number>()
  const scored = (along: number, across: number, degrees: number): Pose => {
    if (Math.abs(along) > SEARCH.along || Math.abs(across) > SEARCH.across || Math.abs(degrees) > SEARCH.degrees) {
      return { along, across, degrees, score: -1 }
    }
    const key = (along * 256 + across) * 256 + degrees
    const score = known.get(key) ?? correlationAt(a.fine, b.fine, along, across, degrees)
    known.set(key, score)
    return { along, across, degrees, score }
  }
  const summit = (start: Pose): number => {
    let best = scored(start.along, start.across, start.degrees)
    for (let from: Pose | undefined; from !== best;) {
      from = best
      for (const move of MOVES) {
        const next = scored(from.along + move[0]!, from.across + move[1]!, from.degrees + move[2]!)
        if (next.score > best.score) best = next
      }
    }
    return best.score
  }
  return Math.max(...startingPoses(a.coarse, b.coarse).map(summit))
}

/** The matcher for a way of finding veins, which gives a plane that is positive on them. */
export function correlationMatcher(veinsIn: (tools: Tools, region: Plane) => Plane): Matcher<Pattern> {
  return {
    extract(tools, region) {
      const { data } = veinsIn(tools, region)
      const isVein = (x: number, y: number): boolean =>
        x >= region.first && x <= region.last && data[y * REGION_WIDTH + x]! > 0
      return {
        template() {
          const template = new Uint8Array(TEMPLATE_BYTES)
          for (let x = 0, at = 0; x < REGION_WIDTH; x++) {
            for (let y = 0; y < REGION_HEIGHT; y++, at++) if (isVein(x, y)) template[at >> 3]! |= 1 << (at & 7)
          }
          return template
        },
        picture: () => pngOf(planeOf(REGION_WIDTH, REGION_HEIGHT, (x, y) => (isVein(x, y) ? 255 : 0))),
      }
    },
    prepare,
    compare,
  }
}
