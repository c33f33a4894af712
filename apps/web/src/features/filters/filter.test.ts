import { expect, test } from 'vitest'
import { conditionsOf, filterText, parseFilter } from './filter.ts'

const filter = {
  attributes: [{ name: 'age', min: 0, max: 40 }],
  labels: [{ source: 'crowd', in: ['V', 'VI'] }],
  hasPixels: false,
}

test('a long list of keys is counted, not spelt out', () => {
  const keys = Array.from({ length: 10_000 }, String)
  expect(conditionsOf({ keys, subjects: ['a', 'b'] }).map(({ text }) => text)).toEqual([
    'key is one of 10,000 chosen',
    'subject is a or b',
  ])
})

test('a filter survives the URL, with its zeros and falses', () => {
  expect(parseFilter(filterText(filter))).toEqual(filter)
  expect(conditionsOf(filter).map(({ text }) => text)).toEqual([
    'age ≥ 0 and ≤ 40',
    'crowd is V or VI',
    'has no pixels',
  ])
})

test('removing the last condition leaves no filter', () => {
  expect(filterText(conditionsOf({ labels: filter.labels })[0].without)).toBeUndefined()
})

test.each(['{"attributes":[{"name":"a', '{"attribute":[]}', '{"labels":3}'])('refuses %s', (text) => {
  expect(() => parseFilter(text)).toThrow('damaged')
})
