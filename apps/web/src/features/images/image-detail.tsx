import { Anchor, Center, Modal, SimpleGrid, Stack, Text } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Facts } from '../../ui/facts.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { ImageSkin } from '../colour/measure/image-skin.tsx'
import { SyntheticBadge } from '../datasets/synthetic-badge.tsx'
import { ImageIris } from '../iris/extract/image-iris.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { LabelShares } from './label-shares.tsx'
import { LabelText } from './label-text.tsx'

const imageQuery = graphql(`
  query Image($dataset: String!, $key: String!) {
    dataset(slug: $dataset) {
      image(key: $key) {
        ...ImageRow
        full: url(size: FULL)
        width
        height
        labels {
          probabilities
        }
      }
      sources {
        name
        scale {
          categories {
            label
          }
        }
      }
    }
  }
`)

function FactList({ title, facts }: { title: string; facts: [string, ReactNode][] }): ReactNode {
  if (facts.length === 0) return null
  return (
    <div>
      <Text size="sm" fw={600} mb={4}>
        {title}
      </Text>
      <Facts facts={facts} />
    </div>
  )
}

const pairs = (attributes: { name: string; value: string }[]): [string, ReactNode][] =>
  attributes.map(({ name, value }) => [name, value])

function Details({ imageKey }: { imageKey: string }): ReactNode {
  const { slug, synthetic } = useDataset()
  const query = useApiQuery(imageQuery, { dataset: slug, key: imageKey }, ({ dataset }) => ({
    ...found(found(dataset).image, 'image'),
    sources: found(dataset).sources,
  }))
  return (
    <Loaded query={query} height={320}>
      {({ full, width, height, labels, attributes, subject, sources }) => (
        <SimpleGrid cols={{ base: 1, sm: full ? 2 : 1 }} spacing="lg">
          {full && (
            <Center bg="var(--photo-surround)" p="lg" bdrs={6} mih={280}>
              <img src={full} alt={`Image ${imageKey}`} style={{ maxWidth: '100%', maxHeight: '65vh' }} />
            </Center>
          )}
          <Stack gap="md">
            {synthetic && <SyntheticBadge />}
            <FactList
              title="Labels"
              facts={labels.map((label) => [
                label.source,
                <>
                  <LabelText label={label} />
                  <LabelShares
                    shares={label.probabilities}
                    categories={sources.find(({ name }) => name === label.source)?.scale.categories}
                  />
                </>,
              ])}
            />
            <FactList
              title="Image"
              facts={[...pairs(attributes), ['Pixels', full ? `${width} × ${height}` : 'Not stored']]}
            />
            {subject && (
              <FactList
                title="Subject"
                facts={[
                  [
                    'Key',
                    <Anchor
                      component={Link}
                      size="sm"
                      href={datasetPath(slug, 'images', { where: JSON.stringify({ subjects: [subject.key] }) })}
                    >
                      {subject.key}
                    </Anchor>,
                  ],
                  ...pairs(subject.attributes),
                ]}
              />
            )}
          </Stack>
        </SimpleGrid>
      )}
    </Loaded>
  )
}

/** Shows the image that the URL's `image` names, above whatever `children` gives for its key. */
export function ImageDetail({ children }: { children?: (key: string) => ReactNode }): ReactNode {
  const { image } = useUrlState()
  return (
    <Modal
      opened={image !== undefined}
      onClose={() => changeUrl({ image: null })}
      title={image}
      size="56rem"
      zIndex={250}
    >
      {image !== undefined && (
        <Stack>
          <Details imageKey={image} />
          <ImageSkin imageKey={image} />
          <ImageIris imageKey={image} />
          {children?.(image)}
        </Stack>
      )}
    </Modal>
  )
}
