import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type Metric, METRICS } from '../metrics.ts'
import { influence } from './influence.ts'
import { measuredUnder, shapes, testCase } from './test-relabellings.ts'

describe('influence', () => {
  it.each(Object.keys(METRICS) as Metric[])('on %s is the variance found by measuring each label afresh', (metric) => {
    const property = fc.property(shapes({ disputed: 12 }), (shape) => {
      const { relabelling, probabilities, units } = testCase(shape)
      const { label, categories } = relabelling
      const measure = measuredUnder(relabelling, metric)
      const expected = new Float64Array(label.length)
      for (const images of units) {
        const row = [...probabilities.subarray(images[0]! * categories, (images[0]! + 1) * categories)]
        const total = row.reduce((sum, value) => sum + value)
        if (total === 0) continue
        const differences = row.map(
          (_, category) =>
            measure(label.map((own, image) => (images.includes(image) ? category : own))).difference || 0,
        )
        const moment = (power: number): number =>
          row.reduce((sum, chance, category) => sum + (chance / total) * differences[category]! ** power, 0)
        expected[images[0]!] = moment(2) - moment(1) ** 2
      }
      const found = influence(relabelling, probabilities, metric)
      expect(Math.max(...found.map((value, image) => Math.abs(value - expected[image]!)))).toBeLessThan(1e-12)
    })
    fc.assert(property, { seed: 4, numRuns: 40 })
  })
})
