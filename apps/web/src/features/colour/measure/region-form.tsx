import { Button, NumberInput, SimpleGrid, Text } from '@mantine/core'
import { useRef, useState, type PointerEvent, type ReactNode } from 'react'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import type { PointInput, SkinImageFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { word } from '../../../ui/format.ts'
import { useDataset } from '../../shell/dataset.ts'
import { MaskedPhoto } from './masked-photo.tsx'

const drawMutation = graphql(`
  mutation DrawSkinRegion($dataset: String!, $image: String!, $region: [PointInput!]) {
    drawSkinRegion(dataset: $dataset, image: $image, region: $region) {
      drawn
    }
  }
`)

/** The most that the API takes. */
const MAX_CORNERS = 500
const EDGES = ['LEFT', 'TOP', 'RIGHT', 'BOTTOM'] as const

/** In per cent of the photo's width or height. A field may be blank while it is being typed in. */
type Box = Record<(typeof EDGES)[number], number | string>
type Size = { width: number; height: number }

const clamped = (value: number, most: number): number => Math.min(most, Math.max(0, value))

function boxAround(outline: PointInput[], { width, height }: Size): Box {
  const xs = outline.map(({ x }) => Math.round((100 * x) / width))
  const ys = outline.map(({ y }) => Math.round((100 * y) / height))
  return { LEFT: Math.min(...xs), TOP: Math.min(...ys), RIGHT: Math.max(...xs), BOTTOM: Math.max(...ys) }
}

function cornersOf({ LEFT, TOP, RIGHT, BOTTOM }: Box, { width, height }: Size): PointInput[] {
  const corner = (x: number | string, y: number | string): PointInput => ({
    x: (clamped(Number(x) || 0, 100) * width) / 100,
    y: (clamped(Number(y) || 0, 100) * height) / 100,
  })
  return [corner(LEFT, TOP), corner(RIGHT, TOP), corner(RIGHT, BOTTOM), corner(LEFT, BOTTOM)]
}

export function RegionForm({ image, onDone }: { image: SkinImageFragment; onDone: () => void }): ReactNode {
  const { slug } = useDataset()
  const size = { width: image.width!, height: image.height! }
  const [outline, setOutline] = useState(
    image.skinMeasurement?.outlines[0] ?? cornersOf({ LEFT: 30, TOP: 30, RIGHT: 70, BOTTOM: 70 }, size),
  )
  const [typed, setTyped] = useState<Box>()
  const trace = useRef<PointInput[]>([])
  const box = typed ?? boxAround(outline, size)
  const draw = useApiMutation(drawMutation, { done: `Measured ${image.key}`, onSuccess: onDone })
  const save = (region: PointInput[] | null): void => draw.mutate({ dataset: slug, image: image.key, region })

  function extend({ currentTarget, pointerId, clientX, clientY }: PointerEvent<SVGSVGElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse())
    trace.current.push({ x: Math.round(clamped(x, size.width)), y: Math.round(clamped(y, size.height)) })
    // A click is no outline, and must not wipe one out.
    if (trace.current.length < 3) return
    const step = Math.ceil(trace.current.length / MAX_CORNERS)
    setOutline(trace.current.filter((_, at) => at % step === 0))
    setTyped(undefined)
  }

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
      <MaskedPhoto
        src={image.full!}
        label={`${image.key}, with the region outlined`}
        size={size}
        outlines={[outline]}
        style={{ maxHeight: '55vh', cursor: 'crosshair', touchAction: 'none', userSelect: 'none' }}
        onPointerDown={(event) => {
          if (event.button !== 0) return
          event.preventDefault()
          event.currentTarget.setPointerCapture(event.pointerId)
          trace.current = []
          extend(event)
        }}
        onPointerMove={extend}
      />
      <SimpleGrid cols={{ base: 2, xs: 4 }} spacing="xs">
        {EDGES.map((edge) => (
          <NumberInput
            key={edge}
            label={`${word(edge)} edge, %`}
            min={0}
            max={100}
            hideControls
            value={box[edge]}
            onValueChange={({ floatValue }, { source }) => {
              if (source === 'prop') return
              const next = { ...box, [edge]: floatValue ?? '' }
              setTyped(next)
              setOutline(cornersOf(next, size))
            }}
          />
        ))}
      </SimpleGrid>
    </Form>
  )
}
