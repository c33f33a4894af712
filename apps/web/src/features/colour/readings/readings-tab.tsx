import { Group, NativeSelect, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { LinkButton } from '../../../ui/link-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { CaptureCautions } from './capture-cautions.tsx'
import { EntryForm } from './entry-form.tsx'
import { type ReadingSet, readingSetsQuery } from './reading-set.ts'
import { SetView } from './set-view.tsx'

function Sets({ sets }: { sets: ReadingSet[] }): ReactNode {
  const { slug, permissions } = useDataset()
  const { set: wanted } = useUrlState()
  const meters = sets.filter(({ origin }) => origin === 'COLORIMETER')
  const set = sets.find(({ name }) => name === wanted) ?? meters[0] ?? sets[0]
  return (
    <Stack gap="lg">
      <Group justify="space-between" align="flex-end" gap="xs">
        {set && (
          <NativeSelect
            label="Reading set"
            w={280}
            data={sets.map(({ name }) => name)}
            value={set.name}
            onChange={(event) => changeUrl({ set: event.currentTarget.value })}
          />
        )}
        {permissions.includes('CURATE') && (
          <Group gap="xs">
            <DialogButton label="Enter readings" width="lg">
              {() => <EntryForm set={meters.find((meter) => meter === set) ?? meters[0]} />}
            </DialogButton>
            <LinkButton variant="default" href={datasetPath(slug, 'import', { kind: 'Readings' })}>
              Import readings
            </LinkButton>
          </Group>
        )}
      </Group>
      {set?.origin === 'IMAGE' && <CaptureCautions readings={set.name} />}
      {set ? (
        <SetView key={set.name} set={set} />
      ) : (
        <Empty title="No readings yet">
          A curator can enter a colorimeter’s readings, or import them from a table or from its .cmf files. Colours that
          another tool took from images can be imported too.
        </Empty>
      )}
    </Stack>
  )
}

export function ReadingsTab(): ReactNode {
  const query = useApiQuery(
    readingSetsQuery,
    { dataset: useDataset().slug },
    ({ dataset }) => found(dataset).readingSets,
  )
  return (
    <Loaded query={query} height={280}>
      {(sets) => <Sets sets={sets} />}
    </Loaded>
  )
}
