import { Stack, Text } from '@mantine/core'
import { rate } from '@tonemark/charts/score-numbers'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { DifferentialsQuery, EstimateFragment, ScoreGapFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { UrlInput } from '../../audit/url-input.tsx'
import { Reasons, TableSection } from '../../results/table-section.tsx'
import type { ScoreQuestion } from '../question.ts'
import { EstimateCell, estimateCells } from '../rates.tsx'
import { faultOf, USUAL_WEIGHT } from '../settings.ts'
import { pointOf } from './operating-point.ts'

const differentialsQuery = graphql(`
  query Differentials(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $threshold: Float
    $fmr: Float
    $weight: Float!
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        at(threshold: $threshold, fmr: $fmr) {
          threshold
          fmrGap: disparity(rate: FMR) {
            ...ScoreGap
          }
          fnmrGap: disparity(rate: FNMR) {
            ...ScoreGap
          }
          fmrOverMean: maxOverGeometricMean(rate: FMR) {
            ...Estimate
          }
          fnmrOverMean: maxOverGeometricMean(rate: FNMR) {
            ...Estimate
          }
          fairnessDiscrepancyRate(weight: $weight) {
            ...Estimate
          }
          inequityRate(weight: $weight) {
            ...Estimate
          }
          garbe(weight: $weight) {
            ...Estimate
          }
        }
      }
    }
  }
`)

type Point = NonNullable<NonNullable<NonNullable<DifferentialsQuery['dataset']>['scoreAnalysis']>['at']>

interface Measure {
  name: string
  estimate: EstimateFragment
  format: (value: number) => string
  /** Its value where all groups fare alike. */
  parity: number
  meaning: string
}

const factor = (value: number): string => decimal(value, 2)

function ofOneRate(
  name: string,
  { gap, ratio, highest, lowest }: ScoreGapFragment,
  overMean: EstimateFragment,
): Measure[] {
  const ends = gap.value
    ? `${highest} (highest) minus ${lowest} (lowest), in percentage points.`
    : 'The highest minus the lowest.'
  return [
    { name: `Gap in ${name}`, estimate: gap, format: rate, parity: 0, meaning: ends },
    { name: `${name} ratio`, estimate: ratio, format: decimal, parity: 1, meaning: 'The lowest over the highest.' },
    {
      name: `${name}, max over geometric mean`,
      estimate: overMean,
      format: factor,
      parity: 1,
      meaning: 'How many times the typical rate the worst group has.',
    },
  ]
}

const measuresOf = (point: Point): Measure[] => [
  ...ofOneRate('FMR', point.fmrGap, point.fmrOverMean),
  ...ofOneRate('FNMR', point.fnmrGap, point.fnmrOverMean),
  {
    name: 'Fairness discrepancy rate',
    estimate: point.fairnessDiscrepancyRate,
    format: (value) => decimal(value, 4),
    parity: 1,
    meaning: 'One minus the weighted gaps. It stays near 1 whenever errors are rare.',
  },
  {
    name: 'Inequity rate',
    estimate: point.inequityRate,
    format: factor,
    parity: 1,
    meaning: 'The weighted product of highest over lowest, in both rates.',
  },
  {
    name: 'GARBE',
    estimate: point.garbe,
    format: decimal,
    parity: 0,
    meaning: 'The weighted Gini coefficients of both rates. At most 1.',
  },
]

const columns: Column<Measure>[] = [
  {
    header: 'Measure',
    cell: ({ name }) => (
      <Text size="sm" fw={500} miw={130}>
        {name}
      </Text>
    ),
  },
  { header: 'Value', end: true, cell: ({ estimate, format }) => <EstimateCell {...{ estimate, format }} /> },
  { header: 'At parity', end: true, cell: ({ parity }) => parity },
  {
    header: 'What it is',
    cell: ({ meaning }) => (
      <Text size="xs" c="dimmed" miw={200}>
        {meaning}
      </Text>
    ),
  },
]

const title = 'Differentials'

export function Differentials({ question: { variables, at, weight } }: { question: ScoreQuestion }): ReactNode {
  const query = useApiQuery(differentialsQuery, { ...variables, ...at, weight }, pointOf, { keepPrevious: true })
  const point = query.isPlaceholderData ? undefined : query.data
  const csv = point && {
    columns: ['measure', 'value', 'low', 'high', 'at parity', 'threshold', 'weight of FMR', 'reason'],
    rows: measuresOf(point).map(({ name, estimate, parity }) => [
      name,
      ...estimateCells(estimate),
      parity,
      point.threshold,
      weight,
      estimate.reason,
    ]),
  }
  return (
    <TableSection
      {...{ title, csv }}
      query={query.sent}
      description="How far the groups lie apart at this threshold. Chance alone moves each measure from parity, so look first at whether a gap’s 95% interval misses zero."
    >
      <Loaded query={query} height={460}>
        {(point) => (
          <Stack gap={4}>
            <DataTable label={title} rows={measuresOf(point)} columns={columns} />
            <Reasons of={measuresOf(point).map(({ name, estimate }) => [name, estimate])} />
          </Stack>
        )}
      </Loaded>
      <UrlInput
        parameter="weight"
        label="Weight of FMR"
        description="In the last three measures. FNMR has the rest."
        maw={320}
        usual={USUAL_WEIGHT}
        fault={(text) => faultOf('weight', text)}
      />
    </TableSection>
  )
}
