import { expect, test } from 'vitest'
import { chart } from '../blocks.ts'
import { render } from './render.ts'

const dots = chart('Dots', [1, 2, 3], (data, { Plot }) => () => ({ marks: [Plot.dotX(data)] }))
const outline = { title: 'Title', byline: 'Byline', synthetic: true, blocks: [dots] }
const widths = (html: string) => [...html.matchAll(/<svg[^>]* width="(\d+)"/g)].map(([, width]) => Number(width))

test('a chart is drawn again for phones, unless that makes the document too large', async () => {
  const { html } = await render(outline, Infinity)
  expect(widths(html)).toEqual([660, 360])
  expect(widths((await render(outline, Buffer.byteLength(html) - 1)).html)).toEqual([660])
})
