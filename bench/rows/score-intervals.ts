// How often the intervals of a synthetic matcher's rates hold the truth, and how often they find a gap among three groups.
import type { SyntheticGroup } from '../../packages/core/src/biometrics/synthetic-scores.ts'
import { syntheticStudy } from '../../packages/core/src/biometrics/synthetic-study.ts'
import type { Finding } from '../benchmark.ts'

const RUNS = 300
const RESAMPLES = 200
const CAPTURES = 4
/** 5% and two standard errors of so many runs. */
const MOST_MISSES = 0.075
const LEAST_POWER = 0.8

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

const study = (subjects: number, shifts: Partial<SyntheticGroup> = {}): ReturnType<typeof syntheticStudy> =>
  syntheticStudy({ groups: [{ subjects }, { subjects }, { subjects, ...shifts }], captures: CAPTURES }, RUNS, RESAMPLES)

export default async function* scoreIntervals(): AsyncIterable<Finding> {
  for (const subjects of [15, 60]) {
    for (const [figure, { covered, coveredWithoutSubjects, found }] of Object.entries(study(subjects))) {
      yield {
        what: `${subjects} subjects a group, fair matcher: ${figure}`,
        measured: `covered in ${percent(covered)} (${percent(coveredWithoutSubjects)} by comparison), a gap in ${percent(found)}`,
        budget: { limit: `wrong in at most ${percent(MOST_MISSES)}`, met: Math.max(1 - covered, found) <= MOST_MISSES },
      }
    }
  }
  const { fmr, fnmr } = study(60, { matedShift: -0.7, nonMatedShift: 0.7 })
  for (const [figure, { found }] of Object.entries({ fmr, fnmr })) {
    const budget = { limit: `at least ${percent(LEAST_POWER)}`, met: found >= LEAST_POWER }
    yield {
      what: `60 subjects a group, one shifted by 0.7 SD: ${figure}`,
      measured: `a gap in ${percent(found)}`,
      budget,
    }
  }
}
