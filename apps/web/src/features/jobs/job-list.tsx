import { Button, Group } from '@mantine/core'
import { useQueryClient } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiMutation } from '../../api/use-api-mutation.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { DialogButton, quiet } from '../../ui/dialog-button.tsx'
import { dateTime, word } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Failure } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'
import { Pager, usePaging } from '../../ui/pager.tsx'
import { useDataset } from '../shell/dataset.ts'
import { JobFailure } from './job-failure.tsx'
import { JobProgress } from './job-progress.tsx'
import { isActive, retryMutation, useJob } from './use-job.ts'

const jobsQuery = graphql(`
  query Jobs($dataset: String!, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      jobs(first: $first, after: $after) {
        totalCount
        nodes {
          id
          title
          state
          stage
          progress
          createdAt
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`)

function Cause({ id }: { id: string }): ReactNode {
  return <Loaded query={useJob(id)}>{({ error }) => error && <JobFailure error={error} />}</Loaded>
}

export function JobList(): ReactNode {
  const client = useQueryClient()
  const paging = usePaging(5)
  const query = useApiQuery(
    jobsQuery,
    { dataset: useDataset().slug, ...paging.page },
    ({ dataset }) => found(dataset).jobs,
    {
      keepPrevious: true,
      pollWhile: ({ dataset }) => dataset?.jobs.nodes.some(isActive) ?? false,
    },
  )
  const retry = useApiMutation(retryMutation)
  const active = query.data?.nodes.filter(isActive).length ?? 0
  // A job that ends may have changed the rest of the page.
  useEffect(() => (active > 0 ? () => void client.invalidateQueries() : undefined), [active, client])

  return (
    <Section title="Jobs">
      <Failure error={retry.error} />
      <Loaded query={query}>
        {(jobs) => (
          <>
            <DataTable
              label="Jobs"
              empty="No job has run yet."
              rows={jobs.nodes}
              rowId={({ id }) => id}
              columns={[
                { header: 'Job', cell: ({ title }) => title },
                { header: 'Started', cell: ({ createdAt }) => dateTime(createdAt) },
                { header: 'State', cell: (job) => (isActive(job) ? <JobProgress job={job} /> : word(job.state)) },
                {
                  header: 'Actions',
                  untitled: true,
                  end: true,
                  cell: ({ id, title, state }) => (
                    <Group gap={2} justify="flex-end" wrap="nowrap">
                      {state === 'FAILED' && (
                        <DialogButton {...quiet} label="Why" title={`Why “${title}” failed`} width="xl">
                          {() => <Cause id={id} />}
                        </DialogButton>
                      )}
                      {(state === 'FAILED' || state === 'CANCELLED') && (
                        <Button {...quiet} aria-label={`Retry “${title}”`} onClick={() => retry.mutate({ id })}>
                          Retry
                        </Button>
                      )}
                    </Group>
                  ),
                },
              ]}
            />
            <Pager paging={paging} connection={jobs} />
          </>
        )}
      </Loaded>
    </Section>
  )
}
