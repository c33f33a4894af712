import {
  auditIntervals,
  changeIntervals,
  correctRates,
  drawnGaps,
  groupValues,
  influence,
  permutationP,
  tippingPoint,
} from '@tonemark/core'

export const AUDIT_TASKS = {
  auditIntervals,
  changeIntervals,
  correctRates,
  drawnGaps,
  groupValues,
  influence,
  permutationP,
  tippingPoint,
}
