// Filters and groups as a report records them: resolved, in words, and without keys.
import { type Alignment, type Bucket, resolveGrouping, type Scale } from '@tonemark/core'
import type { AttributeFilter, Filter, GroupBy, LabelFilter } from '../analysis/filter.types.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { counted, listed, quoted } from './wording.ts'

const MOST_VALUES_NAMED = 12

function oneOf(values: string[]): string {
  if (values.length > MOST_VALUES_NAMED || values.length === 0) return `one of ${counted(values.length, 'value')}`
  return values.map(quoted).join(' or ')
}

export function attributeWords({ name, in: wanted, notIn, min, max, missing }: AttributeFilter): string[] {
  return [
    wanted && oneOf(wanted),
    notIn && `not ${oneOf(notIn)}`,
    min != null && `at least ${min}`,
    max != null && `at most ${max}`,
    missing != null && (missing ? 'missing' : 'not missing'),
  ].flatMap((words) => (words ? `${quoted(name)} is ${words}` : []))
}

const labelWords = ({ source, grouping, in: wanted, missing }: LabelFilter): string[] =>
  attributeWords({ name: grouping ? `${source} (${grouping})` : source, in: wanted, missing })

export interface RecordedFilter {
  /** The filter, with a count in place of each list of keys. The inputs list what passed it. */
  recorded: object | null
  /** A sentence, or false for no filter. */
  sentence: string | false
  sources: Source[]
}

export function filterWords(filter: Filter | null | undefined): Omit<RecordedFilter, 'sources'> {
  const { keys, subjects, keyContains, ...open } = filter ?? {}
  const conditions = [
    ...(open.attributes ?? []).flatMap(attributeWords),
    ...(open.labels ?? []).flatMap(labelWords),
    keys && `the image is in a list of ${counted(keys.length, 'key')}`,
    subjects && `the subject is in a list of ${counted(subjects.length, 'key')}`,
    keyContains && "the image's key holds a given text",
    open.hasPixels != null && `the image has ${open.hasPixels ? 'pixels' : 'no pixels'}`,
  ].filter((words): words is string => Boolean(words))
  const withheld = {
    keyCount: keys?.length,
    subjectCount: subjects?.length,
    byPartOfKey: keyContains ? true : undefined,
  }
  return {
    recorded: conditions.length > 0 ? { ...open, ...withheld } : null,
    sentence: conditions.length > 0 && `The analysis was limited to where ${listed(conditions)}.`,
  }
}

export const recordFilter = async (snapshot: Snapshot, filter: Filter | null | undefined): Promise<RecordedFilter> => ({
  ...filterWords(filter),
  sources: await Promise.all((filter?.labels ?? []).map(({ source }) => snapshot.source(source, 'where.labels'))),
})

export interface RecordedGroups {
  recorded: object[]
  /** Such as `"centaur" × "sex"`. */
  title: string
  /** The same, with the buckets and bins. */
  words: string
  sources: Source[]
}

export async function recordGroups(snapshot: Snapshot, by: GroupBy[]): Promise<RecordedGroups> {
  const parts = await Promise.all(
    by.map(async ({ source: name, grouping, attribute, of, bins }) => {
      if (name == null) {
        const { unit } = await snapshot.attribute(attribute!, of, 'by')
        const words = `the attribute ${quoted(attribute!)}${bins ? ` (cut at ${bins.join(', ')})` : ''}`
        return { recorded: { attribute, of: unit, bins: bins ?? null }, name: attribute!, words }
      }
      const source = await snapshot.source(name, 'by')
      const { name: groupingName, buckets } = resolveGrouping(source.scale, source.scale.groupings, grouping)
      const words = `the label source ${quoted(name)}, in the buckets ${bucketWords(source.scale, buckets)}`
      return { recorded: { source: name, grouping: { name: groupingName, buckets } }, name, words, source }
    }),
  )
  return {
    recorded: parts.map(({ recorded }) => recorded),
    title: parts.map(({ name }) => quoted(name)).join(' × '),
    words: parts.map(({ words }) => words).join(', crossed with '),
    sources: parts.flatMap(({ source }) => source ?? []),
  }
}

/** The buckets into which an alignment folds one side's scale. */
export const bucketsOf = (alignment: Alignment, side: 'a' | 'b', scale: Scale): Bucket[] =>
  alignment.buckets.map((name, bucket) => ({
    name,
    categories: scale.categories.flatMap(({ value }, at) => (alignment[side][at] === bucket ? value : [])),
  }))

/** A bucket's categories follow its name, unless that is just their range. */
export function bucketWords(scale: Scale, buckets: Bucket[]): string {
  const labelOf = new Map(scale.categories.map(({ value, label }) => [value, label]))
  return listed(
    buckets.map(({ name, categories }) => {
      const labels = categories.map((value) => labelOf.get(value)!)
      const range = labels.length === 1 ? labels[0] : `${labels[0]}-${labels.at(-1)}`
      return name === range ? name : `${name} (${labels.join(', ')})`
    }),
  )
}
