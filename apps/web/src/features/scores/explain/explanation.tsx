import { SimpleGrid, Stack, Text } from '@mantine/core'
import IconEqual from '@tabler/icons-react/icons/IconEqual'
import IconEqualNot from '@tabler/icons-react/icons/IconEqualNot'
import { effectFormat } from '@tonemark/charts/confounding-panels'
import { score } from '@tonemark/charts/score-numbers'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import { DataTable } from '../../../ui/data-table.tsx'
import { count, counted, decimal, percent } from '../../../ui/format.ts'
import { Answer } from '../../audit/answer.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { intervalPlot } from '../../results/interval-plot.ts'
import { TableSection } from '../../results/table-section.tsx'
import type { Explanation } from './queries.ts'

type Term = Explanation['terms'][number]

interface Props {
  explanation: Explanation
  distance: boolean
  context: string[]
  query: SentQuery
}

const yes = (holds: boolean): string => (holds ? 'Yes' : 'No')

const spreadText = ({ standardDeviation, levels }: Term): string =>
  standardDeviation == null
    ? levels.map(({ name, subjects }) => `${name} (${count(subjects)})`).join(', ')
    : `A number, with SD ${score(standardDeviation)}`

function TermTable({ terms, query }: { terms: Term[]; query: SentQuery }): ReactNode {
  const title = 'Tests of the terms'
  const csv = {
    columns: ['term', 'found', 'p', 'adjusted p', 'added R squared', 'kept by AIC', 'standard deviation'],
    rows: terms.map(({ name, test, addedRSquared, kept, standardDeviation }) => [
      name,
      yes(test.found),
      test.p,
      test.adjustedP,
      addedRSquared,
      yes(kept),
      standardDeviation,
    ]),
  }
  return (
    <TableSection
      {...{ title, csv, query }}
      description="Each is tested with all the others in the model. An effect is found where p, adjusted for the number of tests, is below 0.05."
    >
      <DataTable
        label={title}
        rows={terms}
        columns={[
          { header: 'Term', cell: ({ name }) => name },
          { header: 'Effect found', cell: ({ test }) => yes(test.found) },
          {
            header: 'Adjusted p',
            end: true,
            cell: ({ test: { adjustedP } }) => (adjustedP < 0.001 ? '< 0.001' : decimal(adjustedP)),
          },
          { header: 'Added R²', end: true, cell: ({ addedRSquared }) => decimal(addedRSquared) },
          { header: 'Kept by AIC', cell: ({ kept }) => yes(kept) },
          { header: 'Values (subjects)', cell: spreadText },
        ]}
      />
    </TableSection>
  )
}

export function ExplanationResult({ explanation, distance, context, query }: Props): ReactNode {
  const { n, comparisons, terms, together, residualDeviation } = explanation
  const [effects, shares] = useMemo(
    () => [
      intervalPlot({
        headers: ['effect', `Change in mean mated ${distance ? 'distance' : 'similarity'}`],
        rows: terms.flatMap(({ effects, test }) =>
          effects.map(({ name, estimate }) => ({ name, estimate, n, current: test.found })),
        ),
        ...{ format: effectFormat(residualDeviation), reference: 0 },
      }),
      intervalPlot({
        headers: ['term', 'Resamples that keep the term'],
        rows: terms.map(({ name, selected }) => ({ name, estimate: selected, n })),
        ...{ format: percent, tickFormat: '~%', span: [0, 1] },
      }),
    ],
    [distance, n, residualDeviation, terms],
  )
  const size = `${counted(n, 'subject')}, with ${counted(comparisons, 'mated comparison')}`
  const chart = { level: 2 as const, query, context: [...context, size] }
  const anyFound = together.found || terms.some(({ test }) => test.found)
  return (
    <Stack gap="md">
      <div>
        <Answer
          asked="What goes with a subject’s mean mated score?"
          headline={explanation.headline}
          {...(anyFound ? { tone: 'firm', Icon: IconEqualNot } : { tone: 'neutral', Icon: IconEqual })}
        >
          <p>{explanation.summary}</p>
          <Text size="xs" c="dimmed">
            {size}. The model shows associations, not causes.
          </Text>
          <Exclusions exclusions={explanation.exclusions} />
        </Answer>
      </div>
      {/* The page says that the data are synthetic. */}
      <Cautions cautions={explanation.cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA')} />
      <SimpleGrid cols={{ base: 1, lg: 2 }} style={{ alignItems: 'start' }}>
        <Chart
          {...chart}
          title="Effects on the mated score"
          description={`With every term in the model. Lines are 95% intervals, and terms with an effect found are tinted. ${distance ? 'Lower' : 'Higher'} is a better match.`}
          drawing={effects}
        />
        <Chart
          {...chart}
          title="How often each term is kept"
          description="By stepwise AIC, on resamples of the subjects. This is not a test: a term without effect averages about a third."
          drawing={shares}
        />
      </SimpleGrid>
      <TermTable {...{ terms, query }} />
    </Stack>
  )
}
