import { Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { isActive } from '../../jobs/use-job.ts'
import { useDataset } from '../../shell/dataset.ts'
import { MatchForm } from './match-form.tsx'
import { MatchJob } from './match-job.tsx'

const jobsQuery = graphql(`
  query VeinJobs($dataset: String!) {
    dataset(slug: $dataset) {
      jobs(first: 200) {
        nodes {
          id
          kind
          title
          state
          createdAt
        }
      }
    }
  }
`)

export function MatchTab({ catalogue }: { catalogue: Catalogue }): ReactNode {
  // A match may take hours, so the page finds it again, whoever started it and however.
  const query = useApiQuery(
    jobsQuery,
    { dataset: useDataset().slug },
    ({ dataset }) =>
      found(dataset)
        .jobs.nodes.filter(({ kind }) => kind === 'match-veins')
        .filter((job, at) => at === 0 || isActive(job)),
    { alwaysFresh: true },
  )
  return (
    <Stack gap="md">
      <MatchForm catalogue={catalogue} />
      <Loaded query={query} height={80}>
        {(jobs) => (
          <Stack gap="md">
            {jobs.map((job) => (
              <MatchJob key={job.id} job={job} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Stack>
  )
}
