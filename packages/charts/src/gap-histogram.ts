import * as Plot from '@observablehq/plot'
import { colours } from './look.ts'
import { DECIMALS } from './notation.ts'
import type { Sketch } from './sketch.ts'

type Bin = Record<'from' | 'to' | 'count', number>

/** Drawn gaps on an axis that reaches zero, with a line at the audit's own. */
export function gapHistogram(
  bins: Bin[],
  label: string,
  observed: number | null | undefined,
  { format, tickFormat } = DECIMALS,
): Sketch {
  const marked = observed == null ? [] : [observed]
  const reach = [0, ...marked, ...bins.flatMap(({ from, to }) => [from, to])]
  const [least, most] = [Math.min(...reach), Math.max(...reach) || 0.01]
  const onRight = (observed ?? 0) > (least + most) / 2
  return (width) => ({
    ...{ height: 230, marginTop: 28, marginBottom: 44, marginLeft: 40, marginRight: 18 },
    x: {
      domain: [least, most],
      nice: true,
      ticks: width / 80,
      tickFormat,
      tickSize: 0,
      tickPadding: 8,
      label,
      labelAnchor: 'center',
      labelArrow: 'none',
    },
    y: { label: 'Draws', grid: true, ticks: 4, tickSize: 0, labelArrow: 'none' },
    marks: [
      // The stroke keeps a bar in sight when all the draws give nearly one gap.
      Plot.rectY(
        bins.filter(({ count }) => count > 0),
        { x1: 'from', x2: 'to', y: 'count', fill: '#8dc6d4', stroke: '#62adc0', strokeWidth: 0.75 },
      ),
      Plot.ruleY([0], { stroke: colours.muted }),
      Plot.ruleX(marked, { stroke: colours.accentDark, strokeWidth: 2, insetTop: -6 }),
      Plot.textX(marked, {
        text: (gap: number) => `As labelled: ${format(gap)}`,
        ...{ frameAnchor: 'top', dy: -22, dx: onRight ? 12 : 8, textAnchor: onRight ? 'end' : 'start' },
        ...{ fill: colours.accentDark, fontWeight: 600 },
      }),
    ],
  })
}
