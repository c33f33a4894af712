import type { PointerEvent, SVGProps } from 'react'
import type { PointInput } from '../../generated/graphql.ts'
import type { View } from './masked-photo.tsx'

export const clamped = (value: number, most: number): number => Math.min(most, Math.max(0, value))

type Props = Pick<SVGProps<SVGSVGElement>, 'style' | 'onPointerDown' | 'onPointerMove'>

/** What makes a MaskedPhoto follow a mouse, pen or finger. Points are in the photo's pixels, and stay in `view`. */
export function dragging(view: View, onPress: (at: PointInput) => void, onDrag: (to: PointInput) => void): Props {
  function pointOf({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): PointInput {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()!.inverse())
    return { x: view.left + clamped(x - view.left, view.width), y: view.top + clamped(y - view.top, view.height) }
  }
  return {
    style: { maxHeight: '55vh', cursor: 'crosshair', touchAction: 'none', userSelect: 'none' },
    onPointerDown(event) {
      if (event.button !== 0) return
      event.preventDefault()
      event.currentTarget.setPointerCapture(event.pointerId)
      onPress(pointOf(event))
    },
    onPointerMove(event) {
      if (event.currentTarget.hasPointerCapture(event.pointerId)) onDrag(pointOf(event))
    },
  }
}
