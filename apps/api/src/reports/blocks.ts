// What a report says, apart from any format. All text is plain: each format escapes it.
import type { Sketch } from '@tonemark/charts/sketch'
import type { PlotKit } from './formats/plot-kit.ts'

export interface Heading {
  kind: 'heading'
  /** The report's title is 1. */
  level: 2 | 3
  text: string
}

export interface Paragraph {
  kind: 'paragraph'
  text: string
}

/** A finding that stands out: a few words, and their reasons. */
export interface Verdict {
  kind: 'verdict'
  label: string
  text: string
}

export interface Cautions {
  kind: 'cautions'
  messages: string[]
}

export interface Facts {
  kind: 'facts'
  facts: [name: string, value: string][]
}

/** The first column names the rows, and the others hold figures. More than `MAX_COLUMNS` do not fit a printed page. */
export interface Table {
  kind: 'table'
  caption: string
  columns: string[]
  /** A line break in a cell parts a figure from its interval. */
  rows: string[][]
  notes?: string[]
}

export interface Chart {
  kind: 'chart'
  caption: string
  /** Plain JSON that holds all of the chart's text, so that addresses can be masked before it is drawn. */
  data: unknown
  draw(data: never, kit: PlotKit): Sketch
}

export type Block = Heading | Paragraph | Verdict | Cautions | Facts | Table | Chart

export const MAX_COLUMNS = 12

export const heading = (text: string, level: Heading['level'] = 3): Heading => ({ kind: 'heading', level, text })

/** Joins its sentences, and passes over those that do not apply. */
export const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ')

export const paragraph = (...parts: Parameters<typeof sentences>): Paragraph => ({
  kind: 'paragraph',
  text: sentences(...parts),
})

export const table = (caption: string, columns: string[], rows: string[][], notes: string[] = []): Table => ({
  kind: 'table',
  caption,
  columns,
  rows,
  notes,
})

/** Give each chart a table of its figures, for readers who cannot see it. */
export const chart = <Data>(caption: string, data: Data, draw: (data: Data, kit: PlotKit) => Sketch): Chart => ({
  kind: 'chart',
  caption,
  data,
  draw,
})
