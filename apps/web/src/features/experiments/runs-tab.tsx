import { Anchor, Stack, Text } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { percent } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { following, isTraining } from './experiment.ts'

const runsQuery = graphql(`
  query ExperimentRuns($dataset: String!, $name: String!) {
    dataset(slug: $dataset) {
      experiment(name: $name) {
        job {
          state
        }
        runs {
          seed
          arm
          predictions
          batchSize
          learningRate
          epoch
          validationAccuracy
          software
        }
      }
    }
  }
`)

export function RunsTab({ name }: { name: string }): ReactNode {
  const { slug } = useDataset()
  const query = useApiQuery(
    runsQuery,
    { dataset: slug, name },
    ({ dataset }) => found(dataset?.experiment, 'experiment').runs,
    { ...following, pollWhile: ({ dataset }) => isTraining(dataset?.experiment) },
  )
  const software = [...new Set(query.data?.flatMap((run) => run.software ?? []))]
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed" maw={760}>
        Each finished run is a prediction set, which opens in an audit. Validation accuracy chose its settings; those of
        an imported run are not known. {software.length > 0 && `Trained with ${software.join('; ')}.`}
      </Text>
      <Loaded query={query} height={320}>
        {(runs) => (
          <DataTable
            label="Runs"
            maxHeight={640}
            rows={runs}
            columns={[
              { header: 'Seed', cell: ({ seed }) => seed },
              { header: 'Arm', cell: ({ arm }) => arm },
              {
                header: 'Predictions',
                cell: ({ predictions }) =>
                  predictions ? (
                    <Anchor
                      component={Link}
                      prefetch={false}
                      href={datasetPath(slug, 'audit', { predictions })}
                      size="sm"
                      style={{ whiteSpace: 'nowrap' }}
                    >
                      {predictions}
                    </Anchor>
                  ) : (
                    'Not yet'
                  ),
              },
              { header: 'Batch size', end: true, cell: ({ batchSize }) => batchSize },
              { header: 'Learning rate', end: true, cell: ({ learningRate }) => learningRate },
              { header: 'Epoch', end: true, cell: ({ epoch }) => epoch },
              {
                header: 'Validation accuracy',
                end: true,
                cell: ({ validationAccuracy }) => validationAccuracy != null && percent(validationAccuracy),
              },
            ]}
          />
        )}
      </Loaded>
    </Stack>
  )
}
