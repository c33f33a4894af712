import { stat } from 'node:fs/promises'
import { basename, dirname, relative, resolve, sep } from 'node:path'
import type { Command } from 'commander'
import type { ToolName } from '../../exchange/tool.ts'
import { Refusal } from '../../platform/errors.ts'
import { type ImportFlags, runImport, withImportFlags } from '../run-import.ts'
import { type TableFlags, tableOptions, withTableFlags } from '../table-flags.ts'
import type { LocalFile } from './import-images-folder.ts'
import { asEnum, methodOption } from './label-flags.ts'
import { panelArguments, panelCommand, type PanelFlags } from './panel-flags.ts'

interface Flags extends PanelFlags, ImportFlags, TableFlags {
  method?: string
  key?: string
  value?: string
  raters?: string[]
}

/** A file keeps as many of its folders as it takes to tell it from the others. CVAT calls every file annotations.xml. */
export function nameFiles(given: string[]): LocalFile[] {
  const paths = given.map((path) => resolve(path))
  const twice = paths.findIndex((path, at) => paths.indexOf(path) < at)
  if (twice >= 0) throw new Refusal('BAD_INPUT', `${given[twice]} is named twice.`)
  return paths.map((path, at) => {
    let top = dirname(/^annotations\.xml$/i.test(basename(path)) ? dirname(path) : path)
    const isShared = (): boolean => paths.some((other) => other !== path && other.endsWith(sep + relative(top, path)))
    while (top !== dirname(top) && isShared()) top = dirname(top)
    return { path: given[at]!, name: relative(top, path).replaceAll(sep, '/') }
  })
}

function fileRaters(files: LocalFile[], flag?: string[]): { file: string; name: string }[] | undefined {
  const names = flag?.flatMap((list) => list.split(','))
  if (names && names.length !== files.length) {
    throw new Refusal('BAD_INPUT', `--raters needs a name for each file: ${files.length}, and not ${names.length}.`)
  }
  return names?.map((name, at) => ({ file: files[at]!.name, name }))
}

const toolCommand = (tool: ToolName, command: Command): Command =>
  withTableFlags(withImportFlags(command))
    .addOption(methodOption('ratings').makeOptionMandatory(false))
    .action(async (paths: string[], flags: Flags) => {
      const files = nameFiles(paths)
      const raters = fileRaters(files, flags.raters)
      await Promise.all(paths.map((path) => stat(path)))
      const { sendFiles } = await import('./import-images-folder.ts')
      await runImport(flags, {
        send: (client) => sendFiles(client, files),
        mutation: 'importToolRatings',
        arguments: {
          ...panelArguments(flags),
          tool: ['Tool!', tool],
          method: ['Method', flags.method && asEnum(flags.method)],
          key: ['String', flags.key],
          value: ['String', flags.value],
          raters: ['[FileRater!]', raters],
          table: ['TableOptions', tableOptions(flags)],
        },
      })
    })

export const importLabelStudioCommand = toolCommand(
  'LABEL_STUDIO',
  panelCommand('label-studio')
    .description("import Label Studio's exports into a panel")
    .argument('<file...>', 'exports as JSON, JSON-MIN, CSV or TSV')
    .option('--key <field>', "the field of a task's data that names the image, if there are several")
    .option('--value <control>', 'the control that holds the rating, if there are several')
    .option('--raters <name,name...>', "each file is one rater's work: their names, in the order of the files"),
)

export const importCvatCommand = toolCommand(
  'CVAT',
  panelCommand('cvat')
    .description("import the tags of CVAT's exports into a panel")
    .argument('<file...>', 'a "CVAT for images 1.1" XML or zip file for each rater')
    .option('--value <attribute>', "what holds the rating, if there is a choice: label, or a tag's attribute")
    .option('--raters <name,name...>', "the raters' names, in the order of the files (default: the files' names)"),
)

export const importMturkCommand = toolCommand(
  'MTURK',
  panelCommand('mturk')
    .description("import Mechanical Turk's batch results into a panel, without the rejected work")
    .argument('<file...>', 'batch results, as CSV')
    .option('--key <column>', 'the Input column that names the image, if there are several')
    .option('--value <column>', 'the Answer column that holds the rating, if there are several'),
)
