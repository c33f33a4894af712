import { Group, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { Filter } from '../../../generated/graphql.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { contextOf, groupBy, type Factor } from '../../audit/factors.ts'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { FieldChoice } from '../chosen-fields.tsx'
import { zSummaryQuery } from './queries.ts'
import { ZResult } from './z-result.tsx'

export const eachAlone: FieldChoice = { parameter: 'each', label: 'Attributes, each taken alone', binned: true }

interface Props {
  scores: string[]
  chosen: Factor[]
  where?: Filter
  minGroupSize: number
}

/** Z between the groups of each factor, across score sets. It needs at least one of each. */
export function ZSummaryOf({ scores, chosen, where, minGroupSize }: Props): ReactNode {
  const input = { scores, each: chosen.map(groupBy), where, minGroupSize }
  const query = useApiQuery(zSummaryQuery, { dataset: useDataset().slug, ...input }, ({ dataset }) =>
    found(found(dataset).zSummary),
  )
  return (
    <Loaded query={query} height={560}>
      {(summary) => (
        <Stack gap="md">
          <ZResult summary={summary} context={contextOf(scores.join(', '), [], where)} query={query.sent} />
          <Group justify="end">
            <SaveReportButton
              label="Save the summary as a report"
              section={{ zSummary: input }}
              defaultTitle="Z between groups, across score sets"
            />
          </Group>
        </Stack>
      )}
    </Loaded>
  )
}
