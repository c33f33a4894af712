import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fuzz, mutatedText } from '../../../test/fuzz.ts'
import { DateSurvey, readTime } from './times.ts'

const VALID = [
  '2024-03-14T09:30:00.5+01:00',
  '03/04/2024 9:30 pm',
  '1.2.24',
  '14th March 2024',
  'Mar 4, 2024',
  '2024:03:14 09:30:00',
  '20240314',
]
const cells = mutatedText(VALID, ['00', '24', '31', '60', 'Z', 'T'])

test('a cell is a time that can be stored, or none', () =>
  fuzz(500, fc.tuple(cells, fc.constantFrom('DAY_FIRST', 'MONTH_FIRST')), ([cell, order]) => {
    const time = readTime(cell, order)
    if (time !== undefined) expect(new Date(time).toISOString()).toMatch(/^(1899|19\d\d|[2-8]\d{3}|9000)-/)
  }))

test("a column's order is settled, or explained by real dates", () =>
  fuzz(500, fc.array(cells, { maxLength: 3 }), (column) => {
    const survey = new DateSurvey()
    column.forEach((cell, row) => survey.see(cell, row))
    const order = survey.settle()
    if (typeof order !== 'string') expect(order.message).not.toContain('Invalid Date')
  }))

test('a day or month of 0 leaves no doubt about the order', () => {
  const survey = new DateSurvey()
  survey.see('00.2.24')
  expect(survey.settle()).toBe('DAY_FIRST')
})
