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

export interface Rim {
  /** The share of the perimeter that lies on edges. */
  overlap: number
  /**
   * How steeply the picture grows lighter across those edges, in grey levels a pixel. The sides count most, since lids
   * hide the top and bottom, and it is the geometric mean of both, so that one strong edge makes no circle.
   */
  steepness: number
}

function rimOf(picture: EyePicture, circle: Circle): Rim {
  const { width, height, cleaned, dx, dy } = picture
  let onEdges = 0
  const slopes: [number, number] = [0, 0]
  for (const [cos, sin] of DIRECTIONS) {
    const [x, y] = [Math.floor(circle.x + circle.radius * cos), Math.floor(circle.y + circle.radius * sin)]
    const at = y * width + x
    if (x < 0 || x >= width || y < 0 || y >= height || !cleaned[at] || !facesOutwards(picture, at, cos, sin)) continue
    onEdges++
    slopes[cos < 0 ? 0 : 1] += (2 * Math.abs(cos) * (dx[at]! * cos + dy[at]! * sin)) / ANGLES
  }
  return { overlap: onEdges / ANGLES, steepness: Math.sqrt(slopes[0] * slopes[1]) }
}

const STEPS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((radius) => ({ x, y, radius }))))

/** Edges are several pixels thick, so neighbouring circles overlap them alike. This climbs to where they are steepest. */
export function sharpened(picture: EyePicture, start: Circle, least: number, most: number): Circle & Rim {
  let best = { x: start.x, y: start.y, radius: start.radius, ...rimOf(picture, start) }
  for (let from; from !== best;) {
    from = best
    for (const step of STEPS) {
      const near = { x: from.x + step.x, y: from.y + step.y, radius: from.radius + step.radius }
      if (near.radius < least || near.radius > most) continue
      const rim = rimOf(picture, near)
      if (rim.steepness > best.steepness) best = { ...near, ...rim }
    }
  }
  return best
}
