import * as Plot from '@observablehq/plot'
import { labelRoom } from './axis-margin.ts'
import { colours } from './look.ts'
import type { Figure, Sketch } from './sketch.ts'

export interface TermPanel {
  title: string
  /** Gets a red line across the panel, such as the effect that was simulated. */
  expected: number | null
  /** One that is `muted` is drawn in grey. */
  rows: { name: string; estimate: Figure; muted?: boolean }[]
}

export interface TermPanels {
  panels: TermPanel[]
  /** Shares are bars from 0 to 100%, and effects are dots with intervals. So are values, whose axis may lack 0. */
  show: 'shares' | 'effects' | 'values'
  measure: string
  format: (value: number) => string
}

const ROW_HEIGHT = 20

/** A panel for each term of a model, with a row for each way of fitting it, all on one axis. */
export function termPanels({ panels, show, measure, format }: TermPanels): Sketch {
  let lines = 0
  const placed = panels.map((panel) => {
    const top = lines
    lines += panel.rows.length + 1.5
    return { ...panel, top, bottom: top + panel.rows.length + 0.5 }
  })
  const points = placed.flatMap(({ rows, top }) =>
    rows.map(({ name, estimate, muted }, row) => ({ ...estimate, name, muted, y: top + 1 + row })),
  )
  const reach = [
    ...points.flatMap(({ value, low, high }) => [value, low, high]),
    ...panels.map(({ expected }) => expected),
    show === 'effects' ? 0 : null,
  ].filter((end) => end != null)
  const colour = ({ muted }: { muted?: boolean }): string => (muted ? colours.neutral : colours.accent)
  const figure = ({ value }: Figure): string => (value == null ? 'n/a' : format(value))
  const valued = points.filter(({ value }) => value != null)
  return (width) => {
    const { margin, lineWidth } = labelRoom(
      points.map(({ name }) => name),
      width * 0.45,
    )
    const marginRight = 60
    const ticks = Math.max(2, (width - margin - marginRight) / 70)
    const cut = { y: 'y', frameAnchor: 'left', textOverflow: 'ellipsis-middle' } as const
    return {
      height: lines * ROW_HEIGHT + 44,
      ...{ marginLeft: margin, marginRight, marginTop: 0, marginBottom: 44 },
      x: {
        domain: show === 'shares' ? [0, 1] : [Math.min(...reach), Math.max(...reach)],
        nice: true,
        ticks,
        tickFormat: show === 'shares' ? '~%' : undefined,
        tickSize: 0,
        label: measure,
        labelAnchor: 'center',
        labelArrow: 'none',
      },
      y: { axis: null, domain: [lines - 0.7, -0.7] },
      marks: [
        placed.map(({ top, bottom }) => Plot.gridX({ ticks, y1: top + 0.5, y2: bottom })),
        Plot.text(placed, { ...cut, y: 'top', text: 'title', dx: -margin, fontWeight: 600, lineWidth: width / 13 }),
        Plot.text(points, { ...cut, text: 'name', dx: -8, textAnchor: 'end', lineWidth }),
        show === 'shares'
          ? Plot.ruleY(valued, { y: 'y', x1: 0, x2: 'value', stroke: colour, strokeWidth: 12 })
          : [
              Plot.ruleY(valued, { y: 'y', x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 }),
              Plot.dot(valued, { y: 'y', x: 'value', fill: colour, r: 3.5 }),
            ],
        Plot.ruleX(
          placed.filter(({ expected }) => expected !== null),
          { x: 'expected', y1: ({ top }) => top + 0.5, y2: 'bottom', stroke: colours.danger, strokeWidth: 1.5 },
        ),
        Plot.text(points, {
          ...{ y: 'y', text: figure, frameAnchor: 'right' },
          ...{ dx: marginRight - 2, fontVariant: 'tabular-nums' },
        }),
      ],
    }
  }
}
