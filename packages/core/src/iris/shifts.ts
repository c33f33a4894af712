// Section 3 of Dantcheva, Erdogmus and Dugelay shows such shifts as plots. Here they are also measured, within subjects.
import { addIntervals } from '../stats/bootstrap.ts'
import { type Estimate, noEstimate } from '../stats/estimate.ts'
import { groupedBy } from '../stats/grouped.ts'
import { resampler, type Resampling, seededRandom } from '../stats/resampling.ts'
import type { Chromaticity } from './pixel-colour.ts'

export interface PlacedEye extends Chromaticity {
  /** Whom it belongs to. Subjects are resampled. */
  subject: number
  /** Eyes are compared only with others of the same block, such as a subject or a photo. A block has one subject. */
  block: number
  /** Such as the position of its illumination in a list. */
  level: number
}

export interface Shift {
  from: number
  to: number
  /** Those seen at both levels. Each counts once. */
  subjects: number
  /** The mean change, with its sign. */
  r: Estimate
  g: Estimate
  /** How far an eye moves on average, in whichever direction. */
  distance: Estimate
}

export const distanceBetween = (a: Chromaticity, b: Chromaticity): number => Math.hypot(a.r - b.r, a.g - b.g)

const meanOf = (values: number[], times?: Int32Array): number =>
  values.reduce((sum, value, at) => sum + value * (times?.[at] ?? 1), 0) / values.length

const centreOf = (points: Chromaticity[]): Chromaticity => ({
  r: meanOf(points.map(({ r }) => r)),
  g: meanOf(points.map(({ g }) => g)),
})

/** The mean of the subjects' means. */
export const centreBySubject = (eyes: (Chromaticity & { subject: number })[]): Chromaticity =>
  centreOf([...groupedBy(eyes, ({ subject }) => subject).values()].map(centreOf))

/** For every pair of levels. */
export function shiftsBetween(eyes: PlacedEye[], levels: number, resampling: Resampling): Shift[] {
  const blocks = [...groupedBy(eyes, ({ block }) => block).values()].map((own) => ({
    subject: own[0]!.subject,
    at: new Map([...groupedBy(own, ({ level }) => level)].map(([level, some]) => [level, centreOf(some)])),
  }))
  function shift(from: number, to: number): Shift {
    const moves = blocks.flatMap(({ subject, at }) => {
      const [a, b] = [at.get(from), at.get(to)]
      return a && b ? { subject, r: b.r - a.r, g: b.g - a.g, distance: distanceBetween(a, b) } : []
    })
    const subjects = [...groupedBy(moves, ({ subject }) => subject).values()]
    const open = (['r', 'g', 'distance'] as const).map((name) => {
      const values = subjects.map((own) => meanOf(own.map((move) => move[name])))
      const reason = values.length === 1 ? 'One subject gives no interval.' : null
      const estimate: Estimate =
        values.length === 0
          ? noEstimate(
              'No subject was seen under both, with all else the same. A difference between people is no shift.',
            )
          : { value: meanOf(values), low: null, high: null, reason }
      return { estimate, evaluate: (times: Int32Array) => meanOf(values, times) }
    })
    if (subjects.length > 1) {
      addIntervals(open, resampler(new Int32Array(subjects.length).fill(1), seededRandom(resampling.seed)), resampling)
    }
    const [r, g, distance] = open.map(({ estimate }) => estimate) as [Estimate, Estimate, Estimate]
    return { from, to, subjects: subjects.length, r, g, distance }
  }
  return Array.from({ length: levels }, (_, from) =>
    Array.from({ length: levels - from - 1 }, (_, step) => shift(from, from + step + 1)),
  ).flat()
}

/** The `subjects` of each shift that has any, in no order, without the work of measuring it. */
export function subjectsOfShifts(eyes: PlacedEye[]): number[] {
  const pairs = [...groupedBy(eyes, ({ block }) => block).values()].flatMap((own) => {
    const levels = [...new Set(own.map(({ level }) => level))].sort((a, b) => a - b)
    const { subject } = own[0]!
    return levels.flatMap((from, at) => levels.slice(at + 1).map((to) => ({ subject, pair: `${from} ${to}` })))
  })
  return [...groupedBy(pairs, ({ pair }) => pair).values()].map(
    (own) => new Set(own.map(({ subject }) => subject)).size,
  )
}

/** Each pair of levels looks at every eye. Each resample is a pick and three sums for each subject of each shift. */
export const shiftSteps = (eyes: PlacedEye[], levels: number, { resamples }: Resampling): number =>
  10 * eyes.length * levels * (levels - 1) + 10 * resamples * subjectsOfShifts(eyes).reduce((sum, n) => sum + n, 0)
