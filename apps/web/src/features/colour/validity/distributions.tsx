import { lightnessRows } from '@tonemark/charts/lightness-rows'
import { useMemo, type ReactNode } from 'react'
import type { SentQuery } from '../../../api/use-api-query.ts'
import type { LightnessFragment } from '../../../generated/graphql.ts'
import { decimal } from '../../../ui/format.ts'
import { Chart } from '../../results/chart.tsx'

export const lightness = (value: number): string => decimal(value, 1)

export type NamedLightness = LightnessFragment & { name: string; threshold?: number | null }

/** The colours themselves, from darkest to lightest. */
export function Swatches({ of }: { of: LightnessFragment | null | undefined }): ReactNode {
  if (!of) return null
  return (
    <div
      role="img"
      aria-label={`Colours from L* ${lightness(of.minimum)} to ${lightness(of.maximum)}`}
      style={{
        display: 'flex',
        width: 156,
        height: 26,
        borderRadius: 4,
        overflow: 'hidden',
        forcedColorAdjust: 'none',
      }}
    >
      {of.swatches.map(({ hex, lab }, at) => (
        <span key={at} title={`${hex}, L* ${lightness(lab.l)}`} style={{ flex: 1, background: hex }} />
      ))}
    </div>
  )
}

interface Props {
  title: string
  /** Memoise them. */
  rows: NamedLightness[]
  context: string[]
  query: SentQuery
}

export function Distributions({ rows, ...frame }: Props): ReactNode {
  const drawing = useMemo(
    () => ({
      plot: lightnessRows(rows),
      table: {
        columns: [
          'colours of',
          'n',
          'subjects',
          'mean',
          'low',
          'high',
          'sd',
          'min',
          'q1',
          'median',
          'q3',
          'max',
          'mean colour',
        ],
        rows: rows.map(({ name, n, subjects, mean, standardDeviation, colour, ...spread }) => [
          ...[name, n, subjects, mean.value, mean.low, mean.high, standardDeviation.value],
          ...[spread.minimum, spread.lowerQuartile, spread.median, spread.upperQuartile, spread.maximum, colour.hex],
        ]),
      },
    }),
    [rows],
  )
  const threshold = rows.some((row) => row.threshold != null) ? ' The dashed line is the equal error threshold.' : ''
  return (
    <Chart
      {...frame}
      drawing={drawing}
      description={`Bars have the mean colour, and squares are colours from darkest to lightest.${threshold}`}
    />
  )
}
