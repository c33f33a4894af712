// Section 3.2 of the paper: equalise the area between the eyes, find Canny's edges, and look for the frame's bridge.
import type { Landmarks } from '../face/find-faces.ts'
import { withOpenCv } from '../opencv.ts'
import { middleOf } from '../photo/outline.ts'
import { readPart } from '../photo/raster.ts'
import { CORNERS, distance, frameAround, type Size } from './eye-frame.ts'
import { DARK } from './sector.ts'

/** In distances between the inner corners of the eyes. A bridge sits level with them or a little higher. */
const AREA = { width: 0.6, height: 0.8, raised: 0.12 }
const WIDTH = 48
const SMOOTHING = 1.2
const CANNY = [60, 150] as const
/** Of the area's width. */
const LEAST_LENGTH = 0.5
const MOST_TILT = (20 * Math.PI) / 180
/** How much darker one side of a line is in the photo, as a share. Equalising makes edges of the faintest wrinkle. */
const LEAST_CONTRAST = 0.13
/** Pixels above and below a line, within which its contrast is taken. */
const ACROSS = [-3, -2, -1, 0, 1, 2, 3]

/** Throws UnreadablePhoto. */
export async function wearsGlasses(photo: Uint8Array | string, face: Landmarks, size: Size): Promise<boolean> {
  const [right, left] = [face[CORNERS.RIGHT[1]]!, face[CORNERS.LEFT[1]]!]
  const [gap, { x, y }] = [distance(right, left), middleOf([right, left])]
  const area = { width: AREA.width * gap, height: AREA.height * gap }
  const { data, width, height } = await readPart(photo, frameAround({ x, y: y - AREA.raised * gap }, area, size), WIDTH)
  const roll = Math.atan2(left.y - right.y, left.x - right.x)

  return withOpenCv((cv, own) => {
    const [grey, edges, lines] = [own(new cv.Mat()), own(new cv.Mat()), own(new cv.Mat())]
    cv.cvtColor(own(cv.matFromArray(height, width, cv.CV_8UC3, data)), grey, cv.COLOR_RGB2GRAY)
    cv.equalizeHist(grey, edges)
    cv.GaussianBlur(edges, edges, new cv.Size(0, 0), SMOOTHING)
    cv.Canny(edges, edges, ...CANNY)
    // A bridge is arched, and holds a straight line only once its edge is thickened.
    cv.dilate(edges, edges, own(cv.Mat.ones(3, 1, cv.CV_8UC1)))
    const [least, square] = [Math.round(LEAST_LENGTH * width), Math.PI / 2 + Math.atan(Math.tan(roll))]
    const [from, to] = [Math.max(0, square - MOST_TILT), Math.min(Math.PI, square + MOST_TILT)]
    cv.HoughLines(edges, lines, 1, Math.PI / 90, least, 0, 0, from, to)

    const [levels, onEdge, found] = [grey.data, edges.data, lines.data32F]
    const isBridge = (column: number, row: number): boolean => {
      const across = ACROSS.map((down) => levels[(row + down) * width + column] ?? NaN)
      const contrast = 1 - (Math.min(...across) + DARK) / (Math.max(...across) + DARK)
      return contrast >= LEAST_CONTRAST && onEdge[row * width + column]! > 0
    }
    for (let at = 0; at < found.length; at += lines.channels()) {
      const [reach, angle] = [found[at]!, found[at + 1]!]
      let length = 0
      for (let column = 0; column < width; column++) {
        if (isBridge(column, Math.round((reach - column * Math.cos(angle)) / Math.sin(angle)))) length++
      }
      if (length >= least) return true
    }
    return false
  })
}
