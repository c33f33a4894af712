import { extname } from 'node:path'
import { Command, Option } from 'commander'
import { Refusal } from '../../platform/errors.ts'
import { withClient } from '../connect.ts'
import { writeOutput } from '../write-output.ts'

interface ExportFlags {
  dataset: string
  format?: string
  out?: string
}

interface LabelFlags extends ExportFlags {
  per: string
  raters?: string[]
  probabilities?: boolean
}

interface RatingsFlags extends ExportFlags {
  panel: string
  all?: boolean
  anonymous?: boolean
  imageUrl?: string
}

type Choice = [name: string, value: string]

const FORMATS = ['csv', 'jsonl', 'parquet']

function exportTable(name: string, { dataset, format, out }: ExportFlags, choices: Choice[]): Promise<void> {
  const extension = extname(out ?? '')
    .slice(1)
    .toLowerCase()
  if (!format && name === 'ratings' && extension === 'json') format = 'label-studio'
  if (!format && /^(xlsx?|tsv|json)$/.test(extension)) {
    throw new Refusal('BAD_INPUT', `An export cannot be .${extension}. Its formats are ${FORMATS.join(', ')}.`)
  }
  format ??= FORMATS.includes(extension) ? extension : 'csv'
  if (format === 'parquet' && !out && process.stdout.isTTY) {
    throw new Refusal('BAD_INPUT', 'Parquet is binary. Name a file with --out.')
  }
  const route = `/datasets/${encodeURIComponent(dataset)}/exports/${name}?${new URLSearchParams([['format', format], ...choices])}`
  return withClient(async (client) => writeOutput(out, (await client.fetch(route)).body!))
}

const tableCommand = (name: string, description: string, formats = FORMATS): Command =>
  new Command(name)
    .description(description)
    .requiredOption('--dataset <slug>', 'the dataset')
    .addOption(
      new Option('--format <format>', "the file's format (default: by the file's extension, else csv)").choices(
        formats,
      ),
    )
    .option('--out <file>', 'the file to write (default: standard output)')

export const exportCommand = new Command('export')
  .description('write what a dataset holds to a file')
  .addCommand(
    tableCommand('labels', 'write a key column, then a column for each label source')
      .addOption(new Option('--per <unit>', 'what a row is').choices(['image', 'subject']).default('image'))
      .option('--raters <name...>', 'add a column for each rater of a panel, or for PANEL/RATER')
      .option('--probabilities', "add a column SOURCE:CATEGORY for each of a consensus source's categories")
      .action(({ per, raters = [], probabilities = false, ...flags }: LabelFlags) =>
        exportTable('labels', flags, [
          ['per', per],
          ['probabilities', String(probabilities)],
          ...raters.map((name): Choice => ['raters', name]),
        ]),
      ),
  )
  .addCommand(
    tableCommand('ratings', "write a row for each of a panel's ratings, or a file for another tool", [
      ...FORMATS,
      'crowd-kit',
      'label-studio',
    ])
      .requiredOption('--panel <name>', 'the panel')
      .option('--all', "add what does not count: surplus, gold, practice and excluded raters' work")
      .option('--image-url <template>', "label-studio: each image's address, such as https://example.org/{key}.jpg")
      .option('--anonymous', "label-studio: leave out the raters, as Label Studio's own import needs")
      .action(({ panel, all = false, anonymous = false, imageUrl, ...flags }: RatingsFlags) =>
        exportTable('ratings', flags, [
          ['panel', panel],
          ['all', String(all)],
          ['anonymous', String(anonymous)],
          ...(imageUrl === undefined ? [] : [['imageUrl', imageUrl] as Choice]),
        ]),
      ),
  )
  .addCommand(
    tableCommand('predictions', 'write a row for each image of a prediction set')
      .requiredOption('--name <name>', 'the prediction set')
      .action(({ name, ...flags }: ExportFlags & { name: string }) =>
        exportTable('predictions', flags, [['name', name]]),
      ),
  )
  .addCommand(
    tableCommand('readings', 'write a row for each reading of a reading set')
      .requiredOption('--name <name>', 'the reading set')
      .action(({ name, ...flags }: ExportFlags & { name: string }) => exportTable('readings', flags, [['name', name]])),
  )
  .addCommand(
    tableCommand('scores', 'write a row for each comparison of a score set')
      .requiredOption('--name <name>', 'the score set')
      .action(({ name, ...flags }: ExportFlags & { name: string }) => exportTable('scores', flags, [['name', name]])),
  )
