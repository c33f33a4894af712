import type { Landmarks } from '../face/find-faces.ts'
import { circle, middleOf, type Point } from '../photo/outline.ts'
import { PICTURE_WIDTH } from './eye-picture.ts'
import type { Circle, EyeEdit, EyeFrame, EyeSide } from './iris-result.ts'

export interface Size {
  width: number
  height: number
}

/** Where to look for an iris, and the least and greatest radius that it may have. */
export interface EyeSearch {
  side: EyeSide
  frame: EyeFrame
  radii: [number, number]
}

/** Face Mesh's outer and inner corner of each eye. */
export const CORNERS = { RIGHT: [33, 133], LEFT: [263, 362] } as const

/** In distances between an eye's corners. */
const FACE_FRAME = { width: 1.6, height: 0.9 }
const FACE_RADII = [0.17, 0.28] as const
/** Of the frame's width. */
const CLOSE_UP_RADII = [0.05, 0.35] as const
/** Of a frame's width, which bounds the work on it. */
export const MAX_HEIGHT = 2
/** An edit narrower than this share of its frame would leave too few pixels at the working width. */
const LEAST_EDIT = 0.08
/** The width of a frame around such an edit, in widths of the edit. */
const AROUND_EDIT = 4

export const distance = (from: Point, to: Point): number => Math.hypot(to.x - from.x, to.y - from.y)

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value))

/** Moved into the photo, and cut where it is larger. */
export function frameAround({ x, y }: Point, size: Size, photo: Size): EyeFrame {
  const width = clamp(Math.round(size.width), 1, photo.width)
  const height = clamp(Math.round(size.height), 1, Math.min(photo.height, MAX_HEIGHT * width))
  const left = clamp(Math.round(x - width / 2), 0, photo.width - width)
  return { left, top: clamp(Math.round(y - height / 2), 0, photo.height - height), width, height }
}

export function eyesOfFace(face: Landmarks, photo: Size): EyeSearch[] {
  const corners = (side: keyof typeof CORNERS): [Point, Point] => [face[CORNERS[side][0]]!, face[CORNERS[side][1]]!]
  // Both irises are one size, and the far eye of a turned head looks shorter.
  const length = Math.max(distance(...corners('LEFT')), distance(...corners('RIGHT')))
  return (['LEFT', 'RIGHT'] as const).map((side) => {
    const [outer, inner] = corners(side)
    const size = { width: FACE_FRAME.width * length, height: FACE_FRAME.height * length + Math.abs(outer.y - inner.y) }
    const frame = frameAround(middleOf([outer, inner]), size, photo)
    return { side, frame, radii: [FACE_RADII[0] * length, FACE_RADII[1] * length] }
  })
}

export function eyeOfCloseUp(photo: Size): EyeSearch {
  const frame = frameAround({ x: photo.width / 2, y: photo.height / 2 }, photo, photo)
  return { side: 'SINGLE', frame, radii: [CLOSE_UP_RADII[0] * frame.width, CLOSE_UP_RADII[1] * frame.width] }
}

/** The same frame if it shows the edit whole and large enough, and otherwise one around the edit. */
export function frameShowing(edit: EyeEdit, frame: EyeFrame, photo: Size): EyeFrame {
  const outline = edit.region ?? (edit.circle && circle(edit.circle, edit.circle.radius))
  if (!outline?.length) return frame
  const span = (axis: keyof Point, size: number): [number, number] => {
    const values = outline.map((point) => clamp(point[axis], 0, size))
    return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
  }
  const [[left, right], [top, bottom]] = [span('x', photo.width), span('y', photo.height)]
  const extent = Math.max(right - left, bottom - top)
  const inside =
    left >= frame.left && right <= frame.left + frame.width && top >= frame.top && bottom <= frame.top + frame.height
  if (inside && (extent >= LEAST_EDIT * frame.width || frame.width <= PICTURE_WIDTH)) return frame
  const width = Math.max(AROUND_EDIT * extent, Math.min(frame.width, PICTURE_WIDTH))
  const size = { width, height: (width * FACE_FRAME.height) / FACE_FRAME.width }
  return frameAround({ x: (left + right) / 2, y: (top + bottom) / 2 }, size, photo)
}

/** An edit in pixels of the frame's picture. */
export function inPicture({ circle, region }: EyeEdit, frame: EyeFrame, picture: Size): EyeEdit {
  const place = ({ x, y }: Point): Point => ({
    x: ((x - frame.left) * picture.width) / frame.width,
    y: ((y - frame.top) * picture.height) / frame.height,
  })
  return {
    circle: circle && { ...place(circle), radius: (circle.radius * picture.width) / frame.width },
    region: region?.map(place),
  }
}

/** A circle of the frame's picture in pixels of the original, to a hundredth. */
export function inPhoto({ x, y, radius }: Circle, frame: EyeFrame, picture: Size): Circle {
  const rounded = (value: number): number => Math.round(100 * value) / 100
  return {
    x: rounded(frame.left + (x * frame.width) / picture.width),
    y: rounded(frame.top + (y * frame.height) / picture.height),
    radius: rounded((radius * frame.width) / picture.width),
  }
}
