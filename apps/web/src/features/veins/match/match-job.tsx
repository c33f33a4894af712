import { Anchor, Button, Group } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { JobFragment, VeinJobQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { count, counted, dateTime } from '../../../ui/format.ts'
import { LinkButton } from '../../../ui/link-button.tsx'
import { Failure, Notice } from '../../../ui/notice.tsx'
import { Card } from '../../../ui/page.tsx'
import { JobOutcome } from '../../jobs/job-outcome.tsx'
import { retryMutation } from '../../jobs/use-job.ts'
import { Cautions } from '../../results/cautions.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { MATCHER_TITLES } from '../matchers.ts'

const jobQuery = graphql(`
  query VeinJob($id: ID!) {
    job(id: $id) {
      ...JobStatus
      veinSummary {
        captures
        warnings
        sets {
          name
          matcher
          failuresToAcquire
          changed
          warnings
        }
      }
    }
  }
`)

type VeinSummary = NonNullable<NonNullable<VeinJobQuery['job']>['veinSummary']>

function Summary({ captures, sets, warnings }: VeinSummary): ReactNode {
  const { slug } = useDataset()
  const linkTo = (page: string, choices: Record<string, string>, text: string): ReactNode => (
    <Anchor component={Link} href={datasetPath(slug, page, choices)} size="sm">
      {text}
    </Anchor>
  )
  const ofSets = sets.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`))
  return (
    <>
      <Notice tone="success">Matched {counted(captures, 'capture')}.</Notice>
      <DataTable
        label="Score sets of the match"
        rows={sets}
        columns={[
          { header: 'Score set', cell: ({ name }) => linkTo('scores', { scores: name }, name) },
          { header: 'Matcher', cell: ({ matcher }) => MATCHER_TITLES[matcher] },
          { header: 'Scores', cell: ({ changed }) => (changed ? 'Stored' : 'Held already') },
          {
            header: 'Failures to acquire',
            end: true,
            cell: ({ matcher, failuresToAcquire: failed }) =>
              failed === 0
                ? count(failed)
                : linkTo('veins', { tab: 'captures', matcher, state: 'FAILED' }, counted(failed, 'capture')),
          },
        ]}
      />
      <Cautions cautions={[...warnings, ...ofSets].map((message) => ({ message }))} />
      <Group>
        <LinkButton
          variant="default"
          href={datasetPath(slug, 'veins', { tab: 'compare', sets: JSON.stringify(sets.map(({ name }) => name)) })}
        >
          See the results
        </LinkButton>
      </Group>
    </>
  )
}

export function MatchJob({ job }: { job: Pick<JobFragment, 'id' | 'title' | 'state' | 'createdAt'> }): ReactNode {
  const { id, title, state, createdAt } = job
  const resume = useApiMutation(retryMutation)
  return (
    <Card level={2} title={title} description={`Started ${dateTime(createdAt)}`}>
      <JobOutcome
        id={id}
        operation={jobQuery}
        cancelled="Cancelled. The finished sets, templates and comparisons are kept, and Resume goes on from them."
      >
        {({ veinSummary }) => veinSummary && <Summary {...veinSummary} />}
      </JobOutcome>
      {(state === 'CANCELLED' || state === 'FAILED') && (
        <Group>
          <Button variant="default" loading={resume.isPending} onClick={() => resume.mutate({ id })}>
            Resume
          </Button>
        </Group>
      )}
      <Failure error={resume.error} />
    </Card>
  )
}
