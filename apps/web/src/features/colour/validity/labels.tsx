import { Group, NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery, type SentQuery } from '../../../api/use-api-query.ts'
import type { ColourChoice, LabelValidityQuery, SubjectTestFragment } from '../../../generated/graphql.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { Figure, Figures } from '../../../ui/figures.tsx'
import { count, counted, decimal, percent } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { including } from '../../../ui/options.ts'
import { Empty, Section } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import type { Source } from '../../datasets/catalogue.ts'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { EstimateFigure, EstimateInline, EstimateText } from '../../results/estimate.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { intervalPlot } from '../../results/interval-plot.ts'
import { groupingOptions } from '../../scales/scale.ts'
import { useDataset } from '../../shell/dataset.ts'
import { Distributions, lightness, Swatches } from './distributions.tsx'
import { labelsQuery } from './queries.ts'
import type { Question } from './question.ts'

type Validity = NonNullable<NonNullable<LabelValidityQuery['dataset']>['labelValidity']>
type Category = Validity['categories'][number]

interface Props {
  validity: Validity
  context: string[]
  query: SentQuery
}

export const labelsHeading = {
  title: 'Labels against the reference',
  description: 'How much does a label say of measured lightness, and does it say more than a demographic group does?',
}

const pText = (p: number): string => (p < 0.001 ? '< 0.001' : decimal(p))

function CategoryTable({ validity: { categories, withinGroups, separation } }: Pick<Props, 'validity'>): ReactNode {
  const columns: Column<Category>[] = [
    { header: 'Label', cell: ({ name }) => name },
    { header: 'Colours', cell: (row) => <Swatches of={row.lightness} /> },
    { header: 'n', end: true, cell: (row) => count(row.lightness?.n ?? 0) },
    ...withinGroups.map(({ name }): Column<Category> => ({
      ...{ id: `group ${name}`, header: name, end: true },
      cell: ({ groups }) => count(groups.find((group) => group.name === name && !group.ungrouped)?.lightness.n ?? 0),
    })),
    {
      header: 'Mean L*',
      end: true,
      cell: (row) => row.lightness && <EstimateText estimate={row.lightness.mean} format={lightness} />,
    },
  ]
  if (separation.darker != null)
    columns.push({
      header: 'Error rate',
      end: true,
      cell: (row) => row.lightness && <EstimateText estimate={row.errorRate} format={percent} />,
    })
  return <DataTable label="Categories" rows={categories} columns={columns} />
}

function Tests({ validity: { chiSquared, models } }: Pick<Props, 'validity'>): ReactNode {
  const rows: (SubjectTestFragment & { name: string })[] = [
    { name: 'χ², label against group', ...chiSquared },
    { name: 'F, adding the group to the label', ...models.addingAttribute },
    { name: 'F, adding the label to the group', ...models.addingSource },
  ]
  return (
    <DataTable
      label="Tests"
      rows={rows}
      columns={[
        { header: 'Test', cell: ({ name }) => <div style={{ minWidth: 130 }}>{name}</div> },
        { header: 'Subjects', end: true, cell: ({ n }) => count(n) },
        {
          header: 'Statistic',
          end: true,
          cell: ({ statistic, reason }) => (statistic == null ? reason : decimal(statistic, 2)),
        },
        { header: 'df', end: true, cell: ({ degreesOfFreedom }) => degreesOfFreedom.join(', ') },
        { header: 'p', end: true, cell: ({ pValue }) => pValue != null && pText(pValue) },
      ]}
    />
  )
}

function BesideGroups({ validity, ...frame }: Props): ReactNode {
  const { tauComparison: taus, separation } = validity
  const drawings = useMemo(() => {
    const { tau, n, withinGroups, models } = validity
    return {
      taus: intervalPlot({
        rows: [
          { name: 'Overall', n, estimate: tau, current: true },
          ...withinGroups.map(({ name, n, tau }) => ({ name, n, estimate: tau })),
        ],
        ...{ headers: ['group', 'Kendall’s tau-b'], format: decimal, reference: 0 },
      }),
      models: intervalPlot({
        rows: Object.entries({ Label: models.source, Group: models.attribute, Both: models.both }).map(
          ([name, estimate]) => ({ name, estimate, n: models.n }),
        ),
        ...{ headers: ['factors', 'R²'], format: decimal, span: [0, 1] },
      }),
    }
  }, [validity])
  return (
    <>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Chart
          {...frame}
          title="Tau within groups"
          description="A tau that shrinks within groups came mostly from the groups."
          drawing={drawings.taus}
        >
          {separation.darker != null && taus.difference.value != null && (
            <Text size="xs" c="dimmed">
              Among “{separation.darker}” and “{separation.lighter}”, the group’s tau is{' '}
              <EstimateInline estimate={taus.attribute} format={decimal} /> and the label’s is{' '}
              <EstimateInline estimate={taus.source} format={decimal} />. Ignoring signs, the first minus the second is{' '}
              <EstimateInline estimate={taus.difference} format={decimal} />.
            </Text>
          )}
        </Chart>
        <Chart
          {...frame}
          title="What explains lightness"
          description="Linear models of L*, with label and group as factors."
          drawing={drawings.models}
        />
      </SimpleGrid>
      <Tests validity={validity} />
    </>
  )
}

function Results({ validity, ...frame }: Props): ReactNode {
  const { unit, n, subjects, tau, rSquared, tauComparison, separation, withinGroups } = validity
  const rows = useMemo(() => {
    const { categories, separation } = validity
    const threshold = separation.threshold.value
    return {
      overall: categories.flatMap(({ name, lightness }) => (lightness ? { ...lightness, name, threshold } : [])),
      crossed: categories.flatMap(({ name, groups }) =>
        groups
          .filter((group) => [separation.darker, separation.lighter].includes(group.name))
          .map((group) => ({ ...group.lightness, name: `${name}: ${group.name}`, threshold })),
      ),
    }
  }, [validity])
  if (n === 0)
    return (
      <>
        <Empty title="Nothing to study">Nobody has both this label and a reading in the reference.</Empty>
        <Exclusions exclusions={validity.exclusions} />
      </>
    )
  return (
    <Stack gap="md">
      <Figures>
        <Figure
          label={unit === 'IMAGE' ? 'Images' : 'Subjects'}
          value={count(n)}
          note={unit === 'IMAGE' && `of ${counted(subjects, 'subject')}`}
        />
        <EstimateFigure label="Kendall’s tau-b" estimate={tau} format={decimal} />
        <EstimateFigure label="R²" estimate={rSquared} format={decimal} />
        {separation.darker != null && (
          <EstimateFigure label="Group’s |tau| − label’s" estimate={tauComparison.difference} format={decimal} />
        )}
      </Figures>
      <Text size="xs" c="dimmed">
        Tau is negative if later categories are darker. R² is the share of the variance of L* that the label accounts
        for.
      </Text>
      <Exclusions exclusions={validity.exclusions} />
      <Cautions cautions={validity.cautions} />
      <CategoryTable validity={validity} />
      {separation.threshold.value != null && (
        <Text size="xs" c="dimmed">
          The error rate is the share of “{separation.darker}” and “{separation.lighter}” on each other’s side of the
          overall threshold, L* {lightness(separation.threshold.value)}.
        </Text>
      )}
      {withinGroups.length > 0 && <BesideGroups validity={validity} {...frame} />}
      <SimpleGrid cols={{ base: 1, md: rows.crossed.length > 0 ? 2 : 1 }} style={{ alignItems: 'start' }}>
        <Distributions {...frame} title="Lightness by label" rows={rows.overall} />
        {rows.crossed.length > 0 && (
          <Distributions {...frame} title="Lightness by label and group" rows={rows.crossed} />
        )}
      </SimpleGrid>
    </Stack>
  )
}

export function Labels({
  sources,
  question,
  reference,
}: {
  sources: Source[]
  question: Question
  reference: ColourChoice
}): ReactNode {
  const { labels: name = sources[0]!.name, buckets: grouping } = useUrlState()
  const source = sources.find((source) => source.name === name)
  const input = { ...question.shared, reference, source: name, grouping }
  const query = useApiQuery(labelsQuery, { dataset: useDataset().slug, ...input }, ({ dataset }) =>
    found(found(dataset).labelValidity),
  )
  const groupings = source ? groupingOptions(source.scale) : []
  return (
    <Section
      {...labelsHeading}
      actions={<SaveReportButton section={{ labelValidity: input }} defaultTitle={`Validity of ${name}`} />}
    >
      <Group align="flex-start">
        <NativeSelect
          label="Label source"
          description={source?.variable}
          data={including(
            sources.map(({ name }) => ({ value: name, label: name })),
            name,
          )}
          value={name}
          onChange={(event) => changeUrl({ labels: event.currentTarget.value, buckets: null })}
        />
        <NativeSelect
          label="Grouping"
          data={including([{ value: '', label: 'Each category' }, ...groupings], grouping)}
          value={grouping ?? ''}
          onChange={(event) => changeUrl({ buckets: event.currentTarget.value })}
        />
      </Group>
      <Loaded query={query} height={560}>
        {(validity) => (
          <Results
            validity={validity}
            query={query.sent}
            context={[`${name} (${validity.variable}) against ${validity.reference}`, ...question.context]}
          />
        )}
      </Loaded>
    </Section>
  )
}
