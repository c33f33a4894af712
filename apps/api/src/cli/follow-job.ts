import { setTimeout } from 'node:timers/promises'
import type { JobState } from '../generated/prisma/enums.ts'
import type { ImportSummary } from '../imports/import-summary.ts'
import { type ErrorCode, Refusal, type RefusalDetails } from '../platform/errors.ts'
import type { Client } from './client.ts'

export interface JobStatus {
  dataset: string
  state: JobState
  stage: string | null
  progress: number | null
  error: ({ code: ErrorCode; message: string } & RefusalDetails) | null
  importSummary: ImportSummary | null
}

const JOB = `query ($id: ID!) { job(id: $id) {
  dataset state stage progress
  error { code message faultCount faults { file row task column value message } }
  importSummary {
    dryRun rows keysMatched keysCreated valuesAdded valuesReplaced valuesUnchanged changed sources warnings
    panel { name ratings abstentions raters skips leftOut { reason count description } }
    predictions { name count positives classCount leftOut }
    readings { name count }
    scores { name mated nonMated samples selfComparisons failed repeated repeatsDropped matedRule }
  }
} }`

/** Waits for a job to succeed, and throws its error if it does not. Ctrl-C cancels it. */
export async function followJob(client: Client, id: string, onProgress?: (line: string) => void): Promise<JobStatus> {
  let interrupted = false
  const interrupt = (): void => void (interrupted = true)
  process.once('SIGINT', interrupt)
  try {
    for (let pause = 20; ; pause = Math.min(pause * 1.5, 400)) {
      if (interrupted) await client.query('mutation ($id: ID!) { cancelJob(id: $id) { id } }', { id })
      const { job } = await client.query<{ job: JobStatus | null }>(JOB, { id })
      if (!job) throw new Refusal('NOT_FOUND', 'The dataset was deleted meanwhile.')
      if (job.state === 'SUCCEEDED') return job
      if (job.state === 'CANCELLED') throw new Refusal('CONFLICT', 'Cancelled.')
      if (job.error) throw new Refusal(job.error.code, job.error.message, job.error)
      if (job.stage) onProgress?.(job.progress === null ? job.stage : `${job.stage} ${Math.floor(job.progress * 100)}%`)
      await setTimeout(pause)
    }
  } finally {
    process.off('SIGINT', interrupt)
  }
}
