import * as z from 'zod/mini'
import type { AttributeFilter, Filter, LabelFilter } from '../../generated/graphql.ts'
import { count } from '../../ui/format.ts'

const texts = z.optional(z.array(z.string()))
const flag = z.optional(z.boolean())
const bound = z.optional(z.number())
const filterShape = z.strictObject({
  attributes: z.optional(
    z.array(
      z.strictObject({
        name: z.string(),
        of: z.optional(z.enum(['IMAGE', 'SUBJECT'])),
        in: texts,
        notIn: texts,
        min: bound,
        max: bound,
        missing: flag,
      }),
    ),
  ),
  labels: z.optional(
    z.array(z.strictObject({ source: z.string(), grouping: z.optional(z.string()), in: texts, missing: flag })),
  ),
  keys: texts,
  keyContains: z.optional(z.string()),
  subjects: texts,
  hasPixels: flag,
})

/** Reads the `where` of a URL. A damaged one throws: dropping it would show figures for the wrong images. */
export function parseFilter(text: string | undefined): Filter | undefined {
  if (!text) return undefined
  try {
    return filterShape.parse(JSON.parse(text))
  } catch {
    throw new Error('The filter in this address is damaged. The link may have been cut short.')
  }
}

export function filterText(filter: Filter): string | undefined {
  const parts = Object.entries(filter).filter(([, part]) => part != null && !(Array.isArray(part) && part.length === 0))
  return parts.length > 0 ? JSON.stringify(Object.fromEntries(parts)) : undefined
}

function describe(name: string, condition: Omit<AttributeFilter, 'name'> | LabelFilter): string {
  const { in: among, notIn, min, max, missing }: Omit<AttributeFilter, 'name'> = condition
  const tests = [
    among && `is ${among.join(' or ')}`,
    notIn && `is not ${notIn.join(' or ')}`,
    min != null && `≥ ${min}`,
    max != null && `≤ ${max}`,
    missing != null && (missing ? 'has no value' : 'has a value'),
  ]
  return `${name} ${tests.filter(Boolean).join(' and ')}`
}

/** An audit may send thousands. */
const describeKeys = (name: string, keys: string[]): string =>
  keys.length > 5 ? `${name} is one of ${count(keys.length)} chosen` : describe(name, { in: keys })

/** Each condition of a filter in words, with the filter that is left without it. */
export function conditionsOf(filter: Filter = {}): { text: string; without: Filter }[] {
  const { attributes, labels, keys, keyContains, subjects, hasPixels } = filter
  const single = (field: keyof Filter, text: string): { text: string; without: Filter }[] => [
    { text, without: { ...filter, [field]: undefined } },
  ]
  return [
    ...(attributes ?? []).map((condition, index, all) => ({
      text: describe(condition.name, condition),
      without: { ...filter, attributes: all.toSpliced(index, 1) },
    })),
    ...(labels ?? []).map((condition, index, all) => ({
      text: describe(condition.source, condition),
      without: { ...filter, labels: all.toSpliced(index, 1) },
    })),
    ...(keys ? single('keys', describeKeys('key', keys)) : []),
    ...(keyContains ? single('keyContains', `key contains ${keyContains}`) : []),
    ...(subjects ? single('subjects', describeKeys('subject', subjects)) : []),
    ...(hasPixels != null ? single('hasPixels', hasPixels ? 'has pixels' : 'has no pixels') : []),
  ]
}
