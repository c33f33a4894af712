import { SYNTHETIC_NOTICE } from './synthetic-notice.ts'
import type { DrawnBlock, DrawnOutline } from './render.ts'

/**
 * Plain text on one line, for CommonMark with GitHub's tables, bare links and mathematics, and Pandoc's citations and
 * attributes. A backslash makes any ASCII punctuation literal.
 */
export const text = (plain: string): string =>
  plain
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .replace(/[\\`*_[\]<>|&~#$^@{}]|:(?=[^\s\d])|(?<=www)\.|^[-+=]|(?<=^\d+)[.)](?= |$)/gi, '\\$&')

const row = (cells: string[]): string => `| ${cells.join(' | ')} |`

function block(block: DrawnBlock): string {
  switch (block.kind) {
    case 'heading':
      return `${'#'.repeat(block.level)} ${text(block.text)}`
    case 'paragraph':
      return text(block.text)
    case 'verdict':
      return `> **${text(block.label)}**\n>\n> ${text(block.text)}`
    case 'cautions':
      return `**Cautions**\n\n${block.messages.map((message) => `- ${text(message)}`).join('\n')}`
    case 'facts':
      return block.facts.map(([name, value]) => `- **${text(name)}** ${text(value)}`).join('\n')
    case 'table': {
      const { number, caption, columns, rows, notes = [] } = block
      const alignment = row(columns.map((_, at) => (at === 0 ? ':--' : '--:')))
      const lines = [row(columns.map(text)), alignment, ...rows.map((cells) => row(cells.map(text)))]
      return [`**Table ${number}.** ${text(caption)}`, lines.join('\n'), ...notes.map(text)].join('\n\n')
    }
    case 'chart':
      return `![Figure ${block.number}][figure-${block.number}]\n\n**Figure ${block.number}.** ${text(block.caption)}`
  }
}

/** The charts' bytes come last, so that the text stays readable. */
export function markdown({ title, byline, synthetic, blocks }: DrawnOutline): string {
  const images = blocks.flatMap((block) =>
    block.kind === 'chart'
      ? `[figure-${block.number}]: data:image/svg+xml;base64,${Buffer.from(block.svg).toString('base64')}`
      : [],
  )
  const notice = synthetic ? [`**${SYNTHETIC_NOTICE}**`] : []
  return `${[`# ${text(title)}`, text(byline), ...notice, ...blocks.map(block), ...images].join('\n\n')}\n`
}
