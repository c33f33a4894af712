import { Button, Text } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { PointInput, SkinImageFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { cornersOf, RegionFields } from '../../measuring/region-fields.tsx'
import { useDataset } from '../../shell/dataset.ts'

const drawMutation = graphql(`
  mutation DrawSkinRegion($dataset: String!, $image: String!, $region: [PointInput!]) {
    drawSkinRegion(dataset: $dataset, image: $image, region: $region) {
      drawn
    }
  }
`)

export function RegionForm({ image, onDone }: { image: SkinImageFragment; onDone: () => void }): ReactNode {
  const { slug } = useDataset()
  const size = { width: image.width!, height: image.height! }
  const view = { left: 0, top: 0, ...size }
  const [outline, setOutline] = useState(
    image.skinMeasurement?.outlines[0] ?? cornersOf({ LEFT: 30, TOP: 30, RIGHT: 70, BOTTOM: 70 }, view),
  )
  const draw = useApiMutation(drawMutation, { done: `Measured ${image.key}`, onSuccess: onDone })
  const save = (region: PointInput[] | null): void => draw.mutate({ dataset: slug, image: image.key, region })

  return (
    <Form
      submit="Save and measure"
      status={draw}
      onSubmit={() => save(outline)}
      beside={
        image.skinMeasurement?.drawn && (
          <Button variant="default" disabled={draw.isPending} onClick={() => save(null)}>
            Use the central circle
          </Button>
        )
      }
    >
      <Text size="sm">Trace around bare, evenly lit skin, or set the edges of a rectangle below.</Text>
      <RegionFields src={image.full!} name={image.key} {...{ size, view, outline }} onChange={setOutline} />
    </Form>
  )
}
