import sharp from 'sharp'
import type { Cv, Mat, Own } from '../opencv.ts'

/** One number a pixel, row by row. Where it is a picture, its levels run from 0 to 255. */
export interface Plane {
  data: Float32Array
  width: number
  height: number
}

/** What `withOpenCv` hands to its work. */
export interface Tools {
  cv: Cv
  own: Own
}

export function planeOf(width: number, height: number, valueAt: (x: number, y: number) => number): Plane {
  const data = new Float32Array(width * height)
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) data[y * width + x] = valueAt(x, y)
  return { data, width, height }
}

export function toMat({ cv, own }: Tools, { data, width, height }: Plane): Mat {
  const mat = own(new cv.Mat(height, width, cv.CV_32F))
  mat.data32F.set(data)
  return mat
}

/** Runs one of OpenCV's operations, which reads `from` and fills `to` with one channel of any depth. */
export function through(tools: Tools, plane: Plane, operation: (from: Mat, to: Mat) => void): Plane {
  const to = tools.own(new tools.cv.Mat())
  operation(toMat(tools, plane), to)
  to.convertTo(to, tools.cv.CV_32F)
  return { data: to.data32F.slice(), width: to.cols, height: to.rows }
}

export function blurred(tools: Tools, plane: Plane, sigmaX: number, sigmaY = sigmaX): Plane {
  return through(tools, plane, (from, to) => tools.cv.GaussianBlur(from, to, new tools.cv.Size(0, 0), sigmaX, sigmaY))
}

/** By central differences: `across` times by x, and `down` times by y. */
export function derivative(tools: Tools, plane: Plane, across: number, down: number): Plane {
  const scale = (across === 1 ? 0.5 : 1) * (down === 1 ? 0.5 : 1)
  return through(tools, plane, (from, to) => tools.cv.Sobel(from, to, tools.cv.CV_32F, across, down, 1, scale))
}

export function resized(tools: Tools, plane: Plane, width: number, height: number): Plane {
  const { cv } = tools
  const kernel = width <= plane.width && height <= plane.height ? cv.INTER_AREA : cv.INTER_LINEAR
  return through(tools, plane, (from, to) => cv.resize(from, to, new cv.Size(width, height), 0, 0, kernel))
}

/** NaN of no values. */
export const median = (values: ArrayLike<number>): number => Float32Array.from(values).sort()[values.length >> 1] ?? NaN

const MARK_COLOUR = [255, 64, 64]

/** Grey, unless there are points to mark in red. */
export function pngOf({ data, width, height }: Plane, marks?: { x: number; y: number }[]): Promise<Buffer> {
  const grey = Uint8ClampedArray.from(data)
  if (!marks) {
    return sharp(grey, { raw: { width, height, channels: 1 } })
      .toColourspace('b-w')
      .png()
      .toBuffer()
  }
  const rgb = new Uint8Array(3 * grey.length).map((_, at) => grey[Math.floor(at / 3)]!)
  for (const mark of marks) {
    const [x, y] = [Math.round(mark.x), Math.round(mark.y)]
    if (x >= 0 && x < width && y >= 0 && y < height) rgb.set(MARK_COLOUR, 3 * (y * width + x))
  }
  return sharp(rgb, { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer()
}
