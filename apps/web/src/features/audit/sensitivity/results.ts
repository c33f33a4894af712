import { found } from '../../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { AuditSensitivityQuery } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { auditOf } from '../results.ts'
import type { Study } from './study.ts'

graphql(`
  fragment GapVerdict on GapVerdict {
    kind
    message
    checks {
      name
      result
      message
    }
  }
`)

const partQuery = graphql(`
  query AuditSensitivity(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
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
      audit(
        predictions: $predictions
        by: $by
        threshold: $threshold
        where: $where
        minGroupSize: $minGroupSize
        calibrationBins: $calibrationBins
        resampling: $resampling
      ) {
        labelSensitivity(metric: $metric, sources: $sources, panels: $panels, margin: $margin) {
          verdict @include(if: $verdict) {
            ...GapVerdict
          }
          cautions @include(if: $verdict) {
            code
            message
          }
          bySource @include(if: $bySource) {
            source
            sameGroups
            audit {
              ...Gap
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
            audit {
              n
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
`)

type Audit = NonNullable<NonNullable<AuditSensitivityQuery['dataset']>['audit']>
export type Sensitivity = NonNullable<Audit['labelSensitivity']>
type PartName = Exclude<keyof Sensitivity, 'cautions'>

export interface PartOptions {
  enabled?: boolean
  /** Of the sweep. */
  buckets?: number | null
}

/** Each part is asked for by itself, so that a slow or refused one holds up no other. */
export function usePart<Name extends PartName, Data>(
  { question, variables }: Study,
  name: Name,
  select: (part: NonNullable<Sensitivity[Name]>, whole: Sensitivity) => Data,
  { enabled, buckets }: PartOptions = {},
): ApiQuery<Data> {
  const sweep = name === 'sweep'
  return useApiQuery(
    partQuery,
    { ...(sweep ? { ...question.variables, metric: question.metric, buckets, panels: [] } : variables), [name]: true },
    (answer) => {
      const whole = found(auditOf(answer).labelSensitivity, 'audit')
      return select(found(whole[name], 'result')!, whole)
    },
    { enabled, keepPrevious: sweep },
  )
}

export type Verdict = NonNullable<Sensitivity['verdict']> & Required<Pick<Sensitivity, 'cautions'>>

export const useVerdict = (study: Study): ApiQuery<Verdict> =>
  usePart(study, 'verdict', (verdict, { cautions = [] }) => ({ ...verdict, cautions }))
