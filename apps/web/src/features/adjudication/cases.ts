import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { AdjudicationQueueQuery, CaseQuery, CaseStatus } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import type { Paging } from '../../ui/pager.tsx'

const queueQuery = graphql(`
  query AdjudicationQueue(
    $dataset: String!
    $panel: String!
    $grouping: String
    $statuses: [CaseStatus!]
    $first: Int!
    $after: String
  ) {
    dataset(slug: $dataset) {
      panel(name: $panel) {
        variable
        scale {
          ...Scale
        }
      }
      adjudication(panel: $panel, grouping: $grouping) {
        grouping {
          name
          buckets {
            name
            categories
          }
        }
        referable
        model
        publishedAs
        counts {
          status
          open
          count
        }
        queue(statuses: $statuses, first: $first, after: $after) {
          totalCount
          nodes {
            image {
              key
            }
            status
            votes(hideNames: true) {
              count
              category {
                value
              }
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`)
const caseQuery = graphql(`
  query Case($dataset: String!, $panel: String!, $grouping: String, $key: String!, $hideNames: Boolean!) {
    dataset(slug: $dataset) {
      adjudication(panel: $panel, grouping: $grouping) {
        case(key: $key) {
          image {
            key
            url
          }
          status
          lastDecision
          reviewRequest {
            reason
            author
            createdAt
          }
          referralWarning
          abstentionReasons
          consensus {
            model
            tied
            category {
              label
            }
          }
          votes(hideNames: $hideNames) {
            from
            count
            raters
            category {
              value
            }
          }
          history {
            number
            kind
            reason
            author
            createdAt
            category {
              label
            }
          }
        }
      }
    }
  }
`)

type Answer = NonNullable<AdjudicationQueueQuery['dataset']>
export type Queue = Answer['adjudication'] & NonNullable<Answer['panel']>
export type Case = NonNullable<NonNullable<CaseQuery['dataset']>['adjudication']['case']>
export type Decision = Case['history'][number]

/** A panel, and the buckets under which its disputes are seen. */
export interface Scope {
  dataset: string
  panel: string
  grouping?: string
}

export const statusNames: Record<CaseStatus, string> = {
  REVIEW_REQUESTED: 'Sent for review',
  EXPERTS_ANSWERED: 'Experts have answered',
  ACROSS_BUCKETS: 'Across a bucket boundary',
  WITHIN_BUCKET: 'Within a bucket',
  MOSTLY_ABSTAINED: 'Mostly abstentions',
  UNSETTLED: 'Agreed, but not settled',
  REFERRED: 'With the experts',
  COLLECTING: 'Still being rated',
  DECIDED: 'Decided',
  UNCLASSIFIABLE: 'Unclassifiable',
  SETTLED: 'Settled',
  AGREED: 'Agreed',
  UNRATED: 'Not rated',
}

export function decisionText({ kind, category }: Pick<Decision, 'kind' | 'category'>): string {
  return {
    DECIDED: `Decided ${category?.label}`,
    UNCLASSIFIABLE: 'Marked unclassifiable',
    REFERRED: 'Sent to experts',
    REOPENED: 'Reopened',
  }[kind]
}

export function useQueue(scope: Scope, status: CaseStatus | undefined, { page }: Paging): ApiQuery<Queue> {
  return useApiQuery(
    queueQuery,
    { ...scope, ...page, statuses: status && [status] },
    ({ dataset }) => ({ ...found(dataset).adjudication, ...found(found(dataset).panel, 'panel') }),
    { keepPrevious: true },
  )
}

export function useCase(scope: Scope, key: string | undefined, hideNames: boolean): ApiQuery<Case> {
  return useApiQuery(
    caseQuery,
    { ...scope, key: key ?? '', hideNames },
    ({ dataset }) => found(found(dataset).adjudication.case, 'image'),
    { enabled: key !== undefined },
  )
}
