import type { AuditInput, Filter, GroupBy, Metric } from '../../generated/graphql.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { parseFilter } from '../filters/filter.ts'
import type { PredictionSet } from './choices.ts'
import { contextOf, defaultFactor, factorFaults, groupBy, readFactors, type Factor } from './factors.ts'
import { allMetrics, metricStyles, type MetricStyle } from './metrics.ts'
import { faultsIn, readSetting, type Url } from './settings.ts'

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

/** The dataset must have a prediction set, and a source or an attribute. */
export function readQuestion(dataset: string, catalogue: Catalogue, sets: PredictionSet[], url: Url): Question {
  const predictions = url.predictions ?? sets[0]!.name
  const set = sets.find(({ name }) => name === predictions)
  const factors = readFactors(catalogue, url, defaultFactor(catalogue))
  const named = allMetrics.find((metric) => metric === (url.metric ?? 'ACCURACY'))
  const metric = named ?? 'ACCURACY'
  const where = parseFilter(url.where)
  const threshold = set?.kind === 'CLASSES' ? undefined : readSetting(url, 'threshold')
  const groupedBy = factors.map(({ title }) => title).join(' × ')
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
      ...factorFaults(factors),
      ...faultsIn(url),
    ],
    context: contextOf(
      threshold === undefined ? predictions : `${predictions}, at the threshold ${threshold}`,
      factors,
      where,
    ),
  }
}

export function auditInput({ variables }: Question): AuditInput {
  const { predictions, by, threshold, where, minGroupSize, calibrationBins, resampling } = variables
  return { predictions, by, threshold, where, minGroupSize, calibrationBins, resampling }
}
