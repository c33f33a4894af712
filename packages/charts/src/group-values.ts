import * as Plot from '@observablehq/plot'
import { characterWidth, labelRoom } from './axis-margin.ts'
import { colours } from './look.ts'
import { DECIMALS, type Notation } from './notation.ts'
import { count } from './numbers.ts'
import type { Figure, Sketch } from './sketch.ts'

export interface Group {
  name: string
  ungrouped: boolean
  compared: boolean
  n?: number
  metric: Figure
}

/** An audit, with the name of its model or source where it stands among others. */
export interface Block {
  name?: string
  groups: Group[]
  gap: Figure
}

function gapInWords({ name, gap: { value, low, high } }: Block, format: Notation['format']): string {
  const range = low != null && high != null ? ` (${format(low)} to ${format(high)})` : ''
  return `${name ? `${name}: gap` : 'Gap'} ${value == null ? 'n/a' : format(value)}${range}`
}

const rowHeight = 28

/** Distances down the chart are in rows. */
interface PlacedBlock {
  top: number
  heading: string
  rows: (Figure & Pick<Group, 'name' | 'n' | 'compared'> & { y: number })[]
  band?: { x1: number; x2: number; y1: number; y2: number }
}

function layOut(blocks: Block[], format: Notation['format']): PlacedBlock[] {
  let next = 0
  return blocks.map((block) => {
    const top = next
    const rows = block.groups.map(({ name, n, compared, ungrouped, metric }, at) => ({
      ...{ ...metric, n, compared, y: top + 1 + at },
      name: compared || ungrouped ? name : `${name} (too small)`,
    }))
    next += rows.length + 1.4
    const values = rows.flatMap(({ compared, value }) => (compared && value != null ? value : []))
    const band = { x1: Math.min(...values), x2: Math.max(...values), y1: top + 0.5, y2: top + rows.length + 0.5 }
    return { top, rows, heading: gapInWords(block, format), band: values.length > 1 ? band : undefined }
  })
}

/** Each group's value with its interval, over a band as wide as the gap. Several audits share one axis. */
export function groupValues(blocks: Block[], measure: string, { format, tickFormat } = DECIMALS): Sketch {
  const laidOut = layOut(blocks, format)
  const rows = laidOut.flatMap(({ rows }) => rows)
  const reach = rows.flatMap(({ value, low, high }) => [value, low, high].filter((end) => end != null))
  const [least, most] = reach.length > 0 ? [Math.min(...reach), Math.max(...reach)] : [0, 1]
  const valueRoom = Math.max(56, ...rows.map(({ value }) => format(value ?? 0).length * characterWidth + 14))
  const bottom = (rows.at(-1)?.y ?? 0) + 0.5
  const colour = ({ compared }: { compared: boolean }): string => (compared ? colours.accent : colours.neutral)
  const ink = ({ compared }: { compared: boolean }): string => (compared ? colours.ink : colours.muted)
  return (width) => {
    const { margin, lineWidth } = labelRoom(
      rows.map(({ name }) => name),
      width * 0.4,
    )
    const roomy = width > 480 && rows.every(({ n }) => n !== undefined)
    const marginRight = roomy ? valueRoom + 80 : valueRoom
    const right = { y: 'y', frameAnchor: 'right', fontVariant: 'tabular-nums' } as const
    const heading = {
      y: 'top',
      frameAnchor: 'left',
      dx: -margin,
      textOverflow: 'ellipsis-middle',
      lineWidth: width / 12,
    } as const
    const ticks = Math.max(2, (width - margin - marginRight) / 80)
    const domain = least < most ? [least, most] : [Math.max(0, least - 0.05), Math.min(1, most + 0.05)]
    return {
      height: (bottom + 0.5) * rowHeight + 44,
      ...{ marginLeft: margin, marginRight, marginTop: 0, marginBottom: 44 },
      x: {
        ...{ domain, ticks, tickFormat, nice: true, inset: 6, tickSize: 0 },
        ...({ label: measure, labelAnchor: 'center', labelArrow: 'none' } as const),
      },
      y: { domain: [bottom, -0.5], axis: null },
      color: { type: 'identity' },
      marks: [
        laidOut.map(({ top, rows }) => Plot.gridX({ ticks, y1: top + 0.5, y2: top + rows.length + 0.5 })),
        Plot.rect(
          laidOut.flatMap(({ band }) => band ?? []),
          { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', fill: colours.accent, fillOpacity: 0.09 },
        ),
        Plot.text(laidOut, {
          ...heading,
          text: 'heading',
          fontWeight: 600,
        }),
        Plot.text(rows, {
          y: 'y',
          text: 'name',
          fill: ink,
          frameAnchor: 'left',
          textAnchor: 'end',
          dx: -8,
          lineWidth,
          textOverflow: 'ellipsis-middle',
        }),
        Plot.ruleY(
          rows.filter(({ low }) => low != null),
          { y: 'y', x1: 'low', x2: 'high', stroke: colour, strokeWidth: 2 },
        ),
        Plot.dot(rows, {
          y: 'y',
          x: 'value',
          r: 4.5,
          stroke: colour,
          fill: (row) => (row.compared ? colours.accent : 'white'),
        }),
        Plot.text(rows, {
          ...right,
          dx: valueRoom - 2,
          fill: ink,
          text: ({ value }) => (value == null ? 'n/a' : format(value)),
        }),
        roomy
          ? Plot.text(rows, {
              ...right,
              dx: marginRight - 2,
              fill: colours.muted,
              text: ({ n }) => `n = ${count(n)}`,
            })
          : null,
      ],
    }
  }
}
