'use client'
import { Anchor, Progress, Text } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import type { JobState } from '../../generated/graphql.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { count, date } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { ExperimentPage } from './experiment-page.tsx'
import { designOf, experimentPath, useExperiments, type ListedExperiment } from './experiment.ts'
import { NoTrainer } from '../trainer/no-trainer.tsx'

const STATES: Partial<Record<JobState, string>> = {
  QUEUED: 'Waiting',
  RUNNING: 'Training',
  CANCELLED: 'Cancelled',
  FAILED: 'Failed',
}

const stateOf = ({ finishedRuns, runCount, job }: ListedExperiment): string =>
  finishedRuns === runCount ? 'Finished' : ((job && STATES[job.state]) ?? 'Unfinished')

function ExperimentTable({ experiments }: { experiments: ListedExperiment[] }): ReactNode {
  const { slug } = useDataset()
  return (
    <DataTable
      label="Experiments"
      rows={experiments}
      rowId={({ name }) => name}
      columns={[
        {
          header: 'Experiment',
          cell: ({ name }) => (
            <Anchor component={Link} href={experimentPath(slug, name)} size="sm" fw={550} underline="hover">
              {name}
            </Anchor>
          ),
        },
        { header: 'State', cell: stateOf },
        {
          header: 'Runs',
          cell: ({ finishedRuns, runCount }) => (
            <>
              <Text size="sm" miw={90}>
                {count(finishedRuns)} of {count(runCount)}
              </Text>
              <Progress size="sm" aria-hidden value={(100 * finishedRuns) / runCount} />
            </>
          ),
        },
        { header: 'Labels', cell: (experiment) => designOf(experiment).source },
        { header: 'Groups', cell: ({ groups }) => groups.map(({ name }) => name).join(', ') },
        { header: 'Model', cell: ({ training: { model, mode } }) => (mode === 'HEAD' ? `${model}, fast` : model) },
        { header: 'Drawn', end: true, cell: ({ recordedAt }) => date(recordedAt) },
      ]}
    />
  )
}

function ExperimentList(): ReactNode {
  const { slug, permissions } = useDataset()
  const curates = permissions.includes('CURATE')
  const query = useExperiments()
  return (
    <Page
      title="Experiments"
      description="Does a lesion classifier do better when it is trained for one skin-tone group, and what is lost when two groups are merged?"
      actions={curates && <LinkButton href={datasetPath(slug, 'experiments/new')}>New experiment</LinkButton>}
    >
      {curates && <NoTrainer>You can still draw an experiment, and export it to train elsewhere.</NoTrainer>}
      <Loaded query={query} height={200}>
        {(experiments) =>
          experiments.length > 0 ? (
            <ExperimentTable experiments={experiments} />
          ) : (
            <Empty title="No experiments yet">
              An experiment trains a model on each group, on all of them and on merged groups, and tests each model on
              every group. {!curates && 'A curator of this dataset can start one.'}
            </Empty>
          )
        }
      </Loaded>
    </Page>
  )
}

/** The list, or the one that the URL's `name` names. */
export function ExperimentsPage(): ReactNode {
  const { name } = useUrlState()
  return name ? <ExperimentPage key={name} name={name} /> : <ExperimentList />
}
