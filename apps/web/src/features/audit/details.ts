import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { AuditDetailQuery, Metric } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import type { AuditVariables } from './question.ts'
import { auditOf } from './results.ts'

const detailQuery = graphql(`
  query AuditDetail(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric = ACCURACY
    $table: Boolean = false
    $pairs: Boolean = false
    $calibration: Boolean = false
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
        groups @include(if: $table) {
          ...GroupMetrics
        }
        overall @include(if: $table) {
          ...GroupMetrics
        }
        disparity(metric: $metric) @include(if: $pairs) {
          pairs {
            a
            b
            difference {
              ...Estimate
            }
            ratio {
              ...Estimate
            }
          }
        }
        calibrated: groups @include(if: $calibration) {
          name
          compared
          n
          metric(metric: ECE) {
            value
          }
          calibration {
            from
            to
            n
            confidence
            accuracy
          }
        }
      }
    }
  }
`)

type Answer = Required<NonNullable<NonNullable<AuditDetailQuery['dataset']>['audit']>>

/** The fields that each switch of the query turns on. */
interface Details {
  table: Pick<Answer, 'groups' | 'overall'>
  pairs: Pick<Answer, 'disparity'>
  calibration: Pick<Answer, 'calibrated'>
}

/** Each card of the Groups tab asks by itself, so that a slow or refused one holds up no other. */
export const useDetail = <Name extends keyof Details, Data>(
  variables: AuditVariables & { metric?: Metric },
  name: Name,
  select: (detail: Details[Name]) => Data,
): ApiQuery<Data> =>
  useApiQuery(detailQuery, { ...variables, [name]: true }, (answer) => select(auditOf(answer) as Answer))
