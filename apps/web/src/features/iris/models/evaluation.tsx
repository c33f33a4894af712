import { SimpleGrid } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { Figure, Figures } from '../../../ui/figures.tsx'
import { count, percent } from '../../../ui/format.ts'
import { Chart, type Drawing } from '../../results/chart.tsx'
import { EstimateFigure, EstimateText } from '../../results/estimate.tsx'
import { heatMap } from '../../results/heat-map.ts'
import { intervalPlot } from '../../results/interval-plot.ts'
import { Reasons } from '../../results/table-section.tsx'
import { CategoryLabel } from '../../scales/category-label.tsx'
import { modelTitle, testOf, type Model } from './model.ts'

type Tested = Model['evaluations'][number]

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0)
const rateAxis = { format: percent, tickFormat: '.0%', span: [0, 1], rowHeight: 36 }

function drawingsOf({ colours, evaluations }: Model, own: Tested): Record<'confusion' | 'rates' | 'spaces', Drawing> {
  const names = colours.map(({ label }) => label)
  return {
    confusion: heatMap({ counts: own.confusion, names, rowTitle: 'Label', columnTitle: 'Model', noun: 'photo' }),
    rates: intervalPlot({
      ...rateAxis,
      headers: ['Colour', 'Photos given their label'],
      rows: names.map((name, at) => ({ name, estimate: own.rates[at]!, n: sum(own.confusion[at]!) })),
    }),
    spaces: intervalPlot({
      ...rateAxis,
      headers: ['Space', 'Mean rate over colours'],
      rows: evaluations.map(({ space, meanRate, confusion }) => ({
        name: space,
        estimate: meanRate,
        n: sum(confusion.flat()),
        current: space === own.space,
      })),
    }),
  }
}

export function Evaluation({ model, query }: { model: Model; query: SentQuery }): ReactNode {
  const { colours, evaluations, training } = model
  const own = evaluations.find(({ space }) => space === model.space)!
  const drawings = useMemo(() => drawingsOf(model, own), [model, own])
  const tested = sum(own.confusion.flat())
  const context = [
    `${modelTitle(model)}, in ${model.space}, trained on ${training.source} of ${training.dataset}`,
    `${testOf(model)}; n = ${count(tested)}`,
  ]
  const rows = colours.map((colour, at) => ({ colour, at }))
  type Row = (typeof rows)[number]
  const label: Column<Row> = { header: 'Label', cell: ({ colour }) => <CategoryLabel {...colour} /> }
  const rate = ({ rates }: Tested, header: string): Column<Row> => ({
    header,
    end: true,
    cell: ({ at }) => (rates[at]!.value == null ? 'n/a' : <EstimateText estimate={rates[at]!} format={percent} />),
  })
  return (
    <>
      <Figures>
        <EstimateFigure label="Mean rate over colours" estimate={own.meanRate} format={percent} />
        <Figure label="Photos tested" value={count(tested)} note={testOf(model)} />
        <Figure label="Colour space" value={model.space} />
      </Figures>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Chart
          title="Confusion matrix"
          description="Test photos, by their label and the colour that the model gave."
          drawing={drawings.confusion}
          {...{ context, query }}
        />
        <Chart
          title="Rate by colour"
          description="The share of each label’s photos that the model gave that colour, with its 95% interval."
          drawing={drawings.rates}
          {...{ context, query }}
        />
      </SimpleGrid>
      <DataTable
        label="Confusion matrix"
        rows={rows}
        columns={[
          label,
          ...rows.map(({ colour, at: given }): Column<Row> => ({
            id: String(given),
            header: `Given ${colour.label}`,
            end: true,
            cell: ({ at }) => count(own.confusion[at]![given]!),
          })),
          rate(own, 'Rate'),
        ]}
      />
      <Reasons of={colours.map(({ label }, at) => [label, own.rates[at]!])} />
      <Chart
        title="Colour spaces compared"
        description="Each is tested on the same split. The model’s own is tinted. The best of four looks a little better than it is."
        drawing={drawings.spaces}
        {...{ context, query }}
      >
        <DataTable
          label="Rates by space"
          rows={rows}
          columns={[label, ...evaluations.map((one) => rate(one, one.space))]}
        />
      </Chart>
    </>
  )
}
