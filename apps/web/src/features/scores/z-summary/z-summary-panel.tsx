import { Checkbox, Group, Paper, Stack } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import * as z from 'zod/mini'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { contextOf, factorFaults, groupBy } from '../../audit/factors.ts'
import { listIn } from '../../colour/choice-list.ts'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { ChosenFields, readChosen } from '../chosen-fields.tsx'
import type { PanelProps } from '../panels.ts'
import { zSummaryQuery } from './queries.ts'
import { ZResult } from './z-result.tsx'

const choice = { parameter: 'each', label: 'Attributes, each taken alone', binned: true }

export function ZSummaryPanel(props: PanelProps): ReactNode {
  const { catalogue, question, sets } = props
  const { dataset, where, minGroupSize } = question.variables
  const url = useUrlState()
  const chosen = readChosen(choice, props, url)
  const offered = sets.flatMap(({ name, samples }) => (samples > 0 ? name : []))
  const scores = url.sets ? listIn(z.string(), url.sets) : offered
  // The default changes as the dataset grows, so a copied link must name its own.
  const unnamed = !url.sets && JSON.stringify(offered)
  useEffect(() => {
    if (unnamed) changeUrl({ sets: unnamed }, { replace: true })
  }, [unnamed])

  const input = { scores, each: chosen.map(groupBy), where, minGroupSize }
  const [faults, empty] = [factorFaults(chosen), chosen.length === 0 || scores.length === 0]
  const query = useApiQuery(zSummaryQuery, { dataset, ...input }, ({ dataset }) => found(found(dataset).zSummary), {
    enabled: faults.length === 0 && !empty,
  })
  return (
    <Stack gap="md">
      <Paper withBorder p="md">
        <Stack gap="sm">
          <Checkbox.Group
            label="Sets to summarise"
            value={scores}
            onChange={(names) => changeUrl({ sets: JSON.stringify(names) })}
          >
            <Group gap="6px 16px" mt={6} mah={160} style={{ overflowY: 'auto' }}>
              {[...new Set([...offered, ...scores])].map((name) => (
                <Checkbox key={name} size="xs" value={name} label={name} />
              ))}
            </Group>
          </Checkbox.Group>
          <ChosenFields {...{ choice, catalogue, chosen }} />
        </Stack>
      </Paper>
      {faults.length > 0 ? (
        <Notice tone="error">{faults.join(' ')}</Notice>
      ) : empty ? (
        <Empty title="Nothing to summarise yet">
          Choose at least one score set, and one attribute such as sex or age.
        </Empty>
      ) : (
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
      )}
    </Stack>
  )
}
