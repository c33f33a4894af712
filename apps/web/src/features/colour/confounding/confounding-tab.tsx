import { Group, Radio, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../../datasets/catalogue.ts'
import { useDataset } from '../../shell/dataset.ts'
import { DatasetCheck, type ReadingSet } from './dataset-check.tsx'
import { PlannedCheck } from './planned-check.tsx'
import { setsQuery } from './queries.ts'

function Cohorts({ catalogue, sets }: { catalogue: Catalogue; sets: ReadingSet[] }): ReactNode {
  const possible = sets.length > 0 && catalogue.attributes.length + catalogue.sources.length > 0
  const { cohort = possible && sets.length > 1 ? 'dataset' : 'synthetic' } = useUrlState()
  const own = cohort === 'dataset'
  return (
    <Stack gap="md">
      <Text size="sm" c="dimmed" maw={820}>
        When lightness is measured poorly, a model can blame a demographic group for its effect. This check simulates
        scores that depend on true lightness and never on the group, and shows what a model finds with each measured
        version.
      </Text>
      <Radio.Group label="Cohort" value={own ? 'dataset' : 'synthetic'} onChange={(cohort) => changeUrl({ cohort })}>
        <Group gap="6px 20px" mt={6}>
          <Radio value="dataset" label="This dataset’s subjects" />
          <Radio value="synthetic" label="A synthetic cohort, for planning" />
        </Group>
      </Radio.Group>
      {!own ? (
        <PlannedCheck />
      ) : possible ? (
        <DatasetCheck catalogue={catalogue} sets={sets} />
      ) : (
        <Empty title="The check needs readings and groups">
          Subjects need a true lightness, a measured one, and an attribute such as race. A synthetic cohort needs no
          data.
        </Empty>
      )}
    </Stack>
  )
}

export function ConfoundingTab(): ReactNode {
  const catalogue = useCatalogue()
  const sets = useApiQuery(setsQuery, { dataset: useDataset().slug }, ({ dataset }) =>
    found(dataset).readingSets.filter(({ subjectCount }) => subjectCount > 0),
  )
  return (
    <Loaded query={catalogue} height={560}>
      {(catalogue) => (
        <Loaded query={sets} height={560}>
          {(sets) => <Cohorts catalogue={catalogue} sets={sets} />}
        </Loaded>
      )}
    </Loaded>
  )
}
