import type { Srgb } from '@tonemark/core'
import { expect, test } from 'vitest'
import { syntheticEye } from '../../test/eyes.ts'
import { circleOf, matches } from '../../test/london-eyes.ts'
import { extractIrises } from './extract-irises.ts'

const COLOURS: Srgb[] = [
  [32, 26, 24],
  [104, 66, 38],
  [98, 122, 80],
  [100, 134, 172],
]

test.each(COLOURS)('synthetic irises of %i, %i, %i are found', async (...colour) => {
  for (let seed = 1; seed <= 10; seed++) {
    const { png, circle } = await syntheticEye({ colour, seed })
    expect(matches(circleOf(await extractIrises(png, 'AUTO'), 'SINGLE'), circle), `seed ${seed}`).toBe(true)
  }
})
