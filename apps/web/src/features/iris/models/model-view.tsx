import { Paper, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { Facts } from '../../../ui/facts.tsx'
import { count, dateTime, decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Section } from '../../../ui/page.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { CategoryLabel } from '../../scales/category-label.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { ClassifyForm } from './classify.tsx'
import { Evaluation } from './evaluation.tsx'
import { modelQuery, modelTitle, testOf, type Model } from './model.ts'

function Training({ model }: { model: Model }): ReactNode {
  const { training, colours, scale, space, recordedBy, recordedAt } = model
  return (
    <Section title="What it learnt from">
      <SimpleGrid cols={{ base: 1, md: 2 }} style={{ alignItems: 'start' }}>
        <Paper withBorder p="md">
          <Facts
            facts={[
              ['Labels', `${training.source}, on the scale ${scale}`],
              ['Dataset', `${training.dataset}, at revision ${training.revision}`],
              ['Pixels', `${training.drawnOnly ? 'Drawn regions only' : 'All extracted irises'}, in ${space}`],
              ['Light', training.sclera ? 'Corrected by the sclera' : 'Uncorrected'],
              ['Same range', `${decimal(100 * training.sameRange, 1)} points`],
              ['Test', testOf(model)],
              ['Recorded', `${dateTime(recordedAt)}, by ${recordedBy}`],
            ]}
          />
        </Paper>
        <DataTable
          label="Training photos"
          rows={colours.map((colour, at) => ({ colour, at }))}
          columns={[
            { header: 'Colour', cell: ({ colour }) => <CategoryLabel {...colour} /> },
            { header: 'Photos', end: true, cell: ({ at }) => count(training.photos[at]!) },
            { header: 'Subjects', end: true, cell: ({ at }) => count(training.subjects[at]!) },
          ]}
        />
      </SimpleGrid>
      <Exclusions exclusions={training.exclusions} />
    </Section>
  )
}

export function ModelView({ name, version }: { name: string; version?: number }): ReactNode {
  const { slug, permissions } = useDataset()
  const query = useApiQuery(modelQuery, { dataset: slug, model: name, version }, ({ dataset }) =>
    found(found(dataset).irisModel, 'model'),
  )
  return (
    <Loaded query={query} height={560}>
      {(model) => (
        <Stack gap="xl">
          <Section
            title={modelTitle(model)}
            description="How often it gave the label’s colour, on subjects that it had not seen."
            actions={
              permissions.includes('CURATE') && (
                <DialogButton label="Classify irises" variant="filled">
                  {(close) => <ClassifyForm model={model} onStart={close} />}
                </DialogButton>
              )
            }
          >
            <Cautions cautions={model.cautions} />
            <Evaluation model={model} query={query.sent} />
          </Section>
          <Training model={model} />
        </Stack>
      )}
    </Loaded>
  )
}
