import { drawnErrorGaps, errorGapP, errorTable, errorTippingPoint, groupErrors, resampledRates } from '@tonemark/core'

export const SCORE_SENSITIVITY_TASKS = {
  drawnErrorGaps,
  errorGapP,
  errorTable,
  errorTippingPoint,
  groupErrors,
  resampledRates,
}
