import { found } from '../../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { ScoreGapAsLabelledQuery, ScoreSensitivityQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import type { PartOptions } from '../../audit/sensitivity/results.ts'
import { pointOf } from '../verification/operating-point.ts'
import type { ScoreStudy } from './study.ts'

const partQuery = graphql(`
  query ScoreSensitivity(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $threshold: Float
    $fmr: Float
    $rate: ErrorRate!
    $sources: [String!]
    $panels: [String!]
    $margin: Float
    $buckets: Int
    $verdict: Boolean = false
    $bySource: Boolean = false
    $draws: Boolean = false
    $correction: Boolean = false
    $tippingPoint: Boolean = false
    $sweep: Boolean = false
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        at(threshold: $threshold, fmr: $fmr) {
          labelSensitivity(rate: $rate, sources: $sources, panels: $panels, margin: $margin) {
            margin
            cautions {
              code
              message
            }
            verdict @include(if: $verdict) {
              ...GapVerdict
            }
            bySource @include(if: $bySource) {
              source
              sameGroups
              disparity {
                gap {
                  ...Estimate
                }
              }
              rates {
                samples
                groups {
                  name
                  compared
                  subjects
                  comparisons
                  rate {
                    ...Estimate
                  }
                }
              }
            }
            draws @include(if: $draws) {
              ...DrawnLabels
            }
            correction @include(if: $correction) {
              ...NoiseCorrection
            }
            tippingPoint @include(if: $tippingPoint) {
              count
              exact
              atLeast
              candidates
              labels
              message
            }
            sweep(buckets: $buckets) @include(if: $sweep) {
              grouping
              buckets
              audited
              rates {
                samples
              }
              disparity {
                gap {
                  ...Estimate
                }
              }
              hides {
                a
                b
                difference {
                  ...Estimate
                }
              }
            }
          }
        }
      }
    }
  }
`)

type Analysis = NonNullable<NonNullable<ScoreSensitivityQuery['dataset']>['scoreAnalysis']>
type Sensitivity = NonNullable<NonNullable<Analysis['at']>['labelSensitivity']>
type PartName = Exclude<keyof Sensitivity, 'margin' | 'cautions'>

/** Each part is asked for by itself, so that a slow or refused one holds up no other. */
export function usePart<Name extends PartName, Data>(
  { alone, sensitivity }: ScoreStudy,
  name: Name,
  select: (part: NonNullable<Sensitivity[Name]>, whole: Sensitivity) => Data,
  { enabled, buckets }: PartOptions = {},
): ApiQuery<Data> {
  const sweep = name === 'sweep'
  return useApiQuery(
    partQuery,
    { ...alone, ...(sweep ? { buckets, panels: [] } : sensitivity), [name]: true },
    (answer) => {
      const whole = found(pointOf(answer)?.labelSensitivity, 'threshold')
      return select(found(whole[name], 'result')!, whole)
    },
    { enabled, keepPrevious: sweep },
  )
}

const gapQuery = graphql(`
  query ScoreGapAsLabelled(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
    $threshold: Float
    $fmr: Float
    $rate: ErrorRate!
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        at(threshold: $threshold, fmr: $fmr) {
          groups {
            ...ErrorRates
          }
          disparity(rate: $rate) {
            ...ScoreGap
          }
        }
      }
    }
  }
`)

type Labelled = NonNullable<NonNullable<NonNullable<ScoreGapAsLabelledQuery['dataset']>['scoreAnalysis']>['at']>

export const useLabelledGap = ({ alone }: ScoreStudy): ApiQuery<Labelled> =>
  useApiQuery(gapQuery, alone, (answer) => found(pointOf(answer), 'threshold'))
