// Loads Plot and a DOM, so import it only when a report is being saved. Of the rest of the API, this folder should import
// only types: the bundle would load GraphQL classes that two chunks share before `reflect-metadata`.
import { giveWay } from '../../platform/give-way.ts'
import type { Block, Chart, Table } from '../blocks.ts'
import type { Outline } from '../document.ts'
import { html } from './html.ts'
import { markdown } from './markdown.ts'
import { drawSvg } from './svg.ts'

export type DrawnBlock =
  | Exclude<Block, Chart | Table>
  | (Table & { number: number })
  | { kind: 'chart'; number: number; caption: string; svg: string }

export type DrawnOutline = Omit<Outline, 'blocks'> & { blocks: DrawnBlock[] }

export async function render(outline: Outline): Promise<{ html: string; markdown: string }> {
  const blocks: DrawnBlock[] = []
  let [charts, tables] = [0, 0]
  for (const block of outline.blocks) {
    if (block.kind === 'chart') {
      blocks.push({ kind: 'chart', number: ++charts, caption: block.caption, svg: drawSvg(block) })
      await giveWay()
    } else {
      blocks.push(block.kind === 'table' ? { ...block, number: ++tables } : block)
    }
  }
  return { html: html({ ...outline, blocks }), markdown: markdown({ ...outline, blocks }) }
}
