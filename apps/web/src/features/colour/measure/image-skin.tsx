import { SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { SkinMask } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Card } from '../../../ui/page.tsx'
import { MaskedPhoto } from '../../measuring/masked-photo.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { MeasuredColour } from './measured-colour.tsx'
import { MASKS } from './measurement.ts'

const skinQuery = graphql(`
  query ImageSkin($dataset: String!, $key: String!) {
    dataset(slug: $dataset) {
      image(key: $key) {
        url(size: THUMBNAIL)
        width
        height
        CIRCLE: skinMeasurement(mask: CIRCLE) {
          ...SkinMeasurement
        }
        CHEEKS_AND_FOREHEAD: skinMeasurement(mask: CHEEKS_AND_FOREHEAD) {
          ...SkinMeasurement
        }
        CLOSE_UP: skinMeasurement(mask: CLOSE_UP) {
          ...SkinMeasurement
        }
      }
    }
  }
`)

/** Each mask that has been tried on an image. Nothing, if none has. */
export function ImageSkin({ imageKey }: { imageKey: string }): ReactNode {
  const variables = { dataset: useDataset().slug, key: imageKey }
  const image = useApiQuery(skinQuery, variables, ({ dataset }) => dataset?.image ?? null).data
  const masks = (Object.keys(MASKS) as SkinMask[]).filter((mask) => image?.[mask])
  if (!image || masks.length === 0) return null
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
      {masks.map((mask) => (
        <Card key={mask} title={MASKS[mask].label}>
          <MaskedPhoto
            src={image.url!}
            label={`${MASKS[mask].label} on ${imageKey}`}
            size={{ width: image.width!, height: image.height! }}
            outlines={image[mask]!.outlines}
          />
          <MeasuredColour measurement={image[mask]} />
        </Card>
      ))}
    </SimpleGrid>
  )
}
