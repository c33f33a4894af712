import { SimpleGrid, Stack } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery, type SentQuery } from '../../api/use-api-query.ts'
import type { GroupBy, RaterGroupBy, ReliabilityGroupFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { count, decimal, percent, word } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Section } from '../../ui/page.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { BreakdownChoice } from '../results/breakdown-choice.tsx'
import { breakdownOf, parseBins } from '../results/breakdown.ts'
import { Chart } from '../results/chart.tsx'
import { EstimateText } from '../results/estimate.tsx'
import { groupColumn } from '../results/group-column.tsx'
import { intervalPlot, type IntervalRow } from '../results/interval-plot.ts'
import { alphaLevel, comparedContext, type Scope } from './scope.ts'

graphql(`
  fragment ReliabilityGroup on ReliabilityGroup {
    name
    reliability {
      n
      ratingCount
      raterCount
      exact {
        ...Estimate
      }
      alpha(level: $level) {
        ...Estimate
      }
      ac1 {
        ...Estimate
      }
      cautions {
        code
        message
      }
    }
  }
`)
const breakdownQuery = graphql(`
  query ReliabilityBreakdown(
    $dataset: String!
    $panel: String!
    $where: Filter
    $raters: RaterFilter
    $unknown: UnknownLabels!
    $complete: Boolean!
    $referrals: Boolean!
    $grouping: String
    $level: MeasurementLevel!
    $by: [GroupBy!]! = []
    $byRater: [RaterGroupBy!]! = []
    $ofRaters: Boolean!
  ) {
    dataset(slug: $dataset) {
      reliability(
        panel: $panel
        where: $where
        raters: $raters
        unknown: $unknown
        complete: $complete
        referrals: $referrals
        grouping: $grouping
      ) {
        breakdown(by: $by) @skip(if: $ofRaters) {
          ...ReliabilityGroup
        }
        raterBreakdown(by: $byRater) @include(if: $ofRaters) {
          ...ReliabilityGroup
        }
      }
    }
  }
`)

const KIND = 'rater-kind'
const raterFieldId = ({ name }: { name: string }): string => `rater:${name}`

interface Choice {
  title: string
  by?: GroupBy[]
  byRater?: RaterGroupBy[]
}

function raterBreakdownOf({ choices }: Scope, by: string | undefined, binText = ''): Choice | undefined {
  if (by === KIND) return { title: 'kind of rater', byRater: [{ kind: true }] }
  const attribute = choices.raterAttributes.find((attribute) => raterFieldId(attribute) === by)
  const bins = parseBins(binText)
  return (
    attribute && {
      title: `${attribute.name} (rater)`,
      byRater: [{ attribute: attribute.name, bins: bins?.length ? bins : undefined }],
    }
  )
}

/** The breakdown that the URL asks for, of images or of raters. */
export function useBreakdown(scope: Scope, catalogue: Catalogue): Choice | undefined {
  const { by, bins } = useUrlState()
  return breakdownOf(catalogue, by, bins) ?? raterBreakdownOf(scope, by, bins)
}

interface Props {
  scope: Scope
  /** The cautions at the top of the page. */
  general: { message: string }[]
}

type Row = ReliabilityGroupFragment['reliability'] & { name: string }

const figureColumn = (header: string, field: 'exact' | 'alpha' | 'ac1', format = decimal): Column<Row> => ({
  header,
  end: true,
  cell: (row) => <EstimateText estimate={row[field]} format={format} />,
})

function Groups({
  scope,
  general,
  title,
  groups,
  query,
}: Props & { title: string; groups: ReliabilityGroupFragment[]; query: SentQuery }): ReactNode {
  const alphaName = `${word(alphaLevel(scope))} alpha`
  const { rows, alpha, exact } = useMemo(() => {
    const rows = groups.map(({ name, reliability }) => ({ ...reliability, name }))
    const of = (field: 'alpha' | 'exact'): IntervalRow[] => rows.map((row) => ({ ...row, estimate: row[field] }))
    return {
      rows,
      alpha: intervalPlot({ headers: [title, alphaName], rows: of('alpha'), format: decimal, span: [0, 1] }),
      exact: intervalPlot({
        headers: [title, 'Exact agreement'],
        rows: of('exact'),
        format: percent,
        tickFormat: '~%',
        span: [0, 1],
      }),
    }
  }, [alphaName, groups, title])
  const frame = { description: 'With 95% intervals.', context: comparedContext(scope), query }
  return (
    <Stack>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Chart title={`${alphaName} by ${title}`} drawing={alpha} {...frame} />
        <Chart title={`Exact agreement by ${title}`} drawing={exact} {...frame} />
      </SimpleGrid>
      <DataTable<Row>
        label={`Breakdown by ${title}`}
        maxHeight={640}
        rows={rows}
        columns={[
          groupColumn(title, general),
          { header: 'Images', end: true, cell: ({ n }) => count(n) },
          { header: 'Ratings', end: true, cell: ({ ratingCount }) => count(ratingCount) },
          { header: 'Raters', end: true, cell: ({ raterCount }) => (raterCount == null ? 'n/a' : count(raterCount)) },
          figureColumn(alphaName, 'alpha'),
          figureColumn('Exact agreement', 'exact', percent),
          figureColumn('Gwet’s AC1', 'ac1'),
        ]}
      />
    </Stack>
  )
}

function Breakdown({ title, by, byRater, ...props }: Props & Choice): ReactNode {
  const { variables, comparedGrouping: grouping } = props.scope
  const query = useApiQuery(
    breakdownQuery,
    { ...variables, grouping, level: alphaLevel(props.scope), by, byRater, ofRaters: byRater !== undefined },
    ({ dataset }) => found(dataset?.reliability?.breakdown ?? dataset?.reliability?.raterBreakdown, 'panel'),
  )
  return (
    <Loaded query={query} height={320}>
      {(groups) => <Groups {...props} title={title} groups={groups} query={query.sent} />}
    </Loaded>
  )
}

export function BreakdownSection({ catalogue, ...props }: Props & { catalogue: Catalogue }): ReactNode {
  const { panel, choices } = props.scope
  const choice = useBreakdown(props.scope, catalogue)
  const items = [
    { value: KIND, label: 'Crowd or expert' },
    ...choices.raterAttributes.map((attribute) => ({
      value: raterFieldId(attribute),
      label: `${attribute.name} (rater)`,
    })),
  ]
  return (
    <Section
      title="Breakdown"
      description="The same within each group of images, or among the raters of each group. Alpha falls where a group’s images are alike, as within one bucket of skin types, so read it beside exact agreement."
    >
      <BreakdownChoice
        catalogue={catalogue}
        more={panel.countsOnly ? undefined : { group: 'Raters', items }}
        numericValues={choices.raterAttributes.filter(({ numeric }) => numeric).map(raterFieldId)}
      />
      {choice && <Breakdown {...props} {...choice} />}
    </Section>
  )
}
