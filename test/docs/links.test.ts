import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { checkout } from '../support/tonemark.ts'
import { pages, read } from './pages.ts'

const anchors = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

test.each(pages)('the links in %s lead somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page
    return !existsSync(join(checkout, target)) || (anchor && !anchors(target).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})
