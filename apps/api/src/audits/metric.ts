import type { Metric as MetricName } from '@tonemark/core'
import { describedEnum } from '../platform/graphql/described-enum.ts'

export const Metric = describedEnum<MetricName>('Metric', 'A measure of a classifier.', {
  AUC: 'The chance that a positive outscores a negative, a tie counting half.',
  ACCURACY: 'The share of correct predictions. It is the only metric of predicted classes.',
  BALANCED_ACCURACY: 'The mean of sensitivity and specificity.',
  SENSITIVITY: 'The share of positives that are predicted positive.',
  SPECIFICITY: 'The share of negatives that are predicted negative.',
  ECE: 'Expected calibration error: how far confidence in the predicted class is from accuracy. Lower is better.',
  BRIER: 'The mean squared difference between score and truth. Lower is better.',
})
export type Metric = MetricName
