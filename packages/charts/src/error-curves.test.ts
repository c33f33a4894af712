import * as Plot from '@observablehq/plot'
import fc from 'fast-check'
import { parseHTML } from 'linkedom'
import { expect, test } from 'vitest'
import { detPlot, rocPlot } from './error-curves.ts'

const drawn = (sketch) => Plot.plot({ document: parseHTML('<html></html>').document, width: 500, ...sketch(500) })

test('normal scores give a straight DET line, in even steps', () => {
  // The normal tail at 1, 2 and 3, from tables: the rates of N(0, 1) against N(4, 1) at those thresholds.
  const tails = [0.158655, 0.0227501, 0.0013499]
  const points = tails.map((fmr, at) => ({ fmr, fnmr: tails[2 - at] }))
  const path = [...drawn(detPlot([{ name: 'normal', points }])).querySelectorAll('[aria-label=line] path')].at(-1)
  const [x1, y1, x2, y2, x3, y3] = path
    .getAttribute('d')
    .match(/[\d.]+/g)
    .map(Number)
  expect(x2).toBeCloseTo((x1 + x3) / 2, 1)
  expect(y2).toBeCloseTo((y1 + y3) / 2, 1)
  expect([x1 > x3, y1 > y3]).toEqual([true, true])
})

test('any rates can be drawn, including none, 0 and 1', () => {
  const rate = fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 1e-9, max: 1, noNaN: true }))
  const point = fc.record({ fmr: rate, fnmr: rate })
  const curves = fc.array(fc.record({ name: fc.constant('a'), points: fc.array(point), marked: point }), {
    maxLength: 3,
  })
  const draws = (curves) => {
    for (const plot of [detPlot, rocPlot]) {
      const svg = drawn(plot(curves))
      expect(svg.outerHTML).not.toMatch(/NaN|Infinity/)
      expect(svg.querySelectorAll('circle')).toHaveLength(curves.length)
    }
  }
  fc.assert(fc.property(curves, draws), { seed: 1, numRuns: 40 })
})
