import fc from 'fast-check'
import { expect, test } from 'vitest'
import { boundedRate, rate, roundRate, score } from './score-numbers.ts'

test('small rates keep their digits', () => {
  expect([0, 3e-6, 1.234e-9, 0.080963, 0.5, 0.99996, 1].map((share) => rate(share))).toEqual([
    ...['0%', '0.000300%', '0.000000123%', '8.10%', '50.0%', '99.9960%', '100%'],
  ])
  expect([1e-6, 0.07, 0.999].map(roundRate)).toEqual(['0.0001%', '7%', '99.9%'])
})

test('a rate reads back within half a percent of itself, and as 0% or 100% only if it is', () => {
  const share = fc.double({ min: 1e-12, max: 1 - 1e-12, noNaN: true })
  const readsBack = (share: number) => {
    const read = parseFloat(rate(share)) / 100
    return Math.abs(read / share - 1) <= 0.00501 && read > 0 && read < 1
  }
  fc.assert(fc.property(share, readsBack), { seed: 1 })
})

test('no errors are written as an upper bound', () => {
  expect(boundedRate({ value: 0, low: 0, high: 0.00012 })).toBe('< 0.0120%')
  expect(boundedRate({ value: 0.01, low: 0, high: 0.02 })).toBe('1.00%')
  expect(boundedRate({ value: null })).toBe('n/a')
})

test('scores of any scale stay readable', () => {
  expect([-0.000012346, 0.32, 41.256, 123456.7].map(score)).toEqual(['−0.00001235', '0.32', '41.26', '123,457'])
})

test('scores that crowd under 1 or 100 stay apart from it', () => {
  expect([0.9999712, 0.99123, 99.99871, 1, 100, 0].map(score)).toEqual([
    '0.999971',
    '0.9912',
    '99.9987',
    '1',
    '100',
    '0',
  ])
})
