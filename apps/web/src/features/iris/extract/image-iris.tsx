import { Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { Card } from '../../../ui/page.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import { irisImageQuery } from './eye.ts'
import { PhotoEyes } from './photo-eyes.tsx'

/** An image's irises. Nothing, if they have not been looked for. */
export function ImageIris({ imageKey }: { imageKey: string }): ReactNode {
  const { slug } = useDataset()
  const image = useApiQuery(
    irisImageQuery,
    { dataset: slug, key: imageKey },
    ({ dataset }) => dataset?.image ?? null,
  ).data
  if (!image?.iris) return null
  return (
    <Card title="Irises">
      <Stack gap="xs" maw={260 * Math.max(1, image.iris.eyes.length)}>
        <PhotoEyes image={image} addressOf={(side) => datasetPath(slug, 'iris', { photo: imageKey, eye: side })} />
      </Stack>
    </Card>
  )
}
