import { expect, test } from 'vitest'
import { postgresBin } from '../support/requirements.ts'
import { KILLING, killWhileRating } from './killed-while-rating.ts'

test.skipIf(!postgresBin)('50 kills lose and double no rating on PostgreSQL', KILLING, async () => {
  expect(await killWhileRating('PostgreSQL')).toBeGreaterThan(500)
})
