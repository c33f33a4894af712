import { Paper, SimpleGrid, Text, UnstyledButton } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { VeinMatcher } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { Pager, usePaging } from '../../../ui/pager.tsx'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { useShownState } from '../../measuring/tally.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { usePreparation, type Capture } from './preparation.ts'

const galleryQuery = graphql(`
  query VeinGallery($dataset: String!, $matcher: VeinMatcher!, $state: MeasuringState, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      veinImages(matcher: $matcher, state: $state, first: $first, after: $after) {
        totalCount
        nodes {
          key
          url(size: THUMBNAIL)
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`)

const PAGE = 24

function Reason(capture: Capture): ReactNode {
  return (
    <Loaded query={usePreparation(capture)} height={18}>
      {({ reason }) => (
        <Text size="xs" c="dimmed">
          {reason}
        </Text>
      )}
    </Loaded>
  )
}

export function CaptureGallery({ matcher }: { matcher: VeinMatcher }): ReactNode {
  const state = useShownState()
  const paging = usePaging(PAGE, [matcher, state])
  const query = useApiQuery(
    galleryQuery,
    { dataset: useDataset().slug, matcher, state, ...paging.page },
    ({ dataset }) => found(dataset).veinImages,
    { keepPrevious: true },
  )
  const explained = state === 'FAILED' && !query.isPlaceholderData
  return (
    <Loaded query={query} height={400}>
      {(images) => (
        <>
          {images.totalCount === 0 && <Empty title="No such captures" />}
          <SimpleGrid type="container" cols={{ base: 2, '560px': 4, '900px': 6 }} spacing="sm">
            {images.nodes.map(({ key, url }) => (
              <Paper key={key} component="article" aria-label={key} withBorder p={6} miw={0}>
                <UnstyledButton w="100%" aria-label={`Open ${key}`} onClick={() => changeUrl({ capture: key })}>
                  <img
                    src={url ?? undefined}
                    alt=""
                    loading="lazy"
                    style={{ display: 'block', width: '100%', aspectRatio: 1.5, objectFit: 'contain' }}
                  />
                  <Text component="span" display="block" size="xs" fw={550} mt={4} truncate title={key}>
                    {key}
                  </Text>
                </UnstyledButton>
                {explained && <Reason image={key} matcher={matcher} />}
              </Paper>
            ))}
          </SimpleGrid>
          <Pager paging={paging} connection={images} />
        </>
      )}
    </Loaded>
  )
}
