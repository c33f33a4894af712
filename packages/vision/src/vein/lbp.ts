// After Feng, Chao and Jialiang, "Finger vein recognition using log Gabor filter and local derivative pattern", with the
// local binary patterns of Ojala, Pietikäinen and Harwood, "A comparative study of texture measures with classification
// based on featured distributions". Two captures score the share of their bits that agree, at the best shift.
import { differingBits } from './bit-count.ts'
import { SEARCH } from './correlation.ts'
import { logGaborMagnitudes } from './log-gabor.ts'
import { foreignTemplate, type Matcher } from './matcher.ts'
import { type Plane, planeOf, pngOf, resized } from './plane.ts'
import { REGION_HEIGHT, REGION_WIDTH } from './region.ts'

const WAVELENGTH = 16
/** A byte for each, so a cell's codes fill a word. */
const DIRECTIONS = 4
/** Magnitudes vary slowly, so they are averaged in cells of this many pixels a side. */
const CELL = 4
/** In cells. */
const RADIUS = 2
const [COLUMNS, ROWS] = [REGION_WIDTH / CELL, REGION_HEIGHT / CELL]
/** The first and the last column that show the finger, then the cells, column after column. */
const TEMPLATE_BYTES = 2 + DIRECTIONS * COLUMNS * ROWS

interface Codes {
  words: Int32Array
  first: number
  last: number
}

/** Bit k is set where the point k eighths of a turn anticlockwise from the right is not below the centre. */
export function binaryPatterns({ data, width, height }: Plane, radius: number): Plane {
  const at = (x: number, y: number): number =>
    data[Math.min(height - 1, Math.max(0, y)) * width + Math.min(width - 1, Math.max(0, x))]!
  const between = (x: number, y: number): number => {
    const [left, top] = [Math.floor(x), Math.floor(y)]
    const inRow = (row: number): number => at(left, row) + (x - left) * (at(left + 1, row) - at(left, row))
    return inRow(top) + (y - top) * (inRow(top + 1) - inRow(top))
  }
  // Rounded, so that the four points on the axes fall exactly on pixels.
  const circle = Array.from({ length: 8 }, (_, bit) =>
    [Math.cos, Math.sin].map((part) => Number((radius * part((bit * Math.PI) / 4)).toFixed(5))),
  )
  return planeOf(width, height, (x, y) =>
    circle.reduce((code, point, bit) => code | (Number(between(x + point[0]!, y - point[1]!) >= at(x, y)) << bit), 0),
  )
}

function agreementAt(a: Codes, b: Codes, along: number, across: number): number {
  const [first, last] = [Math.max(a.first, b.first + along), Math.min(a.last, b.last + along)]
  // A few columns could agree by chance.
  if (last - first < COLUMNS / 4) return 0
  const [top, bottom] = [Math.max(0, across), Math.min(ROWS, ROWS + across)]
  let differing = 0
  for (let column = first * ROWS; column <= last * ROWS; column += ROWS) {
    differing += differingBits(a.words, b.words, along * ROWS + across, column + top, column + bottom)
  }
  return 1 - differing / (32 * (last - first + 1) * (bottom - top))
}

export const lbp: Matcher<Codes> = {
  extract(tools, region) {
    const codes = logGaborMagnitudes(tools, region, WAVELENGTH, DIRECTIONS).map(
      (magnitude) => binaryPatterns(resized(tools, magnitude, COLUMNS, ROWS), RADIUS).data,
    )
    const [first, last] = [Math.ceil(region.first / CELL), Math.floor((region.last + 1) / CELL) - 1]
    const codeAt = (column: number, row: number, direction: number): number =>
      column >= first && column <= last ? codes[direction]![row * COLUMNS + column]! : 0
    return {
      template() {
        const cells = new Uint8Array(TEMPLATE_BYTES - 2).map((_, at) => {
          const cell = Math.floor(at / DIRECTIONS)
          return codeAt(Math.floor(cell / ROWS), cell % ROWS, at % DIRECTIONS)
        })
        return Uint8Array.of(first, last, ...cells)
      },
      // The four directions, two by two.
      picture: () =>
        pngOf(
          planeOf(REGION_WIDTH, REGION_HEIGHT, (x, y) => {
            const [column, row] = [Math.floor((2 * x) / CELL), Math.floor((2 * y) / CELL)]
            return codeAt(column % COLUMNS, row % ROWS, 2 * Number(row >= ROWS) + Number(column >= COLUMNS))
          }),
        ),
    }
  },

  prepare(template) {
    if (template.length !== TEMPLATE_BYTES || template[1]! >= COLUMNS) throw foreignTemplate(template)
    return {
      first: template[0]!,
      last: template[1]!,
      words: new Int32Array(Uint8Array.from(template.subarray(2)).buffer),
    }
  },

  compare(a, b) {
    let best = 0
    for (let along = -SEARCH.along / CELL; along <= SEARCH.along / CELL; along++) {
      for (let across = -SEARCH.across / CELL; across <= SEARCH.across / CELL; across++) {
        best = Math.max(best, agreementAt(a, b, along, across))
      }
    }
    return best
  },
}
