import {
  fmrMatrixIntervals,
  independentScores,
  linkedSubjects,
  matchesBetween,
  probeRanks,
  rankInterval,
  rateDifferences,
  resampledDPrime,
  resampledFigure,
  splitScores,
  spreadOf,
} from '@tonemark/core'

export const SCORE_TASKS = {
  fmrMatrixIntervals,
  independentScores,
  linkedSubjects,
  matchesBetween,
  probeRanks,
  rankInterval,
  rateDifferences,
  resampledDPrime,
  resampledFigure,
  splitScores,
  spreadOf,
}
