import { expect, test } from 'vitest'
import { KILLING, killWhileRating } from './killed-while-rating.ts'

test('50 kills lose and double no rating on the embedded database', KILLING, async () => {
  expect(await killWhileRating('embedded')).toBeGreaterThan(500)
})
