import { NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import { blandAltman } from '@tonemark/charts/bland-altman'
import { useMemo, useState, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery, type SentQuery } from '../../../api/use-api-query.ts'
import type { ColourValidityQuery, MeasureFragment } from '../../../generated/graphql.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count, counted, decimal, percent } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty, Section } from '../../../ui/page.tsx'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { EstimateInline, EstimateText } from '../../results/estimate.tsx'
import { Exclusions } from '../../results/exclusions.tsx'
import { intervalPlot } from '../../results/interval-plot.ts'
import { useDataset } from '../../shell/dataset.ts'
import { controlNames } from '../control-levels.ts'
import { Distributions, lightness, Swatches, type NamedLightness } from './distributions.tsx'
import { PairChoice } from './pair-choice.tsx'
import { measuresQuery } from './queries.ts'
import type { Question } from './question.ts'

const rankOf = ({ control }: MeasureFragment): number => Object.keys(controlNames).indexOf(control.level)

type Validity = NonNullable<NonNullable<ColourValidityQuery['dataset']>['colourValidity']>
type Judged = NonNullable<MeasureFragment['againstReference']> & Pick<MeasureFragment, 'name' | 'control'>
interface Frame {
  context: string[]
  query: SentQuery
}

function MeasureTable({ rows, grouped }: { rows: MeasureFragment[]; grouped: boolean }): ReactNode {
  const columns: (Column<MeasureFragment> | false)[] = [
    {
      header: 'Measure',
      cell: ({ name, control }) => (
        <div style={{ minWidth: 150 }}>
          {name}
          <Text size="xs" c="dimmed">
            {controlNames[control.level]}
          </Text>
        </div>
      ),
    },
    { header: 'Colours', cell: (row) => <Swatches of={row.lightness} /> },
    {
      ...{ header: 'n', end: true },
      cell: ({ n, subjects, subjectMeans }) => (
        <>
          {count(n)}
          <Text size="xs" c="dimmed">
            {subjectMeans ? 'subjects’ means' : `of ${counted(subjects, 'subject')}`}
          </Text>
        </>
      ),
    },
    {
      header: 'Mean L*',
      end: true,
      cell: (row) => row.lightness && <EstimateText estimate={row.lightness.mean} format={lightness} />,
    },
    {
      header: 'Range within a subject',
      end: true,
      cell: ({ range, subjectMeans }) =>
        subjectMeans ? 'n/a' : <EstimateText estimate={range.mean} format={lightness} />,
    },
    grouped && {
      header: 'Equal error rate',
      end: true,
      cell: ({ separation }) => <EstimateText estimate={separation.equalErrorRate} format={percent} />,
    },
    rows.some(({ againstReference }) => againstReference) && {
      ...{ header: 'r with the reference', end: true },
      cell: ({ againstReference }) =>
        againstReference && <EstimateText estimate={againstReference.correlation} format={decimal} />,
    },
  ]
  return <DataTable label="Measures" rows={rows} columns={columns.filter((column) => column !== false)} />
}

function Differences({ judged, context, query }: Frame & { judged: Judged[] }): ReactNode {
  const [chosen, setChosen] = useState(0)
  const measure = judged[chosen] ?? judged[0]!
  const { name, n, excluded, points, bias, lowerLimit, upperLimit } = measure
  const drawing = useMemo(
    () => ({
      plot: blandAltman(measure),
      table: {
        columns: ['mean', 'difference', 'colour'],
        rows: measure.points.map(({ mean, difference, colour }) => [mean, difference, colour.hex]),
      },
    }),
    [measure],
  )
  return (
    <Chart
      title="Bland-Altman plot"
      description={`How far ${name} lies from the reference. Each dot has the colour that was measured; bands are 95% intervals.`}
      {...{ drawing, query, context: [name, ...context] }}
      controls={
        judged.length > 1 && (
          <NativeSelect
            aria-label="Measure to plot"
            data={judged.map(({ name }, at) => ({ value: String(at), label: name }))}
            value={String(judged.indexOf(measure))}
            onChange={(event) => setChosen(Number(event.currentTarget.value))}
          />
        )
      }
    >
      <Text size="xs" c="dimmed">
        Bias: <EstimateInline estimate={bias} format={lightness} />. Lower limit:{' '}
        <EstimateInline estimate={lowerLimit} format={lightness} />. Upper limit:{' '}
        <EstimateInline estimate={upperLimit} format={lightness} />.
        {points.length < n && ` The plot shows ${count(points.length)} of ${count(n)} colours, with both extremes.`}
        {excluded > 0 && ` Left out, for lack of a reference: ${counted(excluded, 'colour')}.`}
      </Text>
    </Chart>
  )
}

function distributionsOf({ name, lightness, groups, separation }: MeasureFragment): NamedLightness[] {
  if (groups.length === 0) return lightness ? [{ ...lightness, name }] : []
  return groups.map((group) => ({
    ...{ ...group.lightness, name: `${name}: ${group.name}` },
    threshold: [separation.darker, separation.lighter].includes(group.name) ? separation.threshold.value : null,
  }))
}

function Results({ validity, grouped, ...frame }: Frame & { validity: Validity; grouped: boolean }): ReactNode {
  const { all, judged, distributions, correlations } = useMemo(() => {
    const measures = validity.measures.toSorted((a, b) => rankOf(a) - rankOf(b))
    const all = [...measures, ...(validity.reference ? [validity.reference] : [])]
    const judged = measures.flatMap(({ name, control, againstReference }) =>
      againstReference?.n ? { name, control, ...againstReference } : [],
    )
    const correlations = intervalPlot({
      rows: judged.map(({ name, control, n, correlation }) => ({
        name: `${control.level.length > 4 ? controlNames[control.level] : control.level}: ${name}`,
        n,
        estimate: correlation,
      })),
      ...{ headers: ['measure', 'Pearson’s r'], format: decimal, span: [0, 1] },
    })
    return { all, judged, correlations, distributions: all.flatMap(distributionsOf) }
  }, [validity])
  if (distributions.length === 0) return <Empty title="Nothing to study">No reading passes the filter.</Empty>
  const paired = all.find(({ separation }) => separation.darker != null)
  return (
    <Stack gap="md">
      <Cautions cautions={validity.cautions} />
      {paired && (
        <PairChoice
          separation={paired.separation}
          names={paired.groups.flatMap(({ name, ungrouped }) => (ungrouped ? [] : name))}
        />
      )}
      <MeasureTable rows={all} grouped={grouped} />
      <Text size="xs" c="dimmed">
        Under each figure is its 95% interval, from resampling subjects.
        {paired &&
          ` The equal error rate is the share of “${paired.separation.darker}” and “${paired.separation.lighter}” on each other’s side of a threshold of L*.`}
      </Text>
      <Exclusions
        exclusions={all.flatMap(({ name, exclusions }) =>
          exclusions.map((one) => ({ ...one, reason: `${name}: ${one.reason}` })),
        )}
      />
      {judged.length > 0 && (
        <Chart
          {...frame}
          title="Correlation by level of control"
          description="From least control to most. C is constant or controlled: E the environment, D the device, T the time."
          drawing={correlations}
        />
      )}
      <SimpleGrid cols={{ base: 1, md: judged.length > 0 ? 2 : 1 }} style={{ alignItems: 'start' }}>
        <Distributions {...frame} title="Lightness by measure" rows={distributions} />
        {judged.length > 0 && <Differences {...frame} judged={judged} />}
      </SimpleGrid>
    </Stack>
  )
}

export function Measures({ question: { measures, shared, context } }: { question: Question }): ReactNode {
  const input = { colours: measures, ...shared }
  const enabled = measures.length > 0 || shared.reference !== undefined
  const query = useApiQuery(
    measuresQuery,
    { dataset: useDataset().slug, ...input },
    ({ dataset }) => found(found(dataset).colourValidity),
    { enabled },
  )
  return (
    <Section
      title="Measured lightness"
      description="Does each measure give one person the same lightness twice, and is it the lightness of their skin?"
      actions={
        enabled && (
          <SaveReportButton section={{ colourValidity: input }} defaultTitle="Validity of measured lightness" />
        )
      }
    >
      {enabled ? (
        <Loaded query={query} height={560}>
          {(validity) => <Results {...{ validity, context }} grouped={shared.by !== undefined} query={query.sent} />}
        </Loaded>
      ) : (
        <Empty title="Choose a measure or a reference" />
      )}
    </Section>
  )
}
