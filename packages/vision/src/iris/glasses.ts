// Section 3.2 of the paper: equalise the area between the eyes, find Canny's edges, and look for the frame's bridge.
import type { Landmarks } from '../face/find-faces.ts'
import { withOpenCv } from '../opencv.ts'
import { middleOf } from '../photo/outline.ts'
import { readPart } from '../photo/raster.ts'
import { CORNERS, distance, frameAround, type Size } from './eye-frame.ts'

/** In distances between the inner corners of the eyes. A bridge sits level with them or a little higher. */
const AREA = { width: 0.6, height: 0.8, raised: 0.12 }
const WIDTH = 48
const SMOOTHING = 1.2
const CANNY = [60, 150] as const
/** Of the area's width. */
const LEAST_LENGTH = 0.5
const MOST_TILT = (20 * Math.PI) / 180
/** In grey levels of the photo. Equalising makes edges of the faintest wrinkle. */
const LEAST_CONTRAST = 25
/** Pixels above and below a line, between which its contrast is taken. */
const ACROSS = 2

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
    const length = LEAST_LENGTH * width
    cv.HoughLinesP(edges, lines, 2, Math.PI / 90, Math.round(length / 2), length, 3)

    const levels = grey.data
    const level = (column: number, row: number): number =>
      levels[Math.min(height - 1, Math.max(0, Math.round(row))) * width + column]!
    const ends = lines.data32S
    for (let at = 0; at < ends.length; at += 4) {
      const [x0, y0, x1, y1] = [ends[at]!, ends[at + 1]!, ends[at + 2]!, ends[at + 3]!]
      if (Math.abs(Math.sin(Math.atan2(y1 - y0, x1 - x0) - roll)) > Math.sin(MOST_TILT) || x0 === x1) continue
      let step = 0
      for (let column = Math.min(x0, x1); column <= Math.max(x0, x1); column++) {
        const row = y0 + ((y1 - y0) * (column - x0)) / (x1 - x0)
        step += level(column, row + ACROSS) - level(column, row - ACROSS)
      }
      if (Math.abs(step) / (Math.abs(x1 - x0) + 1) >= LEAST_CONTRAST) return true
    }
    return false
  })
}
