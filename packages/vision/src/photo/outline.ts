import type { Raster } from './raster.ts'

/** In pixels from the top left corner. */
export interface Point {
  x: number
  y: number
}

/** A closed polygon. Where it crosses itself, the even-odd rule says what is inside. */
export type Outline = Point[]

const CIRCLE_CORNERS = 48
/** Larger areas are sampled on a grid, down to about this many pixels. */
const ENOUGH_PIXELS = 20_000

export const circle = ({ x, y }: Point, radius: number): Outline =>
  Array.from({ length: CIRCLE_CORNERS }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / CIRCLE_CORNERS
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }
  })

export const rectangle = (left: number, top: number, right: number, bottom: number): Outline => [
  { x: left, y: top },
  { x: right, y: top },
  { x: right, y: bottom },
  { x: left, y: bottom },
]

export const scaled = (outline: Outline, factor: number): Outline =>
  outline.map(({ x, y }) => ({ x: x * factor, y: y * factor }))

export function middleOf(outline: Outline): Point {
  const mean = (axis: keyof Point): number => outline.reduce((sum, point) => sum + point[axis], 0) / outline.length
  return { x: mean('x'), y: mean('y') }
}

const edges = (outline: Outline): [Point, Point][] =>
  outline.map((from, corner) => [from, outline[(corner + 1) % outline.length]!])

export function distanceToEdge(point: Point, outline: Outline): number {
  const distances = edges(outline).map(([from, to]) => {
    const [dx, dy] = [to.x - from.x, to.y - from.y]
    const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1)
    const share = Math.min(1, Math.max(0, along))
    return Math.hypot(point.x - from.x - share * dx, point.y - from.y - share * dy)
  })
  return Math.min(...distances)
}

/** Each row's runs of pixels whose centres are inside, as [row, first column, column past the last]. */
export function runs(outline: Outline, width: number, height: number): [number, number, number][] {
  const found: [number, number, number][] = []
  const sides = edges(outline)
  const column = (x: number): number => Math.min(width, Math.max(0, Math.ceil(x - 0.5)))
  for (let row = 0; row < height; row++) {
    const y = row + 0.5
    const crossings = sides
      .filter(([from, to]) => from.y <= y !== to.y <= y)
      .map(([from, to]) => column(from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)))
      .sort((a, b) => a - b)
    for (let at = 0; at < crossings.length; at += 2) found.push([row, crossings[at]!, crossings[at + 1]!])
  }
  return found
}

/** The colours inside outlines that do not overlap, three bytes each. What lies off the raster is left out. */
export function pixelsIn({ data, width, height }: Raster, outlines: Outline[], enough = ENOUGH_PIXELS): Uint8Array {
  const all = outlines.flatMap((outline) => runs(outline, width, height))
  const area = all.reduce((sum, [, first, end]) => sum + end - first, 0)
  const step = Math.max(1, Math.round(Math.sqrt(area / enough)))
  const sampled = all.filter(([row]) => row % step === 0)
  const count = sampled.reduce((sum, [, first, end]) => sum + Math.ceil(end / step) - Math.ceil(first / step), 0)
  const pixels = new Uint8Array(3 * count)
  let filled = 0
  for (const [row, first, end] of sampled) {
    for (let column = Math.ceil(first / step) * step; column < end; column += step) {
      const at = 3 * (row * width + column)
      for (let channel = 0; channel < 3; channel++) pixels[filled++] = data[at + channel]!
    }
  }
  return pixels
}
