import type { AuditInput, Filter, GroupBy, Metric } from '../../generated/graphql.ts'
import type { Attribute, Catalogue, Source } from '../datasets/catalogue.ts'
import { attributeId, attributeTitle, findField, sourceId } from '../datasets/fields.ts'
import { conditionsOf, parseFilter } from '../filters/filter.ts'
import { parseBins } from '../results/breakdown.ts'
import type { PredictionSet } from './choices.ts'
import { allMetrics, metricStyles, type MetricStyle } from './metrics.ts'
import { faultsIn, readSetting, type Url } from './settings.ts'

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

/** The variables of every query on the page. */
export interface AuditVariables {
  dataset: string
  predictions: string
  by: GroupBy[]
  threshold?: number
  where?: Filter
  minGroupSize: number
  calibrationBins: number
  resampling: { resamples: number; seed: number }
}

/** Everything that the audit page's URL says, with defaults filled in. */
export interface Question {
  variables: AuditVariables
  set?: PredictionSet
  factors: Factor[]
  /** The factors in words. */
  groupedBy: string
  metric: Metric
  style: MetricStyle
  /** Why it cannot be asked. */
  faults: string[]
  /** The model, the groups and the filter in words, for downloads. */
  context: string[]
}

function defaultFactor({ sources, attributes }: Catalogue): string {
  const source = sources.find(({ scale }) => scale.ordered) ?? sources[0]
  const [attribute] = attributes
    .filter(({ distinctCount }) => distinctCount > 1)
    .toSorted((a, b) => a.distinctCount - b.distinctCount)
  return source ? sourceId(source) : attributeId(attribute ?? attributes[0]!)
}

function readFactor(catalogue: Catalogue, id: string, grouping?: string, bins?: string): Factor {
  const { source, attribute } = findField(catalogue, id)
  if (source) return { id, title: source.name, source, grouping: grouping ?? source.scale.defaultGrouping.name }
  return { id, title: attribute ? attributeTitle(attribute) : id, attribute, bins }
}

function groupBy({ source, attribute, grouping, bins = '' }: Factor): GroupBy {
  if (source) return { source: source.name, grouping }
  const edges = parseBins(bins)
  return { attribute: attribute?.name, of: attribute?.of, bins: edges?.length ? edges : undefined }
}

/** The dataset must have a prediction set, and a source or an attribute. */
export function readQuestion(dataset: string, catalogue: Catalogue, sets: PredictionSet[], url: Url): Question {
  const predictions = url.predictions ?? sets[0]!.name
  const set = sets.find(({ name }) => name === predictions)
  const factors = factorSuffixes.flatMap((suffix) => {
    const id = url[`by${suffix}`] ?? (suffix ? undefined : defaultFactor(catalogue))
    return id ? readFactor(catalogue, id, url[`grouping${suffix}`], url[`bins${suffix}`]) : []
  })
  const named = allMetrics.find((metric) => metric === (url.metric ?? 'ACCURACY'))
  const metric = named ?? 'ACCURACY'
  const where = parseFilter(url.where)
  const threshold = set?.kind === 'CLASSES' ? undefined : readSetting(url, 'threshold')
  const groupedBy = factors.map(({ title }) => title).join(' × ')
  const described = factors.map(({ title, source }) => (source ? `${title} (${source.variable})` : title))
  const conditions = conditionsOf(where).map(({ text }) => text)
  return {
    ...{ set, factors, groupedBy, metric },
    style: metricStyles[metric],
    variables: {
      ...{ dataset, predictions, threshold, where },
      by: factors.map(groupBy),
      minGroupSize: readSetting(url, 'minGroupSize'),
      calibrationBins: readSetting(url, 'calibrationBins'),
      resampling: { resamples: readSetting(url, 'resamples'), seed: readSetting(url, 'seed') },
    },
    faults: [
      ...(set ? [] : [`This dataset has no prediction set “${predictions}”. Choose another.`]),
      ...(named ? [] : [`There is no metric “${url.metric}”. Choose another.`]),
      ...factors.flatMap(({ id, source, attribute, bins = '' }) => {
        if (!source && !attribute) return `This dataset has no “${id}” to group by. Choose another.`
        return parseBins(bins) ? [] : `The bins “${bins}” are not all numbers.`
      }),
      ...faultsIn(url),
    ],
    context: [
      `${predictions}${threshold === undefined ? '' : `, at the threshold ${threshold}`}, by ${described.join(' × ')}`,
      ...(conditions.length > 0 ? [`Where ${conditions.join(', and ')}`] : []),
    ],
  }
}

export function auditInput({ variables }: Question): AuditInput {
  const { predictions, by, threshold, where, minGroupSize, calibrationBins, resampling } = variables
  return { predictions, by, threshold, where, minGroupSize, calibrationBins, resampling }
}
