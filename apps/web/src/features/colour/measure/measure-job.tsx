import { useQueryClient } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { count, counted } from '../../../ui/format.ts'
import { Failure, Notice } from '../../../ui/notice.tsx'
import { JobProgress } from '../../jobs/job-progress.tsx'
import { isActive } from '../../jobs/use-job.ts'

const jobQuery = graphql(`
  query SkinJob($id: ID!) {
    job(id: $id) {
      id
      state
      stage
      progress
      error {
        message
      }
      skinSummary {
        set
        warnings
        tally {
          photos
          measured
        }
      }
    }
  }
`)

export function MeasureJob({ id }: { id: string }): ReactNode {
  const client = useQueryClient()
  const { data: job, error } = useApiQuery(jobQuery, { id }, ({ job }) => found(job, 'job'), {
    pollWhile: ({ job }) => job != null && isActive(job),
  })
  // However it ends, it may have measured some photos.
  const ended = job !== undefined && !isActive(job)
  useEffect(() => {
    if (ended) void client.invalidateQueries()
  }, [client, id, ended])

  if (!job) return <Failure error={error} />
  if (!ended) return <JobProgress job={job} />
  if (job.error) return <Notice tone="error">{job.error.message}</Notice>
  if (!job.skinSummary) {
    return <Notice tone="caution">Cancelled, so nothing was published. The next run goes on from here.</Notice>
  }
  const { set, warnings, tally } = job.skinSummary
  return (
    <>
      <Notice tone={tally.measured > 0 ? 'success' : 'caution'}>
        Measured {count(tally.measured)} of {counted(tally.photos, 'photo')}.{' '}
        {tally.measured > 0 ? `The colours are in the reading set ${set}.` : 'The reasons are below.'}
      </Notice>
      {warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          {warning}
        </Notice>
      ))}
    </>
  )
}
