import { colours, fontFamily } from '@tonemark/charts/look'
import { parseHTML } from 'linkedom'
import type { Chart } from '../blocks.ts'
import { plotKit } from './plot-kit.ts'

/** In CSS pixels: what A4, the narrower paper, leaves between its margins. */
export const PAGE_WIDTH = 660
/** What a phone leaves. A page's chart, scaled down to this, would have text of five pixels. */
export const PHONE_WIDTH = 360

/** The chart as markup that is both HTML and a file of XML. */
export function drawSvg({ data, draw }: Chart, width: number): string {
  const { document } = parseHTML('<!doctype html><html><body></body></html>')
  const svg = plotKit.Plot.plot({ document, width, ...draw(data as never, plotKit)(width) })
  // Plot names its groups ("x-axis tick"), which ARIA forbids on elements without a role.
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label')
  svg.querySelector('style')?.remove()
  // Smaller than the 12 pixels that the charts leave room for, since the reader's font may be a wide one.
  const look = { 'font-family': fontFamily, 'font-size': '11', color: colours.ink, style: 'background:white' }
  for (const [name, value] of Object.entries({ xmlns: 'http://www.w3.org/2000/svg', ...look })) {
    svg.setAttribute(name, value)
  }
  // XML has no way to write these.
  return String(svg.outerHTML).replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ')
}
