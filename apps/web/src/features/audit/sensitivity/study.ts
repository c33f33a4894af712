import { DECIMALS, type Notation } from '@tonemark/charts/notation'
import * as z from 'zod/mini'
import type { AuditInput, LabelSensitivityInput, Metric } from '../../../generated/graphql.ts'
import type { Source } from '../../datasets/catalogue.ts'
import type { Choices } from '../choices.ts'
import type { Factor } from '../factors.ts'
import type { Measure } from '../group-plot.ts'
import { auditInput, type AuditVariables, type Question } from '../question.ts'
import { readSetting, type Url } from '../settings.ts'

/** The API's limits. */
export const most = { sources: 10, panels: 5 }

/** A source or a panel that could be a second opinion. */
export interface Offer {
  name: string
  scale: string
  sameScale: boolean
  /** The share of the dataset's images or subjects that it labels. */
  coverage: number
  unit: 'image' | 'subject'
  suggested: boolean
}

/** The other labels by which a gap is judged, as the URL chooses them. */
export interface Labellings {
  /** The one whose labels are in doubt. */
  source: Source
  offers: Record<keyof typeof most, Offer[]>
  chosen: Record<keyof typeof most, string[]>
  context: string[]
}

/** What the cards need to know of a gap, whether a classifier's or a matcher's. */
export interface GapStudy extends Labellings {
  question: { factors: Factor[]; groupedBy: string; context: string[] }
  measure: Measure
  /** What is repeated under other labels, and what makes the errors. */
  nouns: { analysis: string; maker: string }
}

export interface Study extends GapStudy {
  question: Question
  variables: AuditVariables & { metric: Metric; sources: string[]; panels: string[]; margin: number }
}

export const formatOf = ({ measure }: GapStudy): Notation['format'] => (measure.notation ?? DECIMALS).format

/** Names may hold any character, so a list of them is JSON. A damaged one throws, as a damaged filter does. */
function parseNames(text: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(text))
  } catch {
    throw new Error('The list of other labels in this address is damaged. The link may have been cut short.')
  }
}

export interface Sizes {
  imageCount: number
  subjectCount: number
}

function offersFor(
  own: Source,
  { sources, panels }: Choices,
  { imageCount, subjectCount }: Sizes,
): Labellings['offers'] {
  const coverageOf = ({ labelled, unit }: Pick<Choices['sources'][number], 'labelled' | 'unit'>): number =>
    labelled / Math.max(1, unit === 'SUBJECT' ? subjectCount : imageCount)
  const audited = sources.find(({ name }) => name === own.name)
  const offer = ({ name, scale, ...size }: Omit<Choices['sources'][number], 'provenance'>): Offer => {
    const [sameScale, coverage] = [scale.name === own.scale.name, coverageOf(size)]
    // Sources are compared on the images that all of them label, so a sparse one would starve the rest.
    const ample = coverage > (audited ? coverageOf(audited) : 1) / 2
    return {
      ...{ name, sameScale, coverage, scale: scale.name },
      unit: size.unit === 'SUBJECT' ? 'subject' : 'image',
      suggested: sameScale && (ample || (audited?.provenance.derivedFrom.includes(name) ?? false)),
    }
  }
  const closestFirst = (a: Offer, b: Offer): number =>
    Number(b.sameScale) - Number(a.sameScale) || b.coverage - a.coverage
  return {
    sources: sources
      .filter((source) => source !== audited)
      .map(offer)
      .sort(closestFirst),
    panels: panels
      .map(({ counts, ...panel }) => offer({ ...panel, unit: 'IMAGE', labelled: counts.images }))
      .sort(closestFirst),
  }
}

/** Undefined where the groups come from attributes alone. */
export function readLabellings(
  question: GapStudy['question'],
  choices: Choices,
  sizes: Sizes,
  url: Url,
): Labellings | undefined {
  const source = question.factors.find((factor) => factor.source)?.source
  if (!source) return undefined
  const offers = offersFor(source, choices, sizes)
  const chosen = (kind: keyof typeof most): string[] =>
    url[kind]
      ? parseNames(url[kind])
      : offers[kind].flatMap(({ name, suggested }) => (suggested ? name : [])).slice(0, most[kind])
  const [sources, panels] = [chosen('sources').filter((name) => name !== source.name), chosen('panels')]
  const others = [...sources, ...panels.map((name) => `the panel ${name}`)]
  return {
    ...{ source, offers, chosen: { sources, panels } },
    context: [...question.context, ...(others.length > 0 ? [`With ${others.join(', ')}`] : [])],
  }
}

export function readStudy(question: Question, choices: Choices, sizes: Sizes, url: Url): Study | undefined {
  const labellings = readLabellings(question, choices, sizes, url)
  return (
    labellings && {
      ...{ ...labellings, question, measure: question.style, nouns: { analysis: 'audit', maker: 'model' } },
      variables: {
        ...question.variables,
        ...labellings.chosen,
        metric: question.metric,
        margin: readSetting(url, 'margin'),
      },
    }
  )
}

/** The study as a mutation takes it. */
export function inputsOf({ question, variables }: Study): { audit: AuditInput; sensitivity: LabelSensitivityInput } {
  const { metric, sources, panels, margin } = variables
  return { audit: auditInput(question), sensitivity: { metric, sources, panels, margin } }
}
