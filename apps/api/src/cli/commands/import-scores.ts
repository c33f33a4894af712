import { Command, Option } from 'commander'
import { type ImportFlags, runImport, withImportFlags } from '../run-import.ts'
import { type TableFlags, tableOptions, withTableFlags } from '../table-flags.ts'
import { KEEP_FOLDERS } from './import-table.ts'
import { asEnum } from './label-flags.ts'

const TEXTS = ['probe', 'reference', 'score', 'mated', 'probeSubject', 'referenceSubject', 'algorithm', 'note'] as const

interface Flags extends ImportFlags, TableFlags, Partial<Record<(typeof TEXTS)[number], string>> {
  name: string
  direction: string
  format: string
  nonMated?: string
  instance?: string[]
  dropRepeats?: boolean
  keepFolders?: boolean
}

const command = new Command('scores')
  .description("import a biometric matcher's scores for pairs of samples")
  .argument('<file>', "a table of pairs, a score file of bob's, or the list of mated scores; text may be gzipped")
  .requiredOption('--name <name>', 'the score set')
  .addOption(
    new Option('--direction <direction>', 'whether higher or lower means more alike')
      .choices(['similarity', 'distance'])
      .makeOptionMandatory(),
  )
  .addOption(
    new Option('--format <format>', 'how the file is laid out').choices(['pairs', 'bob', 'lists']).default('pairs'),
  )
  .option('--probe <column>', "pairs: the column of the probes' image keys")
  .option('--reference <column>', "pairs: the column of the references' image keys")
  .option('--score <column>', 'pairs: the column of scores')
  .option('--mated <column>', 'pairs: the column that says which are mated (default: those of the same subject)')
  .option('--probe-subject <column>', "pairs: the column of the probes' subjects (default: as in the dataset)")
  .option('--reference-subject <column>', "pairs: the column of the references' subjects")
  .option('--non-mated <file>', 'lists: the list of non-mated scores')
  .option('--instance <attribute...>', 'what a mated pair shares besides its subject, such as hand and finger')
  .option('--drop-repeats', 'keep only the first comparison of each pair, in either order')
  .option('--algorithm <name>', 'provenance: the matcher')
  .option('--note <text>', 'provenance: what a paper should say of the scores')
  .option(...KEEP_FOLDERS)

export const importScoresCommand = withTableFlags(withImportFlags(command)).action((file: string, flags: Flags) =>
  runImport(flags, {
    send: (client) => client.upload(file),
    sendAlso: flags.nonMated === undefined ? {} : { nonMated: flags.nonMated },
    mutation: 'importScores',
    arguments: {
      ...Object.fromEntries(TEXTS.map((name) => [name, ['String', flags[name]]])),
      name: ['String!', flags.name],
      direction: ['ScoreDirection!', asEnum(flags.direction)],
      format: ['ScoreFormat!', asEnum(flags.format)],
      instance: ['[String!]', flags.instance],
      dropRepeats: ['Boolean!', flags.dropRepeats ?? false],
      keepFolders: ['Boolean!', flags.keepFolders ?? false],
      table: ['TableOptions', tableOptions(flags)],
    },
  }),
)
