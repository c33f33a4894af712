import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { AuditQuery, GapFragment, Metric } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import type { Question } from './question.ts'

graphql(`
  fragment Gap on Audit {
    n
    exclusions {
      reason
      count
    }
    groups {
      name
      ungrouped
      compared
      n
      subjects
      metric(metric: $metric) {
        ...Estimate
      }
    }
    disparity(metric: $metric) {
      gap {
        ...Estimate
      }
      pValue
      highest
      lowest
    }
  }
`)

const metricsQuery = graphql(`
  query AuditMetrics($dataset: String!, $predictions: String!, $by: [GroupBy!]!, $where: Filter) {
    dataset(slug: $dataset) {
      audit(predictions: $predictions, by: $by, where: $where) {
        metrics
      }
    }
  }
`)

const auditQuery = graphql(`
  query Audit(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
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
        ...Gap
        metrics
        overall {
          subjects
          metric(metric: $metric) {
            ...Estimate
          }
        }
        disparity(metric: $metric) {
          ratio {
            ...Estimate
          }
          omitted {
            name
            reason
          }
        }
        cautions {
          code
          message
        }
      }
    }
  }
`)

/** One metric in each group, and how far the groups lie apart. */
export type Gap = GapFragment
export type Audit = NonNullable<NonNullable<AuditQuery['dataset']>['audit']>

export const auditOf = <Result>({ dataset }: { dataset?: { audit?: Result | null } | null }): Result =>
  found(dataset?.audit, 'audit')

export function useMetrics({ variables: { dataset, predictions, by, where }, faults }: Question): ApiQuery<Metric[]> {
  return useApiQuery(metricsQuery, { dataset, predictions, by, where }, (answer) => auditOf(answer).metrics, {
    enabled: faults.length === 0,
  })
}

// No earlier result stays up while this loads: it would stand under the name of the newly chosen model or metric.
export const useAudit = ({ variables, metric }: Question): ApiQuery<Audit> =>
  useApiQuery(auditQuery, { ...variables, metric }, auditOf)

/** Those that the top of the page does not show already. */
export const cautionsBeyond = (audit: Pick<Audit, 'cautions'>, cautions: Audit['cautions']): Audit['cautions'] =>
  cautions.filter(({ message }) => !audit.cautions.some((shown) => shown.message === message))
