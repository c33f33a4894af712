import { auditIntervals, changeIntervals, groupValues, permutationP } from '@tonemark/core'

export const AUDIT_TASKS = { auditIntervals, changeIntervals, groupValues, permutationP }
