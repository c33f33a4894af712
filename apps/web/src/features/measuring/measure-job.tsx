import type { ReactNode } from 'react'
import { graphql } from '../../generated/index.ts'
import { count, counted } from '../../ui/format.ts'
import { Notice } from '../../ui/notice.tsx'
import { JobOutcome } from '../jobs/job-outcome.tsx'

const jobQuery = graphql(`
  query MeasureJob($id: ID!) {
    job(id: $id) {
      ...JobStatus
      skinSummary {
        set
        warnings
        tally {
          photos
          measured
        }
      }
      irisSummary {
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

/** A job that measures skin or irises. */
export function MeasureJob({ id }: { id: string }): ReactNode {
  return (
    <JobOutcome
      id={id}
      operation={jobQuery}
      cancelled="Cancelled, so nothing was published. The next run goes on from here."
    >
      {({ skinSummary, irisSummary }) => {
        const summary = skinSummary ?? irisSummary
        if (!summary) return null
        const { set, warnings, tally } = summary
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
      }}
    </JobOutcome>
  )
}
