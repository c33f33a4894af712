import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fillHoles } from './fill-holes.ts'

/** Soille's definition: dilate the marker by a cross and cap it by the picture, until nothing changes. */
function reconstructed(grey: number[], width: number, seeds: number[]): number[] {
  const inner = (at: number) => at >= width && at < grey.length - width && at % width > 0 && at % width < width - 1
  let marker = grey.map((level, at) => (inner(at) ? seeds[at]! : level))
  for (let before: number[] = []; String(before) !== String(marker);) {
    before = marker
    marker = grey.map((level, at) =>
      inner(at) ? Math.min(level, Math.max(...[0, -1, 1, -width, width].map((step) => before[at + step]!))) : level,
    )
  }
  return marker
}

test('filling is reconstruction by dilation, from the border and from any seeds', () => {
  const side = fc.integer({ min: 1, max: 12 })
  const levels = fc.array(fc.nat(255), { minLength: 144, maxLength: 144 })
  const property = fc.property(side, side, levels, fc.option(levels), (width, height, all, marks) => {
    const grey = all.slice(0, width * height)
    const seeds = grey.map((level, at) => (marks && marks[at]! < 20 ? level >> 1 : 0))
    const filled = fillHoles(Uint8Array.from(grey), width, marks ? Uint8Array.from(seeds) : undefined)
    expect([...filled]).toEqual(reconstructed(grey, width, seeds))
  })
  fc.assert(property, { seed: 1, numRuns: 200 })
})

test('an enclosed highlight sinks to its lightest way out, and one that reaches the border stays', () => {
  const picture = (...rows: string[]) => Uint8Array.from(rows.join(''), Number)
  expect(fillHoles(picture('1111111', '3991991', '1111191'), 7)).toEqual(picture('1111111', '3331991', '1111191'))
})
