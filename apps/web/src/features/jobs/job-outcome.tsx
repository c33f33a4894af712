import { useQueryClient } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { found, type Operation } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { JobStatusFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { Failure, Notice } from '../../ui/notice.tsx'
import { JobProgress } from './job-progress.tsx'
import { isActive } from './use-job.ts'

graphql(`
  fragment JobStatus on Job {
    id
    state
    stage
    progress
    error {
      message
    }
  }
`)

interface Props<Job> {
  id: string
  operation: Operation<{ job?: Job | null }, { id: string }>
  /** What to say if it was cancelled. */
  cancelled: string
  children: (job: Job) => ReactNode
}

/** A job's progress, and then its error or what `children` makes of its result. */
export function JobOutcome<Job extends JobStatusFragment>({
  id,
  operation,
  cancelled,
  children,
}: Props<Job>): ReactNode {
  const client = useQueryClient()
  const { data: job, error } = useApiQuery(operation, { id }, ({ job }) => found(job, 'job'), {
    pollWhile: ({ job }) => job != null && isActive(job),
  })
  // However it ends, it may have done part of its work.
  const ended = job !== undefined && !isActive(job)
  useEffect(() => {
    if (ended) void client.invalidateQueries()
  }, [client, id, ended])

  if (!job) return <Failure error={error} />
  if (!ended) return <JobProgress job={job} />
  if (job.error) return <Notice tone="error">{job.error.message}</Notice>
  return job.state === 'SUCCEEDED' ? children(job) : <Notice tone="caution">{cancelled}</Notice>
}
