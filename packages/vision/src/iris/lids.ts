import type { Point } from '../photo/outline.ts'
import type { EyePicture } from './eye-picture.ts'
import type { Circle } from './iris-result.ts'
import { levelOf, mirrored, pixelsOf, quantile, type Sector } from './sector.ts'

const STEP = 5
/** Degrees below the horizontal at which an iris's rim is most surely seen. */
const START = 15
/** The rim has gone under a lid where its contrast falls to this share of that at the start. */
const FADED = 0.3
const LEAST_CONTRAST = 8
/** In degrees. Dark lashes under a light lid can pass for more rim, so one side may outrun the other only this far. */
const MOST_UNEVEN = 15

/** The angles at which one side of the rim goes under the upper and the lower lid, or null if it is not seen. */
function rimEnds({ grey, ...picture }: EyePicture, circle: Circle, left: boolean): [number, number] | null {
  const contrast = (angle: number): number => {
    const level = (reach: Sector['reach']): number => {
      const sector: Sector = { reach, degrees: [angle - STEP, angle + STEP] }
      return levelOf(grey, pixelsOf(picture, circle, left ? mirrored(sector) : sector, 5))
    }
    return level([1.05, 1.25]) - level([0.75, 0.95])
  }
  const full = quantile([START - 2 * STEP, START, START + 2 * STEP].map(contrast), 0.5)
  if (!(full >= LEAST_CONTRAST)) return null
  const end = (from: number, step: number): number => {
    let angle = from
    while (Math.abs(angle) < 90 && !(contrast(angle) < FADED * full)) angle += step
    return angle
  }
  return [end(-START, -STEP), end(2 * START, STEP)]
}

/**
 * Whether a point of the disc lies between the lids. The lids cut it along the two chords that join the ends of its
 * visible rim. They arch beyond those chords, so some iris is given up for the sake of keeping lashes and skin out.
 */
export function betweenLids(picture: EyePicture, circle: Circle): (point: Point) => boolean {
  const [onLeft, onRight] = [rimEnds(picture, circle, true), rimEnds(picture, circle, false)]
  const [left, right] = [onLeft ?? onRight, onRight ?? onLeft]
  if (!left || !right) return () => true
  // A chord is square to the direction halfway between its ends.
  const chord = (from: number, to: number): ((point: Point) => boolean) => {
    const [middle, half] = [((from + to) * Math.PI) / 360, ((to - from) * Math.PI) / 360]
    const [cos, sin, reach] = [Math.cos(middle), Math.sin(middle), circle.radius * Math.cos(half)]
    return ({ x, y }) => (x - circle.x) * cos + (y - circle.y) * sin <= reach
  }
  const highest = Math.max(left[0], right[0]) - MOST_UNEVEN
  const upper = chord(-180 - Math.max(left[0], highest), Math.max(right[0], highest))
  const lower = chord(right[1], 180 - left[1])
  return (point) => upper(point) && lower(point)
}
