/** Apart from the job, so that telling a job's kind does not load every section of a report. */
export const SAVE_REPORT = 'save-report'
