// A report is stored as finished text, so it is amended in place. These patterns must fit every released format.
import type { Report } from '../generated/prisma/client.ts'
import type { FrozenInput, ReportDocument } from '../reports/document.ts'
import { text as inHtml } from '../reports/formats/html.ts'
import { text as inMarkdown } from '../reports/formats/markdown.ts'
import { REDACTION_NOTICE } from '../reports/redaction-notice.ts'
import { counted } from '../reports/wording.ts'
import { mapStrings, type Mentions } from './mentions.ts'

export type Texts = Pick<Report, 'html' | 'markdown' | 'json'>

export interface Amendment {
  before: FrozenInput[]
  after: FrozenInput[]
  at: Date
  /** Whether an earlier erasure has added the notice. */
  isMarked: boolean
}

/** The old checksum must go, since with the rest of the table it would confirm a guess at the missing rows. */
function withNewInputs(text: string, { before, after }: Amendment): string {
  return before.reduce((amended, { sha256 }, at) => {
    const line = new RegExp(`: [\\d,]+ rows?(, for [^.:]*\\. SHA-256: )${sha256}`, 'g')
    return amended.replace(line, `: ${counted(after[at]!.rowCount, 'row')}$1${after[at]!.sha256}`)
  }, text)
}

/** Changes what a reader sees or hears, and no markup. */
const inWords = (markup: string, change: (text: string) => string): string =>
  markup.replace(/<style>.*?<\/style>|<[^>]*>|[^<]+/gs, (part) =>
    part.startsWith('<') ? part.replace(/(?<= aria-label=")[^"]*/g, change) : change(part),
  )

function amendHtml(html: string, amendment: Amendment, mentions: Mentions): string {
  const amended = inWords(withNewInputs(html, amendment), mentions.replacer(inHtml))
  const notice = `<div class="cautions"><p><strong>${REDACTION_NOTICE}</strong></p></div>\n`
  return amendment.isMarked ? amended : amended.replace(/<p class="byline">.*?<\/p>\n/s, `$&${notice}`)
}

function amendMarkdown(markdown: string, amendment: Amendment, mentions: Mentions): string {
  const [inText, inChart] = [mentions.replacer(inMarkdown), mentions.replacer(inHtml)]
  const parts = withNewInputs(markdown, amendment)
    .split('\n\n')
    .map((part) => {
      const [, start, base64, end] = /^(\[figure-\d+\]: data:image\/svg\+xml;base64,)(\S*)(\s*)$/.exec(part) ?? []
      if (!start) return inText(part)
      const svg = inWords(Buffer.from(base64!, 'base64').toString(), inChart)
      return `${start}${Buffer.from(svg).toString('base64')}${end}`
    })
  // After the title and the byline.
  if (!amendment.isMarked) parts.splice(2, 0, `**${REDACTION_NOTICE}**`)
  return parts.join('\n\n')
}

function amendJson(json: string, { after, at }: Amendment, mentions: Mentions): string {
  const document = mapStrings(JSON.parse(json) as ReportDocument, mentions.outOfText)
  const redaction = { at: at.toISOString(), notice: REDACTION_NOTICE }
  return `${JSON.stringify({ ...document, inputs: after, redaction } satisfies ReportDocument, null, 2)}\n`
}

/** The figures stay as they were saved. */
export const amendTexts = ({ html, markdown, json }: Texts, amendment: Amendment, mentions: Mentions): Texts => ({
  html: amendHtml(html, amendment, mentions),
  markdown: amendMarkdown(markdown, amendment, mentions),
  json: amendJson(json, amendment, mentions),
})
