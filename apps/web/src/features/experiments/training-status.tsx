import { Button, Group, Paper, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../api/use-api-mutation.ts'
import { graphql } from '../../generated/index.ts'
import { DialogButton } from '../../ui/dialog-button.tsx'
import { count, counted } from '../../ui/format.ts'
import { Failure, Notice } from '../../ui/notice.tsx'
import { JobProgress } from '../jobs/job-progress.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { isTraining, type Experiment } from './experiment.ts'
import { ImportRunsForm } from './import-runs-form.tsx'
import { NoTrainer } from '../trainer/no-trainer.tsx'
import { useTrainer } from '../trainer/trainer.ts'

const resumeMutation = graphql(`
  mutation ResumeExperiment($dataset: String!, $name: String!) {
    resumeExperiment(dataset: $dataset, name: $name) {
      id
    }
  }
`)

/** How far an experiment has come, and the ways to get the rest of its runs. */
export function TrainingStatus({ experiment }: { experiment: Experiment }): ReactNode {
  const { slug, permissions } = useDataset()
  const { name, job, finishedRuns, runCount } = experiment
  const trainer = useTrainer().data
  const resume = useApiMutation(resumeMutation)
  const [curates, training] = [permissions.includes('CURATE'), isTraining(experiment)]
  const stopped = curates && !training && finishedRuns < runCount
  return (
    <Paper withBorder p="md">
      <Stack gap="sm">
        <Group justify="space-between" gap="xs">
          <Text fw={600}>
            {count(finishedRuns)} of {counted(runCount, 'run')} finished
          </Text>
          <Group gap="xs">
            {stopped && (
              <Button
                size="xs"
                disabled={!trainer?.available}
                loading={resume.isPending}
                onClick={() => resume.mutate({ dataset: slug, name })}
              >
                {job ? 'Resume' : 'Train here'}
              </Button>
            )}
            <Button
              component="a"
              download
              size="xs"
              variant="default"
              href={datasetPath(slug, 'exports/experiment', { name })}
            >
              Export the manifest
            </Button>
            {curates && (
              <DialogButton size="xs" label="Import predictions" width="lg">
                {() => <ImportRunsForm name={name} />}
              </DialogButton>
            )}
          </Group>
        </Group>
        {job && training && <JobProgress job={job} />}
        {stopped && (
          <>
            {job?.error && <Notice tone="error">{job.error.message}</Notice>}
            {job?.state === 'CANCELLED' && (
              <Notice tone="caution">Cancelled. The finished runs are kept, and Resume trains only the others.</Notice>
            )}
            {!job && (
              <Text size="sm" c="dimmed">
                The manifest comes as a zip with the splits and the photos. Train it on another machine, and import the
                predictions here.
              </Text>
            )}
            <NoTrainer>The manifest can still be exported.</NoTrainer>
            <Failure error={resume.error} />
          </>
        )}
      </Stack>
    </Paper>
  )
}
