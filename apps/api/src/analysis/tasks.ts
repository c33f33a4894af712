import {
  bootstrapSelection,
  estimateFigures,
  estimateReliability,
  explainResponse,
  fitEachVersion,
  largestSizes,
  mostDisputed,
  pairTable,
  planSplits,
  voteTable,
} from '@tonemark/core'
import { AUDIT_TASKS } from '../audits/tasks.ts'
import { FITS } from '../consensus/fits.ts'
import { IRIS_TASKS } from '../iris/tasks.ts'
import { SCORE_TASKS } from '../scores/analysis/tasks.ts'
import { sortComparisons } from '../scores/import/sort-comparisons.ts'
import { tidyComparisons } from '../scores/import/tidy-comparisons.ts'
import { SCORE_SENSITIVITY_TASKS } from '../scores/sensitivity/tasks.ts'
import { measurePhoto } from '../skin/measure-photo.ts'
import { VALIDITY_TASKS } from '../validity/tasks.ts'
import { VEIN_TASKS } from '../veins/tasks.ts'

/** The functions that may run in a worker thread. Their arguments and results must be plain data. */
const TASKS = {
  bootstrapSelection,
  estimateFigures,
  estimateReliability,
  explainResponse,
  fitEachVersion,
  largestSizes,
  measurePhoto,
  mostDisputed,
  pairTable,
  planSplits,
  sortComparisons,
  tidyComparisons,
  voteTable,
  ...AUDIT_TASKS,
  ...FITS,
  ...IRIS_TASKS,
  ...SCORE_TASKS,
  ...SCORE_SENSITIVITY_TASKS,
  ...VALIDITY_TASKS,
  ...VEIN_TASKS,
}

export type TaskName = keyof typeof TASKS
export type TaskArguments<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>
export type TaskResult<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>

export interface Task<Name extends TaskName> {
  name: Name
  args: TaskArguments<Name>
}

/** The entry of each worker thread, which calls a module's default export. */
export default function runTask<Name extends TaskName>({ name, args }: Task<Name>): TaskResult<Name> {
  return Reflect.apply(TASKS[name], undefined, args) as TaskResult<Name>
}
