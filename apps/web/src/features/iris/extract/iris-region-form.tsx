import { Button, Text } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import type { PointInput } from '../../../generated/graphql.ts'
import { Form } from '../../../ui/form.tsx'
import { RegionFields } from '../../measuring/region-fields.tsx'
import { circleOf } from './circle-form.tsx'
import { useCorrection, type EditorProps } from './correction.ts'
import { cropOf, eyeName, type Eye } from './eye.ts'

/** A rectangle below the pupil, where lashes and reflections are rarest. In radii from the centre. */
const BELOW_PUPIL = [
  [-0.5, 0.45],
  [0.5, 0.45],
  [0.5, 0.8],
  [-0.5, 0.8],
] as const

function firstOutline(eye: Eye): PointInput[] {
  const { x, y, radius } = circleOf(eye)
  return eye.region ?? BELOW_PUPIL.map(([across, down]) => ({ x: x + across * radius, y: y + down * radius }))
}

export function IrisRegionForm({ image, eye, onDone }: EditorProps): ReactNode {
  const [region, setRegion] = useState(firstOutline(eye))
  const correction = useCorrection({ image, eye }, onDone)
  return (
    <Form
      submit="Save and measure"
      status={correction}
      onSubmit={() => correction.save({ region })}
      beside={
        <Button variant="default" onClick={onDone}>
          Cancel
        </Button>
      }
    >
      <Text size="sm">
        Trace around a part of the iris without pupil, lid or lashes, or set the edges of a rectangle below. The colour
        then comes from this region alone.
      </Text>
      <RegionFields
        {...cropOf({ image, eye })}
        name={eyeName(image.key, eye.side)}
        outline={region}
        onChange={setRegion}
      />
    </Form>
  )
}
