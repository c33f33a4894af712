import type { Metric } from '../../generated/graphql.ts'

/** How a metric is named and explained. */
export interface MetricStyle {
  title: string
  /** As it stands within a sentence. */
  words: string
  meaning: string
  /** It can be said as a percentage. */
  share?: boolean
  lowerIsBetter?: boolean
}

const share = (title: string, meaning: string): MetricStyle => ({
  title,
  meaning,
  words: title.toLowerCase(),
  share: true,
})

export const metricStyles: Record<Metric, MetricStyle> = {
  ACCURACY: share('Accuracy', 'The share of predictions that are right.'),
  BALANCED_ACCURACY: share('Balanced accuracy', 'Accuracy, with positives and negatives weighing the same.'),
  SENSITIVITY: share('Sensitivity', 'The share of positives that it finds.'),
  SPECIFICITY: share('Specificity', 'The share of negatives that it clears.'),
  AUC: { title: 'AUC', words: 'AUC', meaning: 'How often a positive outscores a negative. Chance is 0.5.' },
  ECE: {
    title: 'ECE',
    words: 'calibration error',
    meaning: 'How far its confidence is from its accuracy. Lower is better.',
    lowerIsBetter: true,
  },
  BRIER: {
    title: 'Brier score',
    words: 'Brier score',
    meaning: 'The mean squared error of its scores. Lower is better.',
    lowerIsBetter: true,
  },
}

export const allMetrics = Object.keys(metricStyles) as Metric[]
