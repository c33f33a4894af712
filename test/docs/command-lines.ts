// Which of the documented commands run. A new one runs unless it is listed here; page-files.ts gives it its files.
import { mentions, shellLines, wordsOf } from './pages.ts'

/** These are only parsed. */
export const notRun: [line: RegExp, reason: string][] = [
  [/tonemark (serve|worker)\b/, 'It runs until it is stopped.'],
  [/^[A-Z_]+=/, 'Its settings name another store or server.'],
  [/tonemark trainer install/, 'It downloads PyTorch.'],
  [/tonemark experiment granularity (?!.*--export)/, 'It trains a hundred networks.'],
]

const start = /^(?:[A-Z_]+=\S+ )*(?:npx )?tonemark /

/** A page's whole commands: those in its shell blocks, and those in its text that name a dataset. */
export const commandLines = (page: string) => [
  ...shellLines(page).filter((line) => start.test(line)),
  ...mentions(page).filter((line) => /--dataset [a-z]/.test(line)),
]

export const runs = (line: string) => !notRun.some(([pattern]) => pattern.test(line))

export const argumentsOf = (line: string) => wordsOf(line.replace(start, ''))
