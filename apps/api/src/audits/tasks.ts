import {
  auditIntervals,
  blindInfluence,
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
  blindInfluence,
  changeIntervals,
  correctRates,
  drawnGaps,
  groupValues,
  influence,
  permutationP,
  tippingPoint,
}
