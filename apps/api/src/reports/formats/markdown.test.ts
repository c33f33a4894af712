import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { expect, test } from 'vitest'
import { markdown } from './markdown.ts'

const PIECES = [...'\\`*_[]()<>|&~#$!-+=.:@ \n1a', '<b>', '&amp;', '1. ', '---', 'http://a.org', 'www.a.org', '    ']
const texts = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join(''))
  .filter((text) => text.trim() !== '')

test('a Markdown reader gives any text back as text, wherever it stands', () => {
  const reader = new MarkdownIt({ html: true })
  const page = (text: string) =>
    reader.render(
      markdown({
        title: text,
        byline: text,
        synthetic: false,
        blocks: [
          { kind: 'verdict', label: text, text },
          { kind: 'cautions', messages: [text] },
          { kind: 'facts', facts: [[text, text]] },
          { kind: 'table', number: 1, caption: text, columns: [text, text], rows: [[text, text]], notes: [text] },
        ],
      }),
    )
  const plain = page('WORD')
  fc.assert(
    fc.property(texts, (text) => {
      const shown = reader.utils.escapeHtml(text.replace(/\s+/g, ' ').trim())
      expect(page(text)).toBe(plain.replaceAll('WORD', () => shown))
    }),
    { seed: 1, numRuns: 1000 },
  )
})
