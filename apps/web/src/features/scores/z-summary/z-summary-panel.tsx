import { Paper, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { Notice } from '../../../ui/notice.tsx'
import { Empty } from '../../../ui/page.tsx'
import { useUrlState } from '../../../ui/use-url-state.ts'
import { factorFaults } from '../../audit/factors.ts'
import { ChosenFields, readChosen } from '../chosen-fields.tsx'
import type { PanelProps } from '../panels.ts'
import { SetChoice, useChosenSets } from './set-choice.tsx'
import { eachAlone, ZSummaryOf } from './z-summary-of.tsx'

export function ZSummaryPanel(props: PanelProps): ReactNode {
  const { catalogue, question, sets } = props
  const { where, minGroupSize } = question.variables
  const chosen = readChosen(eachAlone, props, useUrlState())
  const { offered, scores } = useChosenSets(sets)
  const faults = factorFaults(chosen)
  return (
    <Stack gap="md">
      <Paper withBorder p="md">
        <Stack gap="sm">
          <SetChoice label="Sets to summarise" {...{ offered, scores }} />
          <ChosenFields choice={eachAlone} {...{ catalogue, chosen }} />
        </Stack>
      </Paper>
      {faults.length > 0 ? (
        <Notice tone="error">{faults.join(' ')}</Notice>
      ) : chosen.length === 0 || scores.length === 0 ? (
        <Empty title="Nothing to summarise yet">
          Choose at least one score set, and one attribute such as sex or age.
        </Empty>
      ) : (
        <ZSummaryOf {...{ scores, chosen, where, minGroupSize }} />
      )}
    </Stack>
  )
}
