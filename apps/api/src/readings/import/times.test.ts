import { expect, test } from 'vitest'
import { DateSurvey, readTime } from './times.ts'

test.each([
  '2024-03-14 21:05',
  '2024-03-14T22:05:00+01:00',
  '2024:03:14 21:05:00',
  '2024/3/14 9:05 PM',
  '14.03.24 21:05',
  '14-Mar-2024 21:05',
  'March 14th, 2024, 9:05 p.m.',
])('%s is one time', (cell) => expect(readTime(cell, 'DAY_FIRST')).toBe(Date.UTC(2024, 2, 14, 21, 5)))

test.each(['30/02/2024', '45365', '14 Smarch 2024', '2024-03-14 25:00', '2024-03-14 13:00 pm'])('%s is none', (cell) =>
  expect(readTime(cell, 'DAY_FIRST')).toBeUndefined(),
)

test('a column shows its order, or is refused', () => {
  function settle(...cells: string[]) {
    const survey = new DateSurvey()
    cells.forEach((cell, row) => survey.see(cell, row))
    return survey.settle()
  }
  expect(settle('03/04/2024', '03/14/2024 09:00')).toBe('MONTH_FIRST')
  expect(settle('03/04/2024', '14/03/2024')).toBe('DAY_FIRST')
  expect(settle('03/03/2024', '03/04/2024')).toMatchObject({ row: 1 })
  expect(settle('14/03/2024', '03/14/2024')).toMatchObject({ row: 1, message: expect.stringContaining('one way') })
})
