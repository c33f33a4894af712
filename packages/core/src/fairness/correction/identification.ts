// Where the data cannot identify the model. Each reason says what to collect.
import { MIN_GROUP_SIZE } from '../../agreement/coverage.ts'
import { type Curvature, pseudoCountShare } from './information.ts'
import type { JointModel } from './joint-model.ts'
import { forEachLabel, imagesPerSubject, labelRow, type Patterns, subjectsBy } from './patterns.ts'

const MIN_RATINGS = 3
const MIN_SUBJECTS_RATED = 50
/** A bucket is a class of the model if the ratings of this many subjects agree on it. */
const MIN_SUBJECTS_AGREED = MIN_GROUP_SIZE / 2
const COPY_AGREEMENT = 0.99
/** A witness tells something if the chance of one of its labels differs by this much between two classes. */
const MIN_CONTRAST = 0.2
const MAX_PSEUDO_COUNT_SHARE = 0.5
/** The information matrix takes the cube of this in time. */
export const MAX_PARAMETERS = 2000

export const REASONS = {
  fewRatings: (subjects: number): string =>
    `The correction needs ${MIN_SUBJECTS_RATED} subjects with an image that has ${MIN_RATINGS} independent ratings, ` +
    `and there are ${subjects}. Two sources cannot show which of them errs. Add a source, or have more images rated.`,
  copy:
    `Two of the sources or raters agree on at least ${100 * COPY_AGREEMENT}% of the images that they share, so one ` +
    'may be a copy of the other. Leave one out, or replace it with labels that were made independently.',
  oneClass:
    `Fewer than two buckets have ${MIN_SUBJECTS_AGREED} subjects on whom the ratings agree. ` +
    'Collect images of the other buckets, or use a coarser grouping.',
  tooLarge: 'The model would have too many parameters. Use a coarser grouping, fewer sources or fewer crossings.',
  noConvergence: 'The fit did not converge. Collect more ratings of each image, or use a coarser grouping.',
  uninformative:
    `A source or rater says almost nothing about the bucket, and too few images have ${MIN_RATINGS} ratings without ` +
    'it. Replace it with another independent source.',
  collapsed:
    'The fit left a bucket almost empty. Collect more images of the smallest bucket, or use a coarser grouping.',
  swapped:
    'The classes that the fit found do not match the buckets, so the ratings do not tell some buckets apart. ' +
    'Collect more ratings of each image, or use a coarser grouping.',
  singular:
    'Quite different error rates explain these ratings equally well. ' +
    'Collect more images with three or more independent ratings, or use a coarser grouping.',
  noClass: `The ratings agree on this bucket for fewer than ${MIN_SUBJECTS_AGREED} subjects.`,
  noTrials: 'The fit leaves this group no image that the figure could be computed from.',
  oneGroup: 'A gap needs two groups that can be corrected.',
}

function subjectsRated(patterns: Patterns, counts: (matrix: number) => boolean): number {
  return subjectsBy(patterns, 1, (pattern) => {
    let ratings = 0
    forEachLabel(patterns, pattern, (matrix, _, times) => (ratings += counts(matrix) ? times : 0))
    return ratings >= MIN_RATINGS ? 0 : -1
  })[0]!
}

/** The buckets that have two ratings or more, and more than any other bucket, for enough subjects. */
export function agreedBuckets(patterns: Patterns): number[] {
  const votes = new Int32Array(patterns.buckets)
  const subjects = subjectsBy(patterns, patterns.buckets, (pattern) => {
    votes.fill(0)
    forEachLabel(patterns, pattern, (_, label, times) => (votes[label]! += times))
    const most = votes.reduce((a, b) => Math.max(a, b))
    return most >= 2 && votes.indexOf(most) === votes.lastIndexOf(most) ? votes.indexOf(most) : -1
  })
  return [...subjects.keys()].filter((bucket) => subjects[bucket]! >= MIN_SUBJECTS_AGREED)
}

/** Compares two matrices by the counts of their labels, so that a copied panel of unnamed raters is found too. */
function hasCopy(patterns: Patterns): boolean {
  const { matrices } = patterns
  const [shared, same] = [new Float64Array(matrices ** 2), new Float64Array(matrices ** 2)]
  const said = new Array<string>(matrices).fill('')
  patterns.tally.counts.forEach((images, pattern) => {
    const present: number[] = []
    forEachLabel(patterns, pattern, (matrix, label, times) => {
      if (matrix !== present.at(-1)) said[present[present.push(matrix) - 1]!] = ''
      said[matrix] += `${label}x${times},`
    })
    for (let at = 1; at < present.length; at++) {
      for (let other = 0; other < at; other++) {
        const pair = present[at]! * matrices + present[other]!
        shared[pair]! += images
        if (said[present[at]!] === said[present[other]!]) same[pair]! += images
      }
    }
  })
  const enough = MIN_SUBJECTS_RATED * imagesPerSubject(patterns)
  return shared.some((images, pair) => images >= enough && same[pair]! >= COPY_AGREEMENT * images)
}

export function reasonBeforeFit(patterns: Patterns, classes: number[]): string | null {
  const rated = subjectsRated(patterns, () => true)
  if (rated < MIN_SUBJECTS_RATED) return REASONS.fewRatings(rated)
  if (classes.length < 2) return REASONS.oneClass
  if (patterns.rowCount * classes.length > MAX_PARAMETERS) return REASONS.tooLarge
  return hasCopy(patterns) ? REASONS.copy : null
}

function tellsSomething({ patterns: { buckets }, classes }: JointModel, fit: Float64Array, matrix: number): boolean {
  return Array.from({ length: buckets }, (_, label) => labelRow(buckets, matrix, label) * classes.length)
    .map((first) => fit.subarray(first, first + classes.length))
    .some((chances) => Math.max(...chances) - Math.min(...chances) >= MIN_CONTRAST)
}

/** Over all the ratings, each class gets its own label at a higher rate than any other class gets that label. */
function keepsNames({ patterns: { buckets, matrices }, classes }: JointModel, expected: Float64Array): boolean {
  const rates = classes.map((_, own) => {
    const given = new Float64Array(buckets)
    for (let row = 0; row < matrices * buckets; row++)
      given[row % buckets]! += expected[(1 + row) * classes.length + own]!
    const total = given.reduce((sum, count) => sum + count)
    return given.map((count) => count / total)
  })
  return classes.every((bucket, own) => rates.every((rate, at) => at === own || rate[bucket]! < rates[own]![bucket]!))
}

export function reasonAfterFit(model: JointModel, fit: Float64Array, curvature: Curvature): string | null {
  const { patterns, classes } = model
  const telling = Array.from({ length: patterns.matrices }, (_, matrix) => tellsSomething(model, fit, matrix))
  if (subjectsRated(patterns, (matrix) => telling[matrix]!) < MIN_SUBJECTS_RATED) return REASONS.uninformative
  if (classes.some((_, own) => fit[own]! * patterns.tally.subjectCount < MIN_SUBJECTS_AGREED)) return REASONS.collapsed
  if (!keepsNames(model, curvature.expected)) return REASONS.swapped
  // The pseudo-counts give even a flat likelihood one maximum. There, they are what decides the classes' shares.
  const flat = classes.some((_, own) => pseudoCountShare(model, curvature, own) > MAX_PSEUDO_COUNT_SHARE)
  return flat ? REASONS.singular : null
}
