import { Command, Option } from 'commander'
import { KEEP_FOLDERS, tableImportCommand } from './import-table.ts'

interface PredictionFlags {
  name: string
  key: string
  score?: string
  predicted?: string
  truth: string
  positive?: string[]
  negative?: string[]
  subject?: string
  note?: string
  keepFolders?: boolean
}

export const importPredictionsCommand = tableImportCommand<PredictionFlags>(
  new Command('predictions')
    .description("import a model's scores or classes, with the truth, for audits")
    .requiredOption('--name <name>', 'the prediction set')
    .requiredOption('--key <column>', 'the column of image keys')
    .option('--score <column>', 'the column of scores, which are higher for a positive')
    .addOption(new Option('--predicted <column>', 'or the column of predicted classes').conflicts('score'))
    .requiredOption('--truth <column>', 'the column that says whether an image is positive, or gives its true class')
    .option(
      '--positive <value...>',
      'the values of the truth that are positive, unless it is 0/1, true/false or yes/no',
    )
    .option('--negative <value...>', 'those that are negative; any further value is left out (default: all others)')
    .option('--subject <column>', 'the column of subject keys')
    .option('--note <text>', 'provenance: what a paper should say of the model')
    .option(...KEEP_FOLDERS),
  'importPredictions',
  (flags) => ({
    name: ['String!', flags.name],
    key: ['String!', flags.key],
    score: ['String', flags.score],
    predicted: ['String', flags.predicted],
    truth: ['String!', flags.truth],
    positive: ['[String!]', flags.positive],
    negative: ['[String!]', flags.negative],
    subject: ['String', flags.subject],
    note: ['String', flags.note],
    keepFolders: ['Boolean!', flags.keepFolders ?? false],
  }),
)
