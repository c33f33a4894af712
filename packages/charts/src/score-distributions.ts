import * as Plot from '@observablehq/plot'
import { legend } from './legend.ts'
import { colours } from './look.ts'
import { score } from './score-numbers.ts'
import type { Sketch } from './sketch.ts'

interface Distribution {
  count: number
  histogram: Record<'from' | 'to' | 'count', number>[]
}

export interface Distributions {
  rows: { name: string; mated: Distribution; nonMated: Distribution }[]
  /** Whether lower scores are the more alike. */
  distance: boolean
  threshold?: number | null
}

const kinds = [
  { kind: 'nonMated', name: 'Non-mated', stroke: '#7d8990' },
  { kind: 'mated', name: 'Mated', stroke: colours.accent },
] as const

/** In pixels. */
const [TITLE, LABEL, SIDE] = [22, 16, 14]

/**
 * Each group's mated and non-mated scores on one axis. A bar is a share of its group's comparisons of that kind. Each
 * kind has one height scale for all groups, and a bin that is not empty stays in sight, since errors lie in the tails.
 */
export function scoreDistributions({ rows, distance, threshold }: Distributions): Sketch {
  const rowHeight = Math.max(58, 390 / rows.length)
  const base = (row: number): number => LABEL + (row + 1) * rowHeight
  const bars = kinds.map(({ kind }) => {
    const shares = rows.flatMap(({ [kind]: { count, histogram } }, row) =>
      histogram.filter((bin) => bin.count > 0).map((bin) => ({ ...bin, row, share: bin.count / count })),
    )
    const most = Math.max(...shares.map(({ share }) => share))
    return shares.map(({ from, to, row, share }) => ({
      ...{ from, to, y1: base(row) },
      y2: base(row) - Math.max(1.5, ((rowHeight - TITLE - 2) * share) / most),
    }))
  })
  const edges = bars.flat().flatMap(({ from, to }) => [from, to])
  const [least, most] = edges.length > 0 ? [Math.min(...edges), Math.max(...edges)] : [0, 1]
  // A threshold beyond all scores stands at the edge, so that the bars keep their room.
  const marked = threshold == null ? [] : [Math.min(most, Math.max(least, threshold))]
  const onRight = (marked[0] ?? 0) > (least + most) / 2
  const bottom = base(rows.length - 1)
  return (width) => {
    const key = legend(
      kinds.map(({ name, stroke }) => ({ name, stroke })),
      width,
      SIDE,
    )
    return {
      ...{ height: key.height + bottom + 46, marginTop: key.height, marginBottom: 46 },
      ...{ marginLeft: SIDE, marginRight: SIDE },
      x: {
        ...{ domain: least < most ? [least, most] : [least - 1, most + 1], ticks: width / 90 },
        ...({ tickSize: 0, tickPadding: 8, labelAnchor: 'center', labelArrow: 'none' } as const),
        label: distance ? 'Distance (lower is more alike)' : 'Similarity (higher is more alike)',
      },
      y: { domain: [bottom, 0], axis: null },
      marks: [
        Plot.ruleY(rows, { y: (_, row) => base(row), stroke: colours.line }),
        kinds.map(({ stroke }, at) =>
          Plot.rect(bars[at], {
            ...{ x1: 'from', x2: 'to', y1: 'y1', y2: 'y2' },
            ...{ fill: stroke, fillOpacity: 0.55, stroke, strokeWidth: 0.4 },
          }),
        ),
        Plot.ruleX(marked, { stroke: colours.ink, strokeWidth: 1.5, insetTop: 2 }),
        Plot.textX(marked, {
          ...{ text: () => `Threshold ${score(threshold!)}`, fontWeight: 600, frameAnchor: 'top', dy: 2 },
          ...{ dx: onRight ? -6 : 6, textAnchor: onRight ? 'end' : 'start' },
        }),
        Plot.text(rows, {
          ...{ y: (_: unknown, row: number) => base(row) - rowHeight + TITLE / 2 + 2, text: 'name', fontWeight: 600 },
          ...{ frameAnchor: 'left', lineWidth: (width - 2 * SIDE) / 13, textOverflow: 'ellipsis-middle' },
          ...{ fill: colours.ink, stroke: 'white' },
        }),
        key.marks,
      ],
    }
  }
}
