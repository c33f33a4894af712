// Alignment, and the region of interest. Its length is a share of the capture's, which a device keeps constant. Each of
// its columns is stretched from edge to edge, so it holds no background and no outline for a matcher to latch on to.
import type { Finger } from './find-finger.ts'
import { type Plane, planeOf, through, toMat, type Tools } from './plane.ts'

export const REGION_WIDTH = 264
export const REGION_HEIGHT = 96

/** The columns from `first` to `last` show the finger. The others, as beyond a fingertip, mirror them. */
export interface Region extends Plane {
  first: number
  last: number
}

/** The shares left out at each end of the capture, and at each edge of the finger. */
const [END_MARGIN, EDGE_MARGIN] = [0.05, 0.13]

/** Turned and moved so that the centre line is the middle row. */
export function aligned(tools: Tools, finger: Finger): Finger {
  const { cv, own } = tools
  const { width, height } = finger.picture
  const [cos, sin] = [Math.cos(finger.angle), Math.sin(finger.angle)]
  const [centreX, centreY] = [(width - 1) / 2, (height - 1) / 2]
  const turn = (x: number, y: number): [number, number] => [
    centreX + cos * (x - centreX) + sin * (y - finger.middle),
    centreY - sin * (x - centreX) + cos * (y - finger.middle),
  ]
  const [left, top] = turn(0, 0)
  const matrix = own(cv.matFromArray(2, 3, cv.CV_64F, [cos, sin, left, -sin, cos, top]))
  const picture = through(tools, finger.picture, (from, to) =>
    cv.warpAffine(from, to, matrix, new cv.Size(width, height), cv.INTER_LINEAR, cv.BORDER_REPLICATE),
  )
  const turnEdge = (edge: Float32Array): Float32Array => {
    const points = [...edge].map((y, x) => turn(x, y))
    let next = 0
    return edge.map((_, x) => {
      while (next < width - 1 && points[next]![0] < x) next++
      return points[next]![1]
    })
  }
  const ends = (x: number): number[] => [finger.upper, finger.lower].map((edge) => turn(x, edge[x]!)[0])
  return {
    ...finger,
    picture,
    upper: turnEdge(finger.upper),
    lower: turnEdge(finger.lower),
    first: Math.max(0, ...ends(finger.first).map(Math.ceil)),
    last: Math.min(width - 1, ...ends(finger.last).map(Math.floor)),
    middle: centreY,
    angle: 0,
  }
}

export function regionOf(tools: Tools, { picture, upper, lower, first, last }: Finger): Region {
  const { cv } = tools
  const start = END_MARGIN * (picture.width - 1)
  const step = (picture.width - 1 - 2 * start) / (REGION_WIDTH - 1)
  const columnAt = (x: number): number => {
    const column = start + step * x
    return column < first ? 2 * first - column : column > last ? 2 * last - column : column
  }
  const rowAt = (x: number, y: number): number => {
    const column = Math.min(last, Math.max(first, Math.round(columnAt(x))))
    const share = EDGE_MARGIN + ((1 - 2 * EDGE_MARGIN) * y) / (REGION_HEIGHT - 1)
    return upper[column]! + share * (lower[column]! - upper[column]!)
  }
  const [columns, rows] = [columnAt, rowAt].map((at) => toMat(tools, planeOf(REGION_WIDTH, REGION_HEIGHT, at)))
  return {
    ...through(tools, picture, (from, to) => cv.remap(from, to, columns!, rows!, cv.INTER_LINEAR, cv.BORDER_REPLICATE)),
    first: Math.max(0, Math.ceil((first - start) / step)),
    last: Math.min(REGION_WIDTH - 1, Math.floor((last - start) / step)),
  }
}
