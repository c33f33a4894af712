// Loads Plot and a DOM, so import it only when a report is being saved. Of the rest of the API, this folder should import
// only types: the bundle would load GraphQL classes that two chunks share before `reflect-metadata`.
import { giveWay } from '../../platform/give-way.ts'
import type { Block, Chart, Table } from '../blocks.ts'
import type { Outline } from '../document.ts'
import { html } from './html.ts'
import { markdown } from './markdown.ts'
import { drawSvg, PAGE_WIDTH, PHONE_WIDTH } from './svg.ts'

export type DrawnBlock =
  | Exclude<Block, Chart | Table>
  | (Table & { number: number })
  | { kind: 'chart'; number: number; caption: string; svg: string; phoneSvg?: string }

export type DrawnOutline = Omit<Outline, 'blocks'> & { blocks: DrawnBlock[] }

export async function render(outline: Outline, mostBytes: number): Promise<{ html: string; markdown: string }> {
  const blocks: DrawnBlock[] = []
  let [charts, tables] = [0, 0]
  for (const block of outline.blocks) {
    if (block.kind === 'chart') {
      const [svg, phoneSvg] = [drawSvg(block, PAGE_WIDTH), drawSvg(block, PHONE_WIDTH)]
      blocks.push({ kind: 'chart', number: ++charts, caption: block.caption, svg, phoneSvg })
      await giveWay()
    } else {
      blocks.push(block.kind === 'table' ? { ...block, number: ++tables } : block)
    }
  }
  let page = html({ ...outline, blocks })
  // A report is not refused for the sake of its charts for phones.
  if (Buffer.byteLength(page) > mostBytes) {
    page = html({
      ...outline,
      blocks: blocks.map((block) => (block.kind === 'chart' ? { ...block, phoneSvg: undefined } : block)),
    })
  }
  return { html: page, markdown: markdown({ ...outline, blocks }) }
}
