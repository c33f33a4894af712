import type { Filter, GroupBy } from '../../generated/graphql.ts'
import type { Attribute, Catalogue, Source } from '../datasets/catalogue.ts'
import { attributeId, attributeTitle, findField, sourceId } from '../datasets/fields.ts'
import { conditionsOf } from '../filters/filter.ts'
import { parseBins } from '../results/breakdown.ts'
import type { Url } from './settings.ts'

/** The URL numbers the factors of a crossing: `by`, `by2`, and likewise `grouping` and `bins`. */
export const factorSuffixes = ['', '2', '3', '4']

/** One of the things that make the groups. */
export interface Factor {
  id: string
  title: string
  source?: Source
  attribute?: Attribute
  grouping?: string
  bins?: string
}

/** The dataset must have a source or an attribute. */
export function defaultFactor({ sources, attributes }: Catalogue): string {
  const source = sources.find(({ scale }) => scale.ordered) ?? sources[0]
  const [attribute] = attributes
    .filter(({ distinctCount }) => distinctCount > 1)
    .toSorted((a, b) => a.distinctCount - b.distinctCount)
  return source ? sourceId(source) : attributeId(attribute ?? attributes[0]!)
}

export function readFactor(catalogue: Catalogue, id: string, grouping?: string, bins?: string): Factor {
  const { source, attribute } = findField(catalogue, id)
  if (source) return { id, title: source.name, source, grouping: grouping ?? source.scale.defaultGrouping.name }
  return { id, title: attribute ? attributeTitle(attribute) : id, attribute, bins }
}

export function groupBy({ source, attribute, grouping, bins = '' }: Factor): GroupBy {
  if (source) return { source: source.name, grouping }
  const edges = parseBins(bins)
  return { attribute: attribute?.name, of: attribute?.of, bins: edges?.length ? edges : undefined }
}

/** `first` stands in where the URL names none. */
export const readFactors = (catalogue: Catalogue, url: Url, first?: string): Factor[] =>
  factorSuffixes.flatMap((suffix) => {
    const id = url[`by${suffix}`] ?? (suffix ? undefined : first)
    return id ? readFactor(catalogue, id, url[`grouping${suffix}`], url[`bins${suffix}`]) : []
  })

export const factorFaults = (factors: Factor[]): string[] =>
  factors.flatMap(({ id, source, attribute, bins = '' }) => {
    if (!source && !attribute) return `This dataset has no “${id}” to group by. Choose another.`
    return parseBins(bins) ? [] : `The bins “${bins}” are not all numbers.`
  })

/** What is analysed, its groups and its filter in words, for downloads. */
export function contextOf(subject: string, factors: Factor[], where: Filter | undefined): string[] {
  const described = factors.map(({ title, source }) => (source ? `${title} (${source.variable})` : title))
  const conditions = conditionsOf(where).map(({ text }) => text)
  return [
    factors.length > 0 ? `${subject}, by ${described.join(' × ')}` : subject,
    ...(conditions.length > 0 ? [`Where ${conditions.join(', and ')}`] : []),
  ]
}
