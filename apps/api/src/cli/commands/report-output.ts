import { extname } from 'node:path'
import { type Command, Option } from 'commander'
import { Refusal } from '../../platform/errors.ts'

export interface OutputFlags {
  dataset: string
  format?: string
  out?: string
}

const FORMAT_OF_EXTENSION: Partial<Record<string, string>> = {
  '.html': 'html',
  '.htm': 'html',
  '.md': 'markdown',
  '.markdown': 'markdown',
  '.json': 'json',
}

export const withOutputFlags = (command: Command, byDefault: string): Command =>
  command
    .addOption(
      new Option(
        '--format <format>',
        `the document's format (default: by the file's extension, else ${byDefault})`,
      ).choices(['html', 'markdown', 'json']),
    )
    .option('--out <file>', 'the file to write (default: standard output)')

/** Undefined if neither flag is given. */
export function chosenFormat({ format, out }: OutputFlags): string | undefined {
  if (format || !out) return format
  const implied = FORMAT_OF_EXTENSION[extname(out).toLowerCase()]
  if (implied) return implied
  throw new Refusal(
    'BAD_INPUT',
    'Name a file that ends in .html, .md or .json, or give --format. For a PDF, print the HTML.',
  )
}

export const reportRoute = (dataset: string, id: string, part: string): string =>
  `/datasets/${encodeURIComponent(dataset)}/reports/${encodeURIComponent(id)}/${part}`
