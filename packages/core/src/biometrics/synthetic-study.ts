// Runs the intervals on many synthetic matchers whose true rates are known, to see how often they hold them.
import { gapOf } from '../fairness/gap.ts'
import { normalQuantile, normalTail } from '../stats/distributions.ts'
import type { Interval } from '../stats/estimate.ts'
import { DEFAULT_RESAMPLING } from '../stats/resampling.ts'
import { rateDifferences, type ResampledRate } from './differentials.ts'
import { rateInterval } from './rate-interval.ts'
import { figureOf, resampledFigure, type ScoreFigure, supportOfFigure } from './resampled-figures.ts'
import { type GroupScores, independentScores, splitScores } from './split.ts'
import { DEFAULT_SEPARATION, type ScorePlan, syntheticScores } from './synthetic-scores.ts'

/** The true FMR of an unshifted group at the shared threshold, and the FMR of `fnmrAt`. */
const FMR = 0.01
const THRESHOLD = normalQuantile(1 - FMR)
const FNMR = normalTail(DEFAULT_SEPARATION - THRESHOLD)

const FIGURES = {
  fmr: { figure: { name: 'errorRate', kind: 'nonMated', threshold: THRESHOLD }, truth: FMR },
  fnmr: { figure: { name: 'errorRate', kind: 'mated', threshold: THRESHOLD }, truth: FNMR },
  eer: { figure: { name: 'eer' }, truth: normalTail(DEFAULT_SEPARATION / 2) },
  fnmrAt: { figure: { name: 'fnmrAt', fmr: FMR }, truth: FNMR },
} satisfies Record<string, { figure: ScoreFigure; truth: number }>

export interface StudyShares {
  /** The first group's interval holds its true value. */
  covered: number
  /** The same, if its comparisons are taken to be independent. */
  coveredWithoutSubjects: number
  /** The gap's interval leaves out 0. */
  found: number
}

/** Shares of the matchers with seeds from 1 to `runs`. The plan must not shift its first group. */
export function syntheticStudy(
  plan: Pick<ScorePlan, 'groups' | 'captures'>,
  runs: number,
  resamples: number,
): Record<keyof typeof FIGURES, StudyShares> {
  const outcomes = Array.from({ length: runs }, (_, run) => {
    const groups = splitScores(syntheticScores({ ...plan, seed: run + 1 }))
    const resampling = { ...DEFAULT_RESAMPLING, resamples, seed: run }
    return Object.values(FIGURES).map(({ figure, truth }) => {
      const resample = (group: GroupScores): ResampledRate => ({
        rate: figureOf(group, figure),
        resampled: resampledFigure(group, figure, resampling),
        support: supportOfFigure(group, figure),
      })
      const covers = ({ rate, resampled, support }: ResampledRate): boolean => {
        const { low, high } = rateInterval(rate, resampled, support, resampling.level) as Interval
        return low <= truth && truth <= high
      }
      const rates = groups.map(resample)
      return {
        covered: covers(rates[0]!),
        coveredWithoutSubjects: covers(resample(independentScores(groups[0]!.similarities))),
        found: gapOf(rateDifferences(rates, resampling).differences).low > 0,
      }
    })
  })
  const sharesOf = (at: number): StudyShares => {
    const share = (key: keyof StudyShares): number => outcomes.filter((own) => own[at]![key]).length / runs
    return { covered: share('covered'), coveredWithoutSubjects: share('coveredWithoutSubjects'), found: share('found') }
  }
  return { fmr: sharesOf(0), fnmr: sharesOf(1), eer: sharesOf(2), fnmrAt: sharesOf(3) }
}
