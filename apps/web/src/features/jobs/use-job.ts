import { useQueryClient } from '@tanstack/react-query'
import { useEffect } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { JobFragment, JobState } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'

graphql(`
  fragment Job on Job {
    id
    title
    dataset
    state
    stage
    progress
    createdAt
    error {
      code
      message
      faultCount
      faults {
        file
        row
        task
        column
        value
        message
      }
    }
    importSummary {
      dryRun
      rows
      keysMatched
      keysCreated
      valuesAdded
      valuesReplaced
      valuesUnchanged
      changed
      sources
      panel {
        name
        ratings
        abstentions
        raters
        skips
        leftOut {
          description
          count
        }
      }
      predictions {
        name
        count
        positives
        classCount
        leftOut
      }
      readings {
        name
        count
      }
      scores {
        name
        mated
        nonMated
        samples
        selfComparisons
        failed
        repeatsDropped
        matedRule
      }
      warnings
    }
  }
`)
const jobQuery = graphql(`
  query Job($id: ID!) {
    job(id: $id) {
      ...Job
    }
  }
`)
export const retryMutation = graphql(`
  mutation RetryJob($id: ID!) {
    retryJob(id: $id) {
      id
    }
  }
`)

export const isActive = ({ state }: { state: JobState }): boolean => state === 'QUEUED' || state === 'RUNNING'

/** Follows a job to its end, and then reloads what it may have changed. */
export function useJob(id: string | undefined): ApiQuery<JobFragment> {
  const client = useQueryClient()
  const query = useApiQuery(jobQuery, { id: id ?? '' }, ({ job }) => found(job, 'job'), {
    enabled: id !== undefined,
    pollWhile: ({ job }) => job != null && isActive(job),
  })
  const succeeded = query.data?.state === 'SUCCEEDED'
  useEffect(() => {
    if (succeeded) void client.invalidateQueries()
  }, [client, id, succeeded])
  return query
}
