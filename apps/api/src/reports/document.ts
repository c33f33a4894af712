import type { Caution } from '../analysis/caution.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import { type Block, heading, paragraph } from './blocks.ts'
import { accountBlocks, type LabelAccount } from './label-accounts.ts'
import type { Section } from './section-kind.ts'
import { count, counted, listed } from './wording.ts'

/** Raise it when a field of the JSON, or a column of the inputs, goes or changes its meaning. */
export const FORMAT_VERSION = 1

export interface FrozenInput {
  /** From 1. */
  number: number
  description: string
  unit: Unit
  columns: string[]
  rowCount: number
  sha256: string
  /** Set once erasures have taken rows out. The two fields above describe what is left. */
  erasedRows?: number
}

export interface SavedSection extends Pick<Section, 'title' | 'arguments' | 'figures' | 'cautions' | 'methods'> {
  kind: string
  /** The numbers of its input tables. */
  inputs: number[]
}

/** A report's JSON. */
export interface ReportDocument {
  formatVersion: number
  id: string
  title: string
  savedAt: string
  software: { name: string; version: string }
  dataset: { slug: string; name: string; synthetic: boolean; revision: number; images: number; subjects: number }
  sections: SavedSection[]
  labels: LabelAccount[]
  inputs: FrozenInput[]
  /** Added when a subject is erased from it. */
  redaction?: { at: string; notice: string }
}

/** What HTML and Markdown are rendered from. */
export interface Outline {
  title: string
  byline: string
  synthetic: boolean
  blocks: Block[]
}

export type SectionBody = Pick<Section, 'summary' | 'details'>

function cautionBlocks(cautions: Caution[]): Block[] {
  // The whole report is marked as synthetic.
  const messages = cautions.flatMap(({ code, message }) => (code === 'SYNTHETIC_DATA' ? [] : message))
  return messages.length > 0 ? [{ kind: 'cautions', messages }] : []
}

function inputBlocks({ inputs, sections }: ReportDocument): Block[] {
  if (inputs.length === 0) return []
  const use = (input: number): string => {
    const users = sections.flatMap((section, at) => (section.inputs.includes(input) ? String(at + 1) : []))
    if (users.length === 0) return 'the agreement between raters'
    if (sections.length === 1) return 'the analysis'
    return `section${users.length > 1 ? 's' : ''} ${listed(users)}`
  }
  return [
    heading('Frozen inputs', 2),
    paragraph(
      'The rows behind the figures were saved with this report as CSV files. They name images and subjects, so they are not part of this document. Their checksums identify them.',
    ),
    ...inputs.map(({ number, description, rowCount, sha256 }) =>
      paragraph(`Input ${number}. ${description}: ${counted(rowCount, 'row')}, for ${use(number)}. SHA-256: ${sha256}`),
    ),
  ]
}

export function outlineOf(document: ReportDocument, bodies: SectionBody[]): Outline {
  const { id, title, savedAt, software, dataset, sections, labels } = document
  return {
    title,
    byline:
      `Dataset ${dataset.name}, revision ${count(dataset.revision)}. Saved on ${savedAt.slice(0, 10)} at ` +
      `${savedAt.slice(11, 16)} UTC with ${software.name} ${software.version}. Report ${id}.`,
    synthetic: dataset.synthetic,
    blocks: [
      ...sections.flatMap(({ title, cautions, methods }, at) => [
        heading(sections.length > 1 ? `${at + 1}. ${title}` : title, 2),
        ...bodies[at]!.summary,
        ...cautionBlocks(cautions),
        ...bodies[at]!.details,
        heading('Methods'),
        paragraph(methods),
      ]),
      heading('How the labels were made', 2),
      paragraph(
        labels.length > 0
          ? 'The answers come from what was recorded with the labels. Counts are over the whole dataset, whatever a section left out.'
          : 'This report uses no label source. How the values of its attributes were obtained is not recorded.',
      ),
      ...labels.flatMap(accountBlocks),
      ...inputBlocks(document),
    ],
  }
}
