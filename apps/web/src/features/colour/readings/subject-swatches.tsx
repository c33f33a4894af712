import { SimpleGrid, Text, UnstyledButton } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { counted, decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Card } from '../../../ui/page.tsx'
import { Pager, usePaging } from '../../../ui/pager.tsx'
import { colours } from '../../../ui/theme.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { QueryButton } from '../../results/query-button.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { ReadingSet } from './reading-set.ts'
import { itaText, Swatch } from './swatch.tsx'

const PAGE = 24

const truthQuery = graphql(`
  query GroundTruth(
    $dataset: String!
    $set: String!
    $sites: [String!]
    $limit: Float!
    $search: String
    $first: Int
    $after: String
  ) {
    dataset(slug: $dataset) {
      readingSet(name: $set) {
        groundTruth(sites: $sites, limit: $limit, search: $search, first: $first, after: $after) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            subject
            hex
            lab {
              l
              a
              b
            }
            ita
            nearestMonk
            readingCount
            flaggedCount
          }
        }
      }
    }
  }
`)

interface Props {
  set: ReadingSet
  sites: string[]
  limit: number
  search: string
}

export function SubjectSwatches({ set, ...choices }: Props): ReactNode {
  const scope = { dataset: useDataset().slug, set: set.name, ...choices }
  const paging = usePaging(PAGE, scope)
  const query = useApiQuery(
    truthQuery,
    { ...scope, ...paging.page },
    ({ dataset }) => found(found(dataset).readingSet, 'reading set').groundTruth,
    { keepPrevious: true },
  )
  const title = set.origin === 'COLORIMETER' ? 'Ground truth' : 'Mean colours'
  const caveat =
    set.origin === 'IMAGE' ? ' They are uncorrected, so they show the camera and the light as well as the skin.' : ''
  return (
    <Card
      level={2}
      title={title}
      description={`Each subject’s mean at the chosen sites, left and right together. Choose one to see their readings.${caveat}`}
      actions={<QueryButton query={query.sent} of={title} />}
    >
      <Loaded query={query} height={240}>
        {(truths) => (
          <>
            {truths.totalCount === 0 && (
              <Text size="sm" c="dimmed">
                No such subject has a reading at these sites.
              </Text>
            )}
            <SimpleGrid cols={{ base: 2, xs: 3, md: 4, lg: 6 }} spacing="sm">
              {truths.nodes.map(({ subject, hex, lab, ita, nearestMonk, readingCount, flaggedCount }) => (
                <UnstyledButton
                  key={subject}
                  display="flex"
                  style={{ flexDirection: 'column' }}
                  miw={0}
                  onClick={() => changeUrl({ subject })}
                >
                  <Swatch hex={hex} width="100%" height={44} />
                  <Text span size="sm" fw={600} truncate maw="100%" mt={4}>
                    {subject}
                  </Text>
                  <Text span size="xs">
                    L* {decimal(lab.l, 1)}, a* {decimal(lab.a, 1)}, b* {decimal(lab.b, 1)}
                  </Text>
                  <Text span size="xs" c="dimmed">
                    ITA {itaText(ita)}, Monk {nearestMonk}
                  </Text>
                  <Text span size="xs" c={flaggedCount > 0 ? colours.danger : 'dimmed'}>
                    {counted(readingCount, 'reading')}
                    {flaggedCount > 0 && `, ${flaggedCount} flagged`}
                  </Text>
                </UnstyledButton>
              ))}
            </SimpleGrid>
            <Pager paging={paging} connection={truths} />
          </>
        )}
      </Loaded>
    </Card>
  )
}
