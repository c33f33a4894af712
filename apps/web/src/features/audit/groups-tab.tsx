import { Stack } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../api/use-api-query.ts'
import { counted } from '../../ui/format.ts'
import { Chart } from '../results/chart.tsx'
import { Exclusions } from '../results/exclusions.tsx'
import { Calibration } from './calibration.tsx'
import { Headline } from './finding.tsx'
import { blockOf, groupPlot } from './group-plot.ts'
import { GroupTable } from './group-table.tsx'
import { Pairs } from './pairs.tsx'
import type { Question } from './question.ts'
import type { Audit } from './results.ts'

interface Props {
  question: Question
  audit: Audit
  query: SentQuery
}

export function GroupsTab({ question, audit, query }: Props): ReactNode {
  const { style, groupedBy, context } = question
  const drawing = useMemo(() => groupPlot([blockOf(audit)], style, { groups: groupedBy }), [audit, groupedBy, style])
  const hollow = audit.groups.some(({ compared }) => !compared) ? ' Hollow dots stay out of it.' : ''
  return (
    <Stack gap="lg">
      <Stack gap="xs">
        <Headline question={question} audit={audit} />
        <Exclusions exclusions={audit.exclusions} />
      </Stack>
      <Chart
        level={2}
        title={`${style.title} by ${groupedBy}`}
        description={`Lines are 95% intervals. The band is the gap, from the lowest group to the highest.${hollow}`}
        context={[...context, `n = ${counted(audit.n, 'image')}`]}
        drawing={drawing}
        query={query}
      />
      <GroupTable question={question} given={audit.metrics} />
      <Pairs question={question} audit={audit} />
      {audit.metrics.includes('ECE') && <Calibration question={question} />}
    </Stack>
  )
}
