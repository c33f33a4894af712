import { NumberInput, SimpleGrid } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { PointInput } from '../../generated/graphql.ts'
import { word } from '../../ui/format.ts'
import { clamped, dragging } from './dragging.ts'
import { MaskedPhoto, type Size, type View } from './masked-photo.tsx'

/** The most that the API takes. */
const MAX_CORNERS = 500
const EDGES = ['LEFT', 'TOP', 'RIGHT', 'BOTTOM'] as const

/** In per cent of the view's width or height. A field may be blank while it is being typed in. */
type Box = Record<(typeof EDGES)[number], number | string>

function boxAround(outline: PointInput[], { left, top, width, height }: View): Box {
  const xs = outline.map(({ x }) => Math.round((100 * (x - left)) / width))
  const ys = outline.map(({ y }) => Math.round((100 * (y - top)) / height))
  return { LEFT: Math.min(...xs), TOP: Math.min(...ys), RIGHT: Math.max(...xs), BOTTOM: Math.max(...ys) }
}

export function cornersOf({ LEFT, TOP, RIGHT, BOTTOM }: Box, { left, top, width, height }: View): PointInput[] {
  const corner = (x: number | string, y: number | string): PointInput => ({
    x: left + (clamped(Number(x) || 0, 100) * width) / 100,
    y: top + (clamped(Number(y) || 0, 100) * height) / 100,
  })
  return [corner(LEFT, TOP), corner(RIGHT, TOP), corner(RIGHT, BOTTOM), corner(LEFT, BOTTOM)]
}

/** To a tenth of a pixel, since an iris may be only twenty across. */
const rounded = ({ x, y }: PointInput): PointInput => ({ x: Math.round(10 * x) / 10, y: Math.round(10 * y) / 10 })

interface Props {
  src: string
  /** Of what is shown. */
  name: string
  size: Size
  view: View
  outline: PointInput[]
  onChange: (outline: PointInput[]) => void
}

/** A region that is traced on a photo or, by keyboard, set as a rectangle. */
export function RegionFields({ src, name, size, view, outline, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<Box>()
  const [trace, setTrace] = useState<PointInput[]>([])
  const box = typed ?? boxAround(outline, view)

  function extend(to: PointInput): void {
    const longer = [...trace, rounded(to)]
    setTrace(longer)
    // A click is no outline, and must not wipe one out.
    if (longer.length < 3) return
    const step = Math.ceil(longer.length / MAX_CORNERS)
    onChange(longer.filter((_, at) => at % step === 0))
    setTyped(undefined)
  }

  return (
    <>
      <MaskedPhoto
        {...{ src, size, view }}
        label={`${name}, with the region outlined`}
        outlines={[outline]}
        {...dragging(view, (at) => setTrace([rounded(at)]), extend)}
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
              onChange(cornersOf(next, view))
            }}
          />
        ))}
      </SimpleGrid>
    </>
  )
}
