import { SimpleGrid, Stack, Text } from '@mantine/core'
import IconAlertTriangle from '@tabler/icons-react/icons/IconAlertTriangle'
import IconCheck from '@tabler/icons-react/icons/IconCheck'
import { effectFormat, effectPanels, selectionPanels } from '@tonemark/charts/confounding-panels'
import { termPanels, type TermPanels } from '@tonemark/charts/term-panels'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import type { ConfoundingFragment } from '../../../generated/graphql.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count, counted, decimal, percent, word } from '../../../ui/format.ts'
import { Answer } from '../../audit/answer.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { controlNames } from '../control-levels.ts'

type Version = ConfoundingFragment['versions'][number]

function drawingOf({ syntheticCohort }: ConfoundingFragment, chart: TermPanels): Drawing {
  const shares = chart.show === 'shares'
  const cohort = syntheticCohort ? 'synthetic' : 'dataset'
  return {
    plot: termPanels(chart),
    table: {
      columns: [
        'cohort',
        'term',
        'version',
        ...(shares ? ['kept', 'chance'] : ['estimate', 'simulated']),
        'low',
        'high',
      ],
      rows: chart.panels.flatMap(({ title, expected, rows }) =>
        rows.map(({ name, estimate: { value, low, high } }) => [cohort, title, name, value, expected, low, high]),
      ),
    },
  }
}

const keptColumn = (header: string, role: string): Column<Version> => ({
  header,
  end: true,
  cell: ({ terms }) => percent(terms.find((term) => term.role === role)!.selected.value!),
})

const controlColumn: Column<Version> = {
  header: 'Control',
  cell: ({ control }) => control && controlNames[control.level],
}

interface Props {
  check: ConfoundingFragment
  noise: number
  query: SentQuery
}

export function Result({ check, noise, query }: Props): ReactNode {
  const { n, syntheticCohort, groups, rSquared, risk, versions } = check
  const [shares, effects] = useMemo(
    (): Drawing[] =>
      [
        {
          panels: selectionPanels(versions, check.chance),
          show: 'shares',
          measure: 'Fits that keep the term',
          format: percent,
        } as const,
        {
          panels: effectPanels(versions),
          show: 'effects',
          measure: 'Effect on the score',
          format: effectFormat(noise),
        } as const,
      ].map((chart) => drawingOf(check, chart)),
    [check, noise, versions],
  )
  const cohort = `${syntheticCohort ? 'A synthetic cohort of ' : ''}${counted(n, 'subject')}`
  const chart = { level: 2 as const, query, context: [`${cohort}, with simulated scores`] }
  return (
    <Stack gap="md">
      <div>
        <Answer
          asked="Would a model blame the group for an effect of lightness?"
          headline={check.headline}
          {...(risk === 'LOW' ? { tone: 'firm', Icon: IconCheck } : { tone: 'doubtful', Icon: IconAlertTriangle })}
        >
          <p>{check.summary}</p>
          <Text size="xs" c="dimmed">
            {cohort}: {groups.map(({ name, n }) => `${name} (${count(n)})`).join(', ')}. The group explains{' '}
            {percent(rSquared)} of the variance of true lightness.
          </Text>
          <Exclusions exclusions={check.exclusions} />
        </Answer>
      </div>
      <Cautions cautions={check.cautions} />
      <DataTable
        label="Versions of lightness"
        rows={versions}
        columns={[
          { header: 'Version', cell: ({ name }) => name },
          { header: 'Risk', cell: ({ risk }) => word(risk) },
          keptColumn('Group kept', 'GROUP'),
          keptColumn('Lightness kept', 'LIGHTNESS'),
          { header: 'r with true lightness', end: true, cell: ({ correlation }) => decimal(correlation) },
          ...(syntheticCohort ? [] : [controlColumn]),
        ]}
      />
      <SimpleGrid cols={{ base: 1, lg: 2 }}>
        <Chart
          {...chart}
          title="How often each term is kept"
          description="By stepwise AIC. The red line is the share that chance alone gives."
          drawing={shares!}
        />
        <Chart
          {...chart}
          title="Estimates, where kept"
          description="Means and the central 95%. Red lines are the simulated effects."
          drawing={effects!}
        />
      </SimpleGrid>
    </Stack>
  )
}
