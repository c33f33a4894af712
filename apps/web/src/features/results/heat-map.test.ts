import { luminance } from '@mantine/core'
import { cellColours } from '@tonemark/charts/cell-grid'
import { expect, test } from 'vitest'

const cells = Array.from({ length: 1001 }, (_, step) => cellColours(step / 1000))

test('counts that are close get colours that are close', () => {
  const steps = cells.slice(1).map(({ fill }, at) => luminance(cells[at]!.fill) - luminance(fill))
  expect(Math.max(...steps)).toBeLessThan(0.05)
  expect(Math.min(...steps)).toBeGreaterThanOrEqual(0)
})

test('every count has the contrast that WCAG asks of text', () => {
  const contrasts = cells.map(({ fill, text }) => (luminance(fill) + 0.05) / (luminance(text) + 0.05))
  expect(Math.min(...contrasts.map((ratio) => Math.max(ratio, 1 / ratio)))).toBeGreaterThanOrEqual(4.5)
})
