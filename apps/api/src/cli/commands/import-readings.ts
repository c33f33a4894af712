import { stat } from 'node:fs/promises'
import { Command, InvalidArgumentError, Option } from 'commander'
import { type ImportFlags, runImport, withImportFlags } from '../run-import.ts'
import { type TableFlags, tableOptions, withTableFlags } from '../table-flags.ts'
import { KEEP_FOLDERS } from './import-table.ts'
import { nameFiles } from './import-tools.ts'
import { asEnum } from './label-flags.ts'

const TEXTS = [
  'name',
  'key',
  'subject',
  'subjectPattern',
  'site',
  'side',
  'repeat',
  'device',
  'environment',
  'time',
  'background',
  'note',
] as const

interface Flags extends ImportFlags, TableFlags, Partial<Record<(typeof TEXTS)[number], string>> {
  origin: string
  lab?: string[][]
  srgb?: string[][]
  melanin?: string[]
  erythema?: string[]
  dateOrder?: string
  fixedSite?: string
  fixedDevice?: string
  fixedEnvironment?: string
  fixedTime?: string
  keepFolders?: boolean
}

function triples(text: string, earlier: string[][] = []): string[][] {
  const columns = text.split(',')
  if (columns.length === 3) return [...earlier, columns]
  throw new InvalidArgumentError('It is three columns, separated by commas. Give the option again for each repeat.')
}

const columns = (text: string, earlier: string[] = []): string[] => [...earlier, text]

const command = new Command('readings')
  .description('import measured skin colours, from a colorimeter or from images')
  .argument('<file...>', "tables, or a colorimeter's .cmf save files")
  .addOption(
    new Option('--origin <origin>', 'what they were measured from')
      .choices(['colorimeter', 'image'])
      .makeOptionMandatory(),
  )
  .option('--name <name>', 'the reading set (default: the origin)')
  .option('--subject <column>', 'the column of subject keys')
  .option('--subject-pattern <regex>', "or what finds the subject's key in a file's name")
  .option('--key <column>', 'the column of image keys; with a subject too, the image is linked to them')
  .option('--lab <l,a,b>', 'the columns of L*, a* and b*; give it again for each repeat in a row', triples)
  .option('--srgb <r,g,b>', 'or the columns of red, green and blue, from 0 to 255', triples)
  .option('--melanin <column>', 'the column of the melanin index; once, or once for each repeat', columns)
  .option('--erythema <column>', 'the same for the erythema index', columns)
  .option('--background <column>', "the column of the background's L*")
  .option('--site <column>', 'the column of body sites')
  .option('--side <column>', 'the column that says left or right')
  .option('--repeat <column>', 'the column that numbers the repeats, where each has its own row')
  .option('--device <column>', 'the column of instruments or cameras')
  .option('--environment <column>', 'the column of rooms or lightings')
  .option('--time <column>', 'the column of dates or times')
  .addOption(new Option('--date-order <order>', 'how to read 03/04/2024').choices(['day-first', 'month-first']))
  .option('--fixed-site <name>', 'the site of every reading')
  .option('--fixed-device <name>', 'the device of every reading')
  .option('--fixed-environment <name>', 'the environment of every reading')
  .option('--fixed-time <date>', 'the time of every reading')
  .option('--note <text>', 'provenance: what a paper should say of how they were taken')
  .option(...KEEP_FOLDERS)

export const importReadingsCommand = withTableFlags(withImportFlags(command)).action(
  async (paths: string[], flags: Flags) => {
    const files = nameFiles(paths)
    await Promise.all(paths.map((path) => stat(path)))
    const { sendFiles } = await import('./import-images-folder.ts')
    const { fixedSite: site, fixedDevice: device, fixedEnvironment: environment, fixedTime: time } = flags
    await runImport(flags, {
      send: (client) => sendFiles(client, files),
      mutation: 'importReadings',
      arguments: {
        ...Object.fromEntries(TEXTS.map((name) => [name, ['String', flags[name]]])),
        origin: ['ReadingOrigin!', asEnum(flags.origin)],
        lab: ['[[String!]!]', flags.lab],
        srgb: ['[[String!]!]', flags.srgb],
        melanin: ['[String!]', flags.melanin],
        erythema: ['[String!]', flags.erythema],
        dateOrder: ['DateOrder', flags.dateOrder && asEnum(flags.dateOrder)],
        fixed: ['FixedConditions', { site, device, environment, time }],
        keepFolders: ['Boolean!', flags.keepFolders ?? false],
        table: ['TableOptions', tableOptions(flags)],
      },
    })
  },
)
