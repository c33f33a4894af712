// The README and the pages under docs/, and the examples in them.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkout } from '../support/tonemark.ts'

export const read = (path: string) => readFileSync(join(checkout, path), 'utf8')

export const pages = [
  'README.md',
  ...readdirSync(join(checkout, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
]

export const codeBlocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code!)

/** The lines of a page's shell blocks, with the variables that a block sets filled in. */
export function shellLines(page: string) {
  return codeBlocks(page, 'sh').flatMap((block) => {
    const variables = new Map<string, string>()
    return block
      .replace(/\\\n\s*/g, '')
      .split('\n')
      .flatMap((line) => {
        const [, name, value] = /^(\w+)='(.*)'$/.exec(line.trim()) ?? []
        if (name) variables.set(name, value!)
        return name ? [] : line.trim().replace(/\$(\w+)/g, (whole, name) => variables.get(name) ?? whole)
      })
  })
}

/** Commands within sentences and tables, which may be partial: `tonemark report show ID`. */
export const mentions = (page: string) =>
  [...read(page).matchAll(/`(?:npx )?(tonemark [^`]+)`/g)].map(([, line]) => line!)

/** The words of a line as a shell reads them, up to a comment, a pipe or a redirection. */
export function wordsOf(line: string) {
  const words = line.match(/(?:'[^']*'|"[^"]*"|[^\s'"])+/g) ?? []
  const end = words.findIndex((word) => /^[#|&<>]/.test(word))
  return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'))
}
