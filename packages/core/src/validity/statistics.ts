// The figures of "Reliability and Validity of Image-Based and Self-Reported Skin Phenotype Metrics", sections 4.1-4.3.
import { equalErrorMeasure } from '../biometrics/eer.ts'
import { crossProducts } from '../stats/cross-products.ts'
import { Z_95 } from '../stats/intervals.ts'
import { kendallTau } from '../stats/kendall.ts'
import { leastSquares } from '../stats/least-squares.ts'
import type { WeightedMeasure } from '../stats/measure.ts'
import { type Moments, momentsOf, pearsonR } from '../stats/moments.ts'
import { factorOf } from './label-tests.ts'
import { inPair, type Part, rowsOf, subjectRanges, type ValiditySample, withGroup, withReference } from './sample.ts'

interface Prepared {
  /** The rows on which the figure rests. */
  rows: Int32Array
  measure: WeightedMeasure
  /** Of an error rate: the rows whose subjects bound it when no error is seen. */
  trials?: Int32Array[]
}

interface Definition {
  /** Why it can be undefined. */
  needs: string
  /** Roughly the arithmetic for each row of one resample. */
  steps: number
  /** Whether it visits every row, even as a figure of one part. */
  scansAll?: true
  prepare(sample: ValiditySample, rows: Int32Array, figure: Options): Prepared
}

interface Options extends Part {
  /** For a range: the colours that a subject must have. */
  leastColours?: number
}

const ofMoments = (values: Float64Array, rows: Int32Array, pick: (moments: Moments) => number): Prepared => ({
  rows,
  measure: (weights) => pick(momentsOf(values, rows, weights)),
})

const ofRanges = (pick: (moments: Moments) => number, needs: string): Definition => ({
  needs,
  steps: 3,
  prepare(sample, all, { leastColours = 2 }) {
    const { ranges, rows } = subjectRanges(sample, all, leastColours)
    return ofMoments(ranges, rows, pick)
  },
})

/** Bland and Altman's: the mean of the differences from the reference, and so many standard deviations from it. */
const ofDifferences = (deviations: number, needs: string): Definition => ({
  needs,
  steps: 3,
  prepare: (sample, rows) =>
    ofMoments(
      sample.lightness.map((value, row) => value - sample.reference[row]!),
      withReference(sample, rows),
      ({ mean, standardDeviation }) => (deviations === 0 ? mean : mean + deviations * standardDeviation),
    ),
})

/** The lighter group plays the mated scores: an L* at or above the threshold is taken for it. */
function separation(sample: ValiditySample): ReturnType<typeof equalErrorMeasure> {
  const isLighter = (row: number): boolean => sample.groupOf[row] === sample.pair?.lighter
  return equalErrorMeasure(sample.lightness, isLighter, inPair(sample, rowsOf(sample, {})))
}

const ofSeparation = (field: 'rate' | 'threshold'): Definition => ({
  needs: 'It needs colours in two groups.',
  steps: 8,
  prepare(sample, rows) {
    const measure = separation(sample)
    const sides = Object.values(sample.pair ?? {}).map((group) => rowsOf(sample, { group }))
    return {
      rows: inPair(sample, rows),
      measure: (weights) => measure(weights)?.[field] ?? NaN,
      trials: field === 'rate' ? sides : undefined,
    }
  },
})

const categoryTau = ({ categoryOf, lightness }: ValiditySample, rows: Int32Array): WeightedMeasure =>
  kendallTau(categoryOf, lightness, rows)

/** The darker group is 0 and the lighter 1. */
const groupTau = ({ groupOf, lightness, pair }: ValiditySample, rows: Int32Array): WeightedMeasure =>
  kendallTau(
    groupOf.map((group) => Number(group === pair?.lighter)),
    lightness,
    rows,
  )

const inPairOnly = (measureOf: typeof groupTau, needs: string, steps = 20): Definition => ({
  needs,
  steps,
  prepare(sample, all) {
    const rows = inPair(sample, all)
    return { rows, measure: measureOf(sample, rows) }
  },
})

const ofModel = (factors: ('categoryOf' | 'groupOf')[], groupedOnly: boolean): Definition => ({
  needs: 'It needs values of L* that differ.',
  steps: 30,
  prepare(sample, all) {
    const rows = groupedOnly ? withGroup(sample, all) : all
    const terms = factors.map((name) => factorOf(sample[name]))
    const repeated = (weights: Int32Array): Int32Array => {
      const drawn = new Int32Array(rows.reduce((sum, row) => sum + weights[row]!, 0))
      for (let at = 0, filled = 0; at < rows.length; at++)
        for (let left = weights[rows[at]!]!; left > 0; left--) drawn[filled++] = rows[at]!
      return drawn
    }
    const measure: WeightedMeasure = (weights) => {
      const fit = leastSquares(crossProducts(sample.lightness, terms, repeated(weights)), [...terms.keys()])
      return fit.totalSquares > 0 ? Math.max(0, 1 - fit.residualSquares / fit.totalSquares) : NaN
    }
    return { rows, measure }
  },
})

const TWO_CATEGORIES = 'It needs two categories in use, and values of L* that differ.'
const TWO_PAIRS = 'It needs two colours whose subjects have a reference.'

export const STATISTICS = {
  mean: {
    needs: 'It needs a colour.',
    steps: 3,
    prepare: ({ lightness }, rows) => ofMoments(lightness, rows, ({ mean }) => mean),
  },
  standardDeviation: {
    needs: 'It needs two colours.',
    steps: 3,
    prepare: ({ lightness }, rows) => ofMoments(lightness, rows, ({ standardDeviation }) => standardDeviation),
  },
  meanRange: ofRanges(({ mean }) => mean, 'No subject has enough colours for a range.'),
  rangeDeviation: ofRanges(({ standardDeviation }) => standardDeviation, 'It needs two subjects with a range.'),
  correlation: {
    needs: 'It needs subjects with a reference, and values of L* that differ on both sides.',
    steps: 6,
    prepare(sample, all) {
      const rows = withReference(sample, all)
      return { rows, measure: (weights) => pearsonR(sample.lightness, sample.reference, rows, weights) }
    },
  },
  bias: ofDifferences(0, 'No subject has both a colour and a reference.'),
  lowerLimit: ofDifferences(-Z_95, TWO_PAIRS),
  upperLimit: ofDifferences(Z_95, TWO_PAIRS),
  equalErrorRate: ofSeparation('rate'),
  threshold: ofSeparation('threshold'),
  /** The share of a part that falls on the other group's side of the overall threshold, which each resample finds anew. */
  errorRate: {
    needs: 'It needs members of the two groups that are compared.',
    steps: 10,
    scansAll: true,
    prepare(sample, all) {
      const [rows, overall] = [inPair(sample, all), separation(sample)]
      const measure: WeightedMeasure = (weights) => {
        const threshold = overall(weights)?.threshold
        if (threshold === undefined) return NaN
        let [n, errors] = [0, 0]
        for (const row of rows) {
          const takenForLighter = sample.lightness[row]! >= threshold
          n += weights[row]!
          if (takenForLighter !== (sample.groupOf[row] === sample.pair!.lighter)) errors += weights[row]!
        }
        return errors / n
      }
      return { rows, measure, trials: [rows] }
    },
  },
  tau: { needs: TWO_CATEGORIES, steps: 20, prepare: (sample, rows) => ({ rows, measure: categoryTau(sample, rows) }) },
  pairTau: inPairOnly(categoryTau, TWO_CATEGORIES),
  groupTau: inPairOnly(groupTau, 'It needs two groups, and values of L* that differ.'),
  /** Of sizes: a scale may run from light to dark or the other way, and two groups have no order at all. */
  tauDifference: inPairOnly(
    (sample, rows) => {
      const [ofGroup, ofCategory] = [groupTau(sample, rows), categoryTau(sample, rows)]
      return (weights) => Math.abs(ofGroup(weights)) - Math.abs(ofCategory(weights))
    },
    'It needs both taus.',
    40,
  ),
  rSquared: ofModel(['categoryOf'], false),
  categoryRSquared: ofModel(['categoryOf'], true),
  groupRSquared: ofModel(['groupOf'], true),
  bothRSquared: ofModel(['categoryOf', 'groupOf'], true),
} satisfies Record<string, Definition>

export interface ValidityFigure extends Options {
  statistic: keyof typeof STATISTICS
}

export const definitionOf = ({ statistic }: ValidityFigure): Definition => STATISTICS[statistic]
