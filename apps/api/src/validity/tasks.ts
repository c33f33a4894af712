import { estimateValidity, labelTests } from '@tonemark/core'

export const VALIDITY_TASKS = { estimateValidity, labelTests }
