import { found } from '../../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../../api/use-api-query.ts'
import type { AuditVerdictQuery } from '../../../generated/graphql.ts'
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

const verdictQuery = graphql(`
  query AuditVerdict(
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
          verdict {
            ...GapVerdict
          }
          cautions {
            code
            message
          }
        }
      }
    }
  }
`)

type Parts<Sensitivity> = { dataset?: { audit?: { labelSensitivity?: Sensitivity | null } | null } | null }

export const sensitivityOf = <Sensitivity>(answer: Parts<Sensitivity>): Sensitivity =>
  found(auditOf(answer).labelSensitivity, 'audit')

/** Selects one part of an answer. Each part has a query of its own, so that a slow or refused one holds up no other. */
export const partOf = <Sensitivity, Name extends keyof Sensitivity>(
  answer: Parts<Sensitivity>,
  name: Name,
): NonNullable<Sensitivity[Name]> => found(sensitivityOf(answer)[name], 'result')!

export type SensitivityIn<Answer> = Answer extends Parts<infer Sensitivity> ? NonNullable<Sensitivity> : never

type Asked = SensitivityIn<AuditVerdictQuery>
export type Verdict = NonNullable<Asked['verdict']> & Pick<Asked, 'cautions'>

export const useVerdict = ({ variables }: Study): ApiQuery<Verdict> =>
  useApiQuery(verdictQuery, variables, (answer) => ({
    ...partOf(answer, 'verdict'),
    cautions: sensitivityOf(answer).cautions,
  }))
