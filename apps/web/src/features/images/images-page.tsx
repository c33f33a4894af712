'use client'
import { Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { counted } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { firstPage, useUrlPaging } from '../../ui/pager.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import { FilterEditor } from '../filters/filter-editor.tsx'
import { filterText, parseFilter } from '../filters/filter.ts'
import { QueryButton } from '../results/query-button.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { ImageDetail } from './image-detail.tsx'
import { imageOrder, ImageTable } from './image-table.tsx'

const imagesQuery = graphql(`
  query Images($dataset: String!, $where: Filter, $orderBy: ImageOrder, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      images(where: $where, orderBy: $orderBy, first: $first, after: $after) {
        ...ImagePage
      }
    }
  }
`)

function Images({ catalogue }: { catalogue: Catalogue }): ReactNode {
  const url = useUrlState()
  const scope = { dataset: useDataset().slug, where: parseFilter(url.where), orderBy: imageOrder(catalogue, url.sort) }
  const paging = useUrlPaging(25)
  const query = useApiQuery(imagesQuery, { ...scope, ...paging.page }, ({ dataset }) => found(dataset).images, {
    keepPrevious: true,
  })
  return (
    <Stack gap="sm">
      <Group justify="space-between" gap="xs">
        <FilterEditor
          catalogue={catalogue}
          value={scope.where}
          onChange={(filter) => changeUrl({ where: filterText(filter), ...firstPage })}
        />
        <Group gap="xs">
          <Text size="sm" c="dimmed" role="status">
            {query.data && counted(query.data.totalCount, 'image')}
          </Text>
          <QueryButton query={query.sent} of="Images" />
        </Group>
      </Group>
      <Loaded query={query} height={480}>
        {(images) => (
          <ImageTable
            images={images}
            paging={paging}
            catalogue={catalogue}
            sort={url.sort}
            empty="No image matches this filter."
          />
        )}
      </Loaded>
      <ImageDetail />
    </Stack>
  )
}

export function ImagesPage(): ReactNode {
  const { slug, imageCount, permissions } = useDataset()
  const catalogue = useCatalogue()
  return (
    <Page title="Images">
      {imageCount === 0 ? (
        <Empty
          title="No images yet"
          action={
            permissions.includes('CURATE') && <LinkButton href={datasetPath(slug, 'import')}>Import files</LinkButton>
          }
        >
          Images come from a folder or a zip of photos, or from the keys in a label file.
        </Empty>
      ) : (
        <Loaded query={catalogue} height={480}>
          {(catalogue) => <Images catalogue={catalogue} />}
        </Loaded>
      )}
    </Page>
  )
}
