import { Anchor, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ImageOrder, ImagePageFragment, ImageRowFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { firstPage, Pager, type Paging } from '../../ui/pager.tsx'
import { parseSort, sortText } from '../../ui/sort.ts'
import { changeUrl } from '../../ui/use-url-state.ts'
import type { Attribute, Catalogue, Source } from '../datasets/catalogue.ts'
import { attributeId, attributeTitle, findField, sourceId } from '../datasets/fields.ts'
import { useDataset } from '../shell/dataset.ts'
import { LabelText } from './label-text.tsx'

graphql(`
  fragment ImageRow on Image {
    key
    url(size: THUMBNAIL)
    labels {
      source
      category {
        label
        swatch
      }
    }
    attributes {
      name
      value
    }
    subject {
      key
      attributes {
        name
        value
      }
    }
  }
`)
graphql(`
  fragment ImagePage on ImageConnection {
    totalCount
    nodes {
      ...ImageRow
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
`)

export function imageOrder(catalogue: Catalogue, sort: string | undefined): ImageOrder | undefined {
  const column = parseSort(sort)
  if (!column) return undefined
  const { source, attribute } = findField(catalogue, column.id)
  return {
    source: source?.name,
    attribute: attribute?.name,
    of: attribute?.of,
    subject: column.id === 'subject' || undefined,
    descending: column.desc,
  }
}

export const thumbnailColumn: Column<Pick<ImageRowFragment, 'key' | 'url'>> = {
  header: 'Photo',
  untitled: true,
  cell: ({ key, url }) =>
    url && (
      // The key beside it is the keyboard's way to the same view.
      <img
        src={url}
        alt=""
        loading="lazy"
        width={56}
        height={56}
        onClick={() => changeUrl({ image: key })}
        style={{
          display: 'block',
          objectFit: 'contain',
          padding: 3,
          borderRadius: 4,
          background: 'var(--photo-surround)',
          cursor: 'pointer',
        }}
      />
    ),
}

export const keyColumn: Column<Pick<ImageRowFragment, 'key'>> = {
  id: 'key',
  header: 'Key',
  sortable: true,
  cell: ({ key }) => (
    <Anchor
      component="button"
      type="button"
      size="sm"
      underline="hover"
      truncate
      maw={280}
      display="block"
      py={2}
      onClick={() => changeUrl({ image: key })}
    >
      {key}
    </Anchor>
  ),
}

const clipped = (text: string | undefined): ReactNode => (
  <Text size="sm" truncate maw={220} title={text}>
    {text}
  </Text>
)

const subjectColumn: Column<ImageRowFragment> = {
  id: 'subject',
  header: 'Subject',
  sortable: true,
  cell: ({ subject }) => clipped(subject?.key),
}

const sourceColumn = (source: Source): Column<ImageRowFragment> => ({
  id: sourceId(source),
  header: source.name,
  sortable: true,
  cell: ({ labels }) => <LabelText label={labels.find((label) => label.source === source.name)} />,
})

const attributeColumn = (attribute: Attribute): Column<ImageRowFragment> => ({
  id: attributeId(attribute),
  header: attributeTitle(attribute),
  sortable: true,
  cell: (image) =>
    clipped(
      (attribute.of === 'SUBJECT' ? image.subject : image)?.attributes.find(({ name }) => name === attribute.name)
        ?.value,
    ),
})

interface Props {
  images: ImagePageFragment
  paging: Paging
  /** Its sources and attributes become the columns. */
  catalogue: Catalogue
  sort: string | undefined
  empty: string
}

/** Puts its order and the opened image in the URL, as `sort` and `image`. Show an ImageDetail beside it. */
export function ImageTable({ images, paging, catalogue, sort, empty }: Props): ReactNode {
  const { subjectCount } = useDataset()
  return (
    <>
      <DataTable
        label="Images"
        empty={empty}
        rows={images.nodes}
        rowId={({ key }) => key}
        sort={parseSort(sort)}
        onSort={(sort) => changeUrl({ sort: sortText(sort), ...firstPage })}
        columns={[
          ...(catalogue.imagesWithPixels > 0 ? [thumbnailColumn] : []),
          keyColumn,
          ...(subjectCount > 0 ? [subjectColumn] : []),
          ...catalogue.sources.map(sourceColumn),
          ...catalogue.attributes.map(attributeColumn),
        ]}
      />
      <Pager paging={paging} connection={images} />
    </>
  )
}
