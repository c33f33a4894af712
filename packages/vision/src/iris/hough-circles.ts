// OpenCV's circular transform runs its own Canny detector and gives no overlap score, so it cannot serve here.
import type { EyePicture } from './eye-picture.ts'
import type { Circle } from './iris-result.ts'

export type ScoredCircle = Circle & { overlap: number }

const ANGLES = 72
/** An edge counts for a circle if it grows lighter outwards, to within this angle. */
const TOLERANCE = Math.cos((25 * Math.PI) / 180)
const PER_RADIUS = 3
const DIRECTIONS = Array.from({ length: ANGLES }, (_, at): [number, number] => {
  const angle = (2 * Math.PI * (at + 0.5)) / ANGLES
  return [Math.cos(angle), Math.sin(angle)]
})

function facesOutwards({ dx, dy }: EyePicture, at: number, cos: number, sin: number): boolean {
  const [x, y] = [dx[at]!, dy[at]!]
  return x * cos + y * sin > TOLERANCE * Math.sqrt(x * x + y * y)
}

/** The best few centres for each radius, with the share of the perimeter that lies on edges. */
export function houghCircles(picture: EyePicture, least: number, most: number): ScoredCircle[] {
  const { width, height, cleaned } = picture
  const edges: number[] = []
  cleaned.forEach((edge, at) => edge && edges.push(at))
  const voters = DIRECTIONS.map(([cos, sin]) => edges.filter((at) => facesOutwards(picture, at, cos, sin)))

  const circles: ScoredCircle[] = []
  const votes = new Uint8Array(width * height)
  for (let radius = Math.max(1, Math.round(least)); radius <= most; radius++) {
    votes.fill(0)
    for (const [angle, [cos, sin]] of DIRECTIONS.entries()) {
      const [across, down] = [Math.round(radius * cos), Math.round(radius * sin)]
      for (const at of voters[angle]!) {
        const x = (at % width) - across
        const centre = at - across - down * width
        if (x >= 0 && x < width && centre >= 0 && centre < votes.length) votes[centre]!++
      }
    }
    for (let rank = 0; rank < PER_RADIUS; rank++) {
      let best = 0
      for (let at = 1; at < votes.length; at++) if (votes[at]! > votes[best]!) best = at
      if (votes[best] === 0) break
      const [x, y, reach] = [best % width, Math.floor(best / width), radius >> 1]
      circles.push({ x: x + 0.5, y: y + 0.5, radius, overlap: votes[best]! / ANGLES })
      for (let row = Math.max(0, y - reach); row <= Math.min(height - 1, y + reach); row++) {
        votes.fill(0, row * width + Math.max(0, x - reach), row * width + Math.min(width, x + reach + 1))
      }
    }
  }
  return circles
}

/** The share of the left and right half of the perimeter that lies on edges, and the mean slope outwards on them. */
export function edgesUnder(picture: EyePicture, circle: Circle): { left: number; right: number; slope: number } {
  const { width, height, cleaned, dx, dy } = picture
  let [left, right, slope] = [0, 0, 0]
  for (const [cos, sin] of DIRECTIONS) {
    const [x, y] = [Math.floor(circle.x + circle.radius * cos), Math.floor(circle.y + circle.radius * sin)]
    const at = y * width + x
    if (x < 0 || x >= width || y < 0 || y >= height || !cleaned[at] || !facesOutwards(picture, at, cos, sin)) continue
    if (cos < 0) left++
    else right++
    slope += dx[at]! * cos + dy[at]! * sin
  }
  return { left: (2 * left) / ANGLES, right: (2 * right) / ANGLES, slope: slope / ANGLES }
}

/** Edges are several pixels thick, so neighbouring circles overlap them alike. This one lies where they are steepest. */
export function sharpened(picture: EyePicture, circle: Circle): ScoredCircle {
  let [best, under] = [circle, edgesUnder(picture, circle)]
  const steps = [-2, -1, 0, 1, 2]
  for (const across of steps) {
    for (const down of steps) {
      for (const out of steps) {
        const near = { x: circle.x + across, y: circle.y + down, radius: circle.radius + out }
        const edges = edgesUnder(picture, near)
        if (edges.slope > under.slope) [best, under] = [near, edges]
      }
    }
  }
  return { x: best.x, y: best.y, radius: best.radius, overlap: (under.left + under.right) / 2 }
}
