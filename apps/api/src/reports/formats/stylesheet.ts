import { colours, fontFamily } from '@tonemark/charts/look'
import { SYNTHETIC_NOTICE } from './synthetic-notice.ts'

const { ink, muted, line, neutral, accent } = colours
const margin = `font: 8pt ${fontFamily}; color: ${muted}`

/** Printers drop backgrounds and colour, so borders and weight carry every distinction. The paper's size is left open. */
export const stylesheet = (synthetic: boolean): string => `
@page {
  margin: 18mm 17mm;
  @bottom-right { content: counter(page) " / " counter(pages); ${margin} }
  ${synthetic ? `@bottom-left { content: "${SYNTHETIC_NOTICE}"; ${margin} }` : ''}
}
html { font: 14px/1.5 ${fontFamily}; color: ${ink}; background: white; }
body { margin: 0; }
main { max-width: 660px; margin: 0 auto; padding: 32px 16px; overflow-wrap: break-word; }
h1, h2, h3 { line-height: 1.25; break-after: avoid; break-inside: avoid; }
h1 { font-size: 1.8em; margin: 0 0 0.3em; }
h2 { font-size: 1.3em; margin: 1.7em 0 0.6em; padding-bottom: 0.25em; border-bottom: 2px solid ${accent}; }
h3 { font-size: 1.05em; margin: 1.5em 0 0.5em; }
h2 + p:has(+ h3), h3 + p:has(+ figure) { break-after: avoid; }
p { margin: 0.6em 0; orphans: 3; widows: 3; }
.byline, .note, small { color: ${muted}; }
.byline, .caption, .cautions, table, dl { font-size: 0.9em; }
.synthetic { padding: 0.4em 0.8em; border: 2px dashed ${ink}; font-weight: 600; }
.verdict { margin: 1em 0; padding: 0.3em 1em; border: 2px solid ${accent}; border-left-width: 8px; break-inside: avoid; }
.verdict strong { font-size: 1.2em; }
.cautions { margin: 1em 0; padding: 0.1em 1em; border: 1px solid ${neutral}; break-inside: avoid; }
.cautions ul { margin: 0.6em 0; padding-left: 1.2em; }
figure, .table { margin: 1.2em 0; }
figure, .whole, tr, dl, dl div { break-inside: avoid; }
svg { display: block; max-width: 100%; height: auto; overflow: visible; }
.phone { display: none; }
svg text { white-space: pre; }
figcaption { margin-top: 0.4em; }
.table .caption { margin: 0 0 0.3em; break-after: avoid; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25em 0 0.25em 0.8em; border-bottom: 1px solid ${line}; text-align: right; vertical-align: top; }
th:first-child { padding-left: 0; text-align: left; }
thead th { border-bottom: 1px solid ${ink}; vertical-align: bottom; }
tbody th { font-weight: 400; }
small { font-size: 0.88em; white-space: nowrap; }
.stacked small { display: block; }
.note { margin: 0.3em 0 0; font-size: 0.8em; }
dl { margin: 0.5em 0; }
dl div { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 2.7fr); gap: 1em; padding: 0.3em 0; border-top: 1px solid ${line}; }
dt { font-weight: 600; }
dd { margin: 0; white-space: pre-line; }
@media screen and (max-width: 480px) {
  dl div { display: block; }
  svg:has(+ .phone) { display: none; }
  .phone { display: block; }
}
@media print {
  html { font-size: 9.5pt; }
  main { max-width: none; padding: 0; }
  .scroll { overflow: visible; }
  .long { overflow-wrap: anywhere; }
}
`
