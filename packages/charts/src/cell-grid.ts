import * as Plot from '@observablehq/plot'
import { characterWidth, labelRoom } from './axis-margin.ts'
import { colours } from './look.ts'
import type { Sketch } from './sketch.ts'

const ramp = Plot.scale({
  color: { type: 'linear', domain: [0, 0.5, 1], range: ['#f4f9fa', '#8dc6d4', colours.accentDark], interpolate: 'lab' },
})

/** WCAG's relative luminance, of a colour written as `rgb(1, 2, 3)`. */
function luminance(colour: string): number {
  const linear = (byte: number): number => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4)
  const [red, green, blue] = colour.match(/\d+/g)!.map((byte) => linear(Number(byte)))
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!
}

/** Black and white have the same contrast, 4.58, on this luminance, so one of them is legible on any colour. */
const MIDDLE_LUMINANCE = 0.179

/** For a cell that holds this share of the largest count. The root keeps small counts apart from none. */
export function cellColours(share: number): { fill: string; text: string } {
  const fill = ramp.apply(Math.sqrt(share)) as string
  return { fill, text: share === 0 ? colours.muted : luminance(fill) > MIDDLE_LUMINANCE ? '#000000' : '#ffffff' }
}

export interface GridCell {
  row: number
  column: number
  /** As printed in it. */
  text: string
  colours: { fill: string; text: string }
}

export interface Grid {
  /** Of the rows, and equally of the columns. */
  names: string[]
  rowTitle: string
  columnTitle: string
  /** Of the cells, for a page that makes buttons of them. */
  render?: Plot.RenderFunction
  /** All of them, row by row. */
  cells: GridCell[]
}

/** Smaller than this, text is left out. */
const SMALLEST_FONT = 4
/** Names of up to this many characters stay level, however narrow their columns. */
const SHORT_NAME = 7

/** A square grid of coloured cells. */
export function cellGrid({ cells, names, rowTitle, columnTitle, render }: Grid): Sketch {
  const name = (index: number): string => names[index] ?? ''
  const longest = (texts: string[]): number => texts.reduce((most, { length }) => Math.max(most, length), 1)
  return (width) => {
    const { margin, lineWidth } = labelRoom(names, width / 4)
    const marginLeft = margin + 20
    const side = (width - marginLeft) / names.length
    const fontSize = Math.min(12, (12 * side) / (longest(cells.map(({ text }) => text)) * characterWidth + 6))
    const upright = longest(names) > SHORT_NAME && longest(names) * characterWidth > side
    const marginTop = upright ? marginLeft : 44
    const rowHeight = Math.min(side, Math.max(30, 280 / names.length))
    const at = { x: 'column', y: 'row' }
    const axis = {
      tickFormat: name,
      tickSize: 0,
      // Raters' names often differ only at the end.
      textOverflow: upright ? 'ellipsis-middle' : 'ellipsis',
      labelAnchor: 'center',
      fontSize: Math.min(12, rowHeight),
    } as const
    return {
      height: marginTop + names.length * rowHeight,
      marginTop,
      marginLeft,
      marginRight: 2,
      marginBottom: 2,
      x: { type: 'band', padding: 0, round: false },
      y: { type: 'band', padding: 0, round: false },
      color: { type: 'identity' },
      marks: [
        Plot.axisX({
          ...axis,
          anchor: 'top',
          label: columnTitle,
          labelOffset: marginTop - 4,
          ...(upright ? { tickRotate: -90, lineWidth } : { lineWidth: side / 12 }),
        }),
        Plot.axisY({ ...axis, label: rowTitle, lineWidth }),
        Plot.cell(cells, {
          ...at,
          fill: ({ colours }: GridCell) => colours.fill,
          inset: Math.min(1.5, side / 16),
          rx: Math.min(3, side / 8),
          render,
        }),
        Plot.text(fontSize < SMALLEST_FONT ? [] : cells, {
          ...at,
          text: 'text',
          fill: ({ colours }: GridCell) => colours.text,
          fontSize,
          pointerEvents: 'none',
          ariaHidden: 'true',
        }),
      ],
    }
  }
}
