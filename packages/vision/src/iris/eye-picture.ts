// Steps a to e of Figure 1 in Dantcheva, Erdogmus and Dugelay, "On the Reliability of Eye Color Classification as a
// Soft Biometrics Trait". They depend on the frame alone.
import { withOpenCv } from '../opencv.ts'
import { type Raster, readPart } from '../photo/raster.ts'
import { fillHoles } from './fill-holes.ts'
import type { EyeFrame } from './iris-result.ts'

export const PICTURE_WIDTH = 200

/** An eye's frame at the working width. Each plane has one value a pixel, and masks hold 0 or 255. */
export interface EyePicture extends Raster {
  grey: Uint8Array
  filled: Uint8Array
  /** How much each pixel is lowered if light areas of any size are filled. */
  glare: Uint8Array
  /** Sobel's derivatives of `filled`, in grey levels a pixel. */
  dx: Float32Array
  dy: Float32Array
  edges: Uint8Array
  cleaned: Uint8Array
}

/**
 * A light area that holds a square of this side is not filled. The lids surround the white of the eye too, and filling
 * it to their level would erase the rim of any iris that is lighter than the skin.
 */
const WIDE = 9
const SMOOTHING = 1
/** An edge is this many times as steep as the picture's root mean square. */
const EDGE_STEEPNESS = 1
/** In grey levels a pixel, so that the noise of a plain picture makes no edges. */
const LEAST_SLOPE = 1.5
const LEAST_EDGE_PIXELS = 15

/** Throws UnreadablePhoto. */
export async function readEyePicture(photo: Uint8Array | string, frame: EyeFrame): Promise<EyePicture> {
  const raster = await readPart(photo, frame, PICTURE_WIDTH)
  const { width, height } = raster
  return withOpenCv((cv, own) => {
    const plane = own(new cv.Mat())
    cv.cvtColor(own(cv.matFromArray(height, width, cv.CV_8UC3, raster.data)), plane, cv.COLOR_RGB2GRAY)
    const grey = plane.data.slice()
    cv.erode(plane, plane, own(cv.Mat.ones(WIDE, WIDE, cv.CV_8UC1)))
    const filled = fillHoles(grey, width, plane.data)

    const smooth = own(cv.matFromArray(height, width, cv.CV_32FC1, filled))
    cv.GaussianBlur(smooth, smooth, new cv.Size(0, 0), SMOOTHING)
    const derivative = (inX: number, inY: number): Float32Array => {
      const slopes = own(new cv.Mat())
      cv.Sobel(smooth, slopes, cv.CV_32F, inX, inY, 3, 1 / 8)
      return slopes.data32F.slice()
    }
    const [dx, dy] = [derivative(1, 0), derivative(0, 1)]
    const typical = Math.sqrt(dx.reduce((sum, slope) => sum + slope * slope, 0) / dx.length)
    const steep = Math.max(LEAST_SLOPE, EDGE_STEEPNESS * typical)
    const edges = new Uint8Array(dx.length).map((_, at) => (Math.abs(dx[at]!) > steep ? 255 : 0))

    plane.data.set(edges)
    cv.morphologyEx(plane, plane, cv.MORPH_OPEN, own(cv.Mat.ones(3, 1, cv.CV_8UC1)))
    const [labels, stats] = [own(new cv.Mat()), own(new cv.Mat())]
    cv.connectedComponentsWithStats(plane, labels, stats, own(new cv.Mat()))
    const [labelOf, statsOf] = [labels.data32S, stats.data32S]
    const columns = stats.cols
    const cleaned = plane.data.map((edge, at) =>
      statsOf[labelOf[at]! * columns + cv.CC_STAT_AREA]! >= LEAST_EDGE_PIXELS ? edge : 0,
    )
    const glare = fillHoles(grey, width).map((level, at) => grey[at]! - level)
    return { ...raster, grey, filled, glare, dx, dy, edges, cleaned }
  })
}
