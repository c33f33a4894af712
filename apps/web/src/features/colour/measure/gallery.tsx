import { Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { SkinImageFragment, SkinMask, MeasuringState } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DialogButton, quiet } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { Pager, usePaging } from '../../../ui/pager.tsx'
import { MaskedPhoto } from '../../measuring/masked-photo.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { MeasuredColour } from './measured-colour.tsx'
import { RegionForm } from './region-form.tsx'

graphql(`
  fragment SkinImage on Image {
    key
    width
    height
    thumbnail: url(size: THUMBNAIL)
    full: url(size: FULL)
    skinMeasurement(mask: $mask) {
      ...SkinMeasurement
    }
  }
`)
const galleryQuery = graphql(`
  query SkinGallery($dataset: String!, $mask: SkinMask!, $state: MeasuringState, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      skinImages(mask: $mask, state: $state, first: $first, after: $after) {
        totalCount
        nodes {
          ...SkinImage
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

function Tile({ image, drawable }: { image: SkinImageFragment; drawable: boolean }): ReactNode {
  const { key, thumbnail, width, height, skinMeasurement } = image
  const outlines = skinMeasurement?.outlines ?? []
  return (
    <Paper component="article" aria-label={key} withBorder p="sm" miw={0}>
      <Stack gap="xs">
        <MaskedPhoto
          src={thumbnail!}
          label={outlines.length > 0 ? `${key}, with its mask outlined` : key}
          size={{ width: width!, height: height! }}
          outlines={outlines}
          style={{ aspectRatio: 1 }}
        />
        <Group justify="space-between" wrap="nowrap" gap={0}>
          <Text size="sm" fw={600} truncate title={key}>
            {key}
          </Text>
          {drawable && (
            <DialogButton
              {...quiet}
              flex="none"
              label={skinMeasurement?.drawn ? 'Redraw' : 'Draw'}
              title={`${skinMeasurement?.drawn ? 'Redraw' : 'Draw'} a region on ${key}`}
              width="xl"
            >
              {(close) => <RegionForm image={image} onDone={close} />}
            </DialogButton>
          )}
        </Group>
        <MeasuredColour measurement={skinMeasurement} />
      </Stack>
    </Paper>
  )
}

export function Gallery({ mask, state }: { mask: SkinMask; state?: MeasuringState }): ReactNode {
  const { slug, permissions } = useDataset()
  const paging = usePaging(PAGE, [mask, state])
  const query = useApiQuery(
    galleryQuery,
    { dataset: slug, mask, state, ...paging.page },
    ({ dataset }) => found(dataset).skinImages,
    { keepPrevious: true },
  )
  return (
    <Loaded query={query} height={400}>
      {(images) => (
        <>
          {images.totalCount === 0 && <Empty title="No such photos" />}
          <SimpleGrid type="container" cols={{ base: 1, '500px': 2, '760px': 3, '1020px': 4 }} spacing="sm">
            {images.nodes.map((image) => (
              <Tile key={image.key} image={image} drawable={mask === 'CLOSE_UP' && permissions.includes('CURATE')} />
            ))}
          </SimpleGrid>
          <Pager paging={paging} connection={images} />
        </>
      )}
    </Loaded>
  )
}
