import { Group, Paper, SimpleGrid, Stack } from '@mantine/core'
import type { ComponentProps, ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import type { ConfoundingFragment } from '../../../generated/graphql.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Empty } from '../../../ui/page.tsx'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { SimulationInputs } from './numbers.tsx'
import { Result } from './result.tsx'

export const fieldGrid = { cols: { base: 1, xs: 2, md: 4 }, verticalSpacing: 'xs' }

interface Props {
  query: ApiQuery<ConfoundingFragment>
  noise: number
  faults: string[]
  /** What must still be chosen before the check can run. */
  lacking?: string
  report: ComponentProps<typeof SaveReportButton>
  /** The fields that describe the cohort. */
  children: ReactNode
}

export function CheckLayout({ query, noise, faults, lacking, report, children }: Props): ReactNode {
  return (
    <>
      <Paper withBorder p="md">
        <Stack gap="sm">
          {children}
          <SimpleGrid {...fieldGrid}>
            <SimulationInputs />
          </SimpleGrid>
        </Stack>
      </Paper>
      {faults.length > 0 ? (
        <Notice tone="error">{faults.join(' ')}</Notice>
      ) : lacking ? (
        <Empty title="The check is not set up yet">{lacking}</Empty>
      ) : (
        <Loaded query={query} height={640}>
          {(check) => (
            <Stack gap="md">
              <Result check={check} noise={noise} query={query.sent} />
              <Group justify="end">
                <SaveReportButton {...report} />
              </Group>
            </Stack>
          )}
        </Loaded>
      )}
    </>
  )
}
