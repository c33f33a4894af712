import type { Table } from '../blocks.ts'
import { SYNTHETIC_NOTICE } from './synthetic-notice.ts'
import { DOCUMENT_POLICY } from './policy.ts'
import type { DrawnBlock, DrawnOutline } from './render.ts'
import { stylesheet } from './stylesheet.ts'

/** A longer table may run over a page's end. */
const ROWS_KEPT_TOGETHER = 14
/** With more columns, an interval goes under its figure. */
const ROOMY_COLUMNS = 3

export const text = (plain: string): string => plain.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`)

/** In print, a cell with a long word may break it. Other cells must not, or figures would be split. */
const look = (plain: string): string => (/\S{12}/.test(plain) ? ' class="long"' : '')

const each = <Item>(items: Item[], markup: (item: Item) => string): string => items.map(markup).join('')

function cell(plain: string): string {
  const [figure, ...rest] = plain.split('\n')
  return text(figure!) + each(rest, (line) => ` <small>${text(line)}</small>`)
}

function table({ number, caption, columns, rows, notes = [] }: Table & { number: number }): string {
  const row = ([name, ...cells]: string[]): string =>
    `<tr><th scope="row"${look(name!)}>${text(name!)}</th>${each(cells, (plain) => `<td${look(plain)}>${cell(plain)}</td>`)}</tr>\n`
  const classes = ['table', rows.length <= ROWS_KEPT_TOGETHER && 'whole', columns.length > ROOMY_COLUMNS && 'stacked']
  return `<div class="${classes.filter(Boolean).join(' ')}">
<p class="caption" id="table-${number}"><b>Table ${number}.</b> ${text(caption)}</p>
<div class="scroll" tabindex="0" role="group" aria-labelledby="table-${number}"><table aria-labelledby="table-${number}">
<thead><tr>${each(columns, (name) => `<th scope="col"${look(name)}>${text(name)}</th>`)}</tr></thead>
<tbody>
${each(rows, row)}</tbody>
</table></div>
${each(notes, (note) => `<p class="note">${text(note)}</p>\n`)}</div>`
}

function block(block: DrawnBlock): string {
  switch (block.kind) {
    case 'heading':
      return `<h${block.level}>${text(block.text)}</h${block.level}>`
    case 'paragraph':
      return `<p>${text(block.text)}</p>`
    case 'verdict':
      return `<div class="verdict"><p><strong>${text(block.label)}</strong></p><p>${text(block.text)}</p></div>`
    case 'cautions':
      return `<div class="cautions"><p><strong>Cautions</strong></p><ul>${each(block.messages, (message) => `<li>${text(message)}</li>`)}</ul></div>`
    case 'facts':
      return `<dl>\n${each(block.facts, ([name, value]) => `<div><dt>${text(name)}</dt><dd>${text(value)}</dd></div>\n`)}</dl>`
    case 'table':
      return table(block)
    case 'chart':
      return `<figure><div role="img" aria-labelledby="figure-${block.number}">${block.svg}${block.phoneSvg ? `<div class="phone">${block.phoneSvg}</div>` : ''}</div>
<figcaption class="caption" id="figure-${block.number}"><b>Figure ${block.number}.</b> ${text(block.caption)}</figcaption></figure>`
  }
}

export function html({ title, byline, synthetic, blocks }: DrawnOutline): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${DOCUMENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${text(title)}</title>
<style>${stylesheet(synthetic)}</style>
</head>
<body>
<main>
<h1>${text(title)}</h1>
<p class="byline">${text(byline)}</p>
${synthetic ? `<p class="synthetic">${SYNTHETIC_NOTICE}</p>\n` : ''}${blocks.map(block).join('\n')}
</main>
</body>
</html>
`
}
