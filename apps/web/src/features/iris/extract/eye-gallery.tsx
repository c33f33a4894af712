import { Paper, SimpleGrid, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { Pager, usePaging } from '../../../ui/pager.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useShownState } from '../../measuring/tally.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { PhotoEyes } from './photo-eyes.tsx'

const galleryQuery = graphql(`
  query IrisGallery($dataset: String!, $state: MeasuringState, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      irisImages(state: $state, first: $first, after: $after) {
        totalCount
        nodes {
          ...IrisImage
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

export function EyeGallery(): ReactNode {
  const { slug } = useDataset()
  const url = useUrlState()
  const state = useShownState()
  const paging = usePaging(PAGE, state)
  const query = useApiQuery(
    galleryQuery,
    { dataset: slug, state, ...paging.page },
    ({ dataset }) => found(dataset).irisImages,
    { keepPrevious: true },
  )
  return (
    <Loaded query={query} height={400}>
      {(images) => (
        <>
          {images.totalCount === 0 && <Empty title="No such photos" />}
          <SimpleGrid type="container" cols={{ base: 1, '500px': 2, '860px': 3 }} spacing="sm">
            {images.nodes.map((image) => (
              <Paper key={image.key} component="article" aria-label={image.key} withBorder p="sm" miw={0}>
                <Stack gap="xs">
                  <Text size="sm" fw={600} truncate title={image.key}>
                    {image.key}
                  </Text>
                  <PhotoEyes
                    image={image}
                    addressOf={(eye) => datasetPath(slug, 'iris', { ...url, photo: image.key, eye })}
                    onOpen={(eye) => changeUrl({ photo: image.key, eye })}
                  />
                </Stack>
              </Paper>
            ))}
          </SimpleGrid>
          <Pager paging={paging} connection={images} />
        </>
      )}
    </Loaded>
  )
}
