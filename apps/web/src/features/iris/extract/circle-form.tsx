import { Button, NumberInput, SimpleGrid, Text } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { CircleInput, PointInput } from '../../../generated/graphql.ts'
import { Form } from '../../../ui/form.tsx'
import { dragging } from '../../measuring/dragging.ts'
import { MaskedPhoto } from '../../measuring/masked-photo.tsx'
import { useCorrection, type EditorProps } from './correction.ts'
import { cropOf, eyeName, type Eye } from './eye.ts'

const FIELDS = [
  ['x', 'Centre x'],
  ['y', 'Centre y'],
  ['radius', 'Radius'],
] as const

/** A press this near the rim, in radii, takes hold of it. */
const RIM = 0.25

const tenths = (value: number): number => Math.round(10 * value) / 10

/** The circle in force or, where none was found, one in the middle of the frame. */
export const circleOf = ({ circle, frame: { left, top, width, height } }: Eye): CircleInput =>
  circle ?? { x: left + width / 2, y: top + height / 2, radius: Math.min(width, height) / 5 }

export function CircleForm({ image, eye, onDone }: EditorProps): ReactNode {
  const start = circleOf(eye)
  // A field may be blank while it is being typed in.
  const [typed, setTyped] = useState<Record<keyof CircleInput, number | string>>({
    x: tenths(start.x),
    y: tenths(start.y),
    radius: tenths(start.radius),
  })
  // The rim, or a point as seen from the centre.
  const [held, setHeld] = useState<'rim' | PointInput>('rim')
  const circle = { x: Number(typed.x) || 0, y: Number(typed.y) || 0, radius: Number(typed.radius) || 0 }
  const correction = useCorrection({ image, eye }, onDone)
  const fromCentre = ({ x, y }: PointInput): number => Math.hypot(x - circle.x, y - circle.y)

  function press(at: PointInput): void {
    const out = fromCentre(at) / circle.radius
    if (out < 1 - RIM) return setHeld({ x: at.x - circle.x, y: at.y - circle.y })
    if (out <= 1 + RIM) return setHeld('rim')
    setHeld({ x: 0, y: 0 })
    setTyped({ ...typed, x: tenths(at.x), y: tenths(at.y) })
  }
  function drag(to: PointInput): void {
    if (held === 'rim') setTyped({ ...typed, radius: Math.max(1, tenths(fromCentre(to))) })
    else setTyped({ ...typed, x: tenths(to.x - held.x), y: tenths(to.y - held.y) })
  }

  return (
    <Form
      submit="Save and measure"
      status={correction}
      onSubmit={() => correction.save({ circle })}
      beside={
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
      }
    >
      <Text size="sm">
        Fit the circle to the outer rim of the iris. Drag its middle to move it and its rim to resize it, or use the
        arrow keys in the fields, which are in pixels of the photo.
        {eye.region && ' The colour will still come from the drawn region.'}
      </Text>
      <MaskedPhoto
        {...cropOf({ image, eye })}
        label={`${eyeName(image.key, eye.side)}, with the circle`}
        circle={circle}
        outlines={[]}
        {...dragging(eye.frame, press, drag)}
      />
      <SimpleGrid cols={3} spacing="xs">
        {FIELDS.map(([name, label]) => (
          <NumberInput
            key={name}
            label={label}
            required
            withAsterisk={false}
            min={name === 'radius' ? 1 : 0}
            decimalScale={1}
            hideControls
            value={typed[name]}
            onChange={(value) => setTyped((before) => ({ ...before, [name]: value }))}
          />
        ))}
      </SimpleGrid>
    </Form>
  )
}
