// The latent-class model of Dawid and Skene, with the outcome as one more indicator: given an image's true bucket, its
// ratings and its outcome are independent.
import { firstOutcomeRow, forEachLabel, labelRow, type Patterns } from './patterns.ts'

/** Parameters that sum to 1: those from `start`, in steps of `stride`, below `end`. */
export interface Simplex {
  start: number
  stride: number
  end: number
}

/** Its parameters are P(row | class), at `row * classes.length + class`. Row 0 holds the classes' shares. */
export interface JointModel {
  patterns: Patterns
  /** The bucket that each class stands for. */
  classes: number[]
  simplexes: Simplex[]
  /** Added to the expected counts. They come to one image for each simplex, and keep every parameter above 0. */
  pseudoCounts: Float64Array
}

export function jointModel(patterns: Patterns, classes: number[]): JointModel {
  const { buckets, matrices, rowCount, rows, starts, tally } = patterns
  const width = classes.length
  const outcomes = firstOutcomeRow(patterns)
  const simplexes: Simplex[] = [{ start: 0, stride: 1, end: width }]
  for (let matrix = 0; matrix <= matrices; matrix++) {
    const first = labelRow(buckets, matrix, 0)
    const end = (matrix < matrices ? first + buckets : rowCount) * width
    for (let own = 0; own < width; own++) simplexes.push({ start: first * width + own, stride: width, end })
  }
  const pseudoCounts = new Float64Array(rowCount * width).fill(1 / width, 0, width)
  pseudoCounts.fill(1 / buckets, width, outcomes * width)
  // Every class's added image has the outcomes of all the images, which favours no gap.
  const images = tally.counts.reduce((sum, count) => sum + count, 0)
  tally.counts.forEach((count, pattern) => {
    const row = rows[starts[pattern + 1]! - 1]!
    for (let own = 0; own < width; own++) pseudoCounts[row * width + own]! += count / images
  })
  return { patterns, classes, simplexes, pseudoCounts }
}

/** Turns counts into chances, in place. */
export function normalise({ simplexes }: JointModel, values: Float64Array): Float64Array {
  for (const { start, stride, end } of simplexes) {
    let total = 0
    for (let at = start; at < end; at += stride) total += values[at]!
    for (let at = start; at < end; at += stride) values[at]! /= total
  }
  return values
}

export function logsOf(parameters: Float64Array): Float64Array {
  const logs = new Float64Array(parameters.length)
  for (let at = 0; at < logs.length; at++) logs[at] = Math.log(parameters[at]!)
  return logs
}

/** Writes each class's chance given the pattern into `chances`, and returns the log-likelihood of one such image. */
export function readPattern(patterns: Patterns, logs: Float64Array, pattern: number, chances: Float64Array): number {
  const { starts, rows, times } = patterns
  const width = chances.length
  let highest = -Infinity
  for (let own = 0; own < width; own++) {
    let sum = 0
    for (let entry = starts[pattern]!; entry < starts[pattern + 1]!; entry++) {
      sum += times[entry]! * logs[rows[entry]! * width + own]!
    }
    chances[own] = sum
    if (sum > highest) highest = sum
  }
  let total = 0
  for (let own = 0; own < width; own++) {
    total += chances[own] = chances[own] === highest ? 1 : Math.exp(chances[own]! - highest)
  }
  for (let own = 0; own < width; own++) chances[own]! /= total
  return highest + Math.log(total)
}

/** Shares `images` of a pattern among the classes, and adds what they show to `expected`. */
export function addPattern(
  { starts, rows, times }: Patterns,
  pattern: number,
  images: number,
  chances: Float64Array,
  expected: Float64Array,
): void {
  const width = chances.length
  for (let entry = starts[pattern]!; entry < starts[pattern + 1]!; entry++) {
    const weight = images * times[entry]!
    const first = rows[entry]! * width
    for (let own = 0; own < width; own++) expected[first + own]! += weight * chances[own]!
  }
}

export interface Expectation {
  /** Counts, laid out like the parameters, with the pseudo-counts. */
  expected: Float64Array
  /** The log-likelihood of the images and the pseudo-counts, which the fit maximises. */
  objective: number
}

/** The E step, for `counts` images of each pattern. */
export function expectation(model: JointModel, parameters: Float64Array, counts: Float64Array): Expectation {
  const { patterns, pseudoCounts } = model
  const [logs, expected] = [logsOf(parameters), pseudoCounts.slice()]
  const chances = new Float64Array(model.classes.length)
  let objective = 0
  for (let at = 0; at < logs.length; at++) objective += pseudoCounts[at]! * logs[at]!
  for (let pattern = 0; pattern < counts.length; pattern++) {
    if (counts[pattern] === 0) continue
    objective += counts[pattern]! * readPattern(patterns, logs, pattern, chances)
    addPattern(patterns, pattern, counts[pattern]!, chances, expected)
  }
  return { expected, objective }
}

/** As if each image were in each class by its share of the votes, so that classes start with their labels' names. */
export function startFromVotes(model: JointModel): Float64Array {
  const { patterns, classes } = model
  const expected = model.pseudoCounts.slice()
  const [votes, chances] = [new Float64Array(patterns.buckets), new Float64Array(classes.length)]
  patterns.tally.counts.forEach((images, pattern) => {
    votes.fill(0)
    forEachLabel(patterns, pattern, (_, label, times) => (votes[label]! += times))
    const cast = classes.reduce((sum, bucket) => sum + votes[bucket]!, 0)
    classes.forEach((bucket, own) => (chances[own] = cast > 0 ? votes[bucket]! / cast : 0))
    addPattern(patterns, pattern, images, chances, expected)
  })
  return normalise(model, expected)
}
