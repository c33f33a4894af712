import { readFile, stat } from 'node:fs/promises'
import { Command, Option } from 'commander'
import { resolveResampling, type ResamplingChoices } from '../../analysis/resampling.ts'
import { Refusal } from '../../platform/errors.ts'
import { withClient } from '../connect.ts'
import { numberFor } from '../flag-values.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'
import { withResamplingFlags } from '../resampling-flags.ts'
import { writeOutput } from '../write-output.ts'
import { chosenFormat, type OutputFlags, reportRoute, withOutputFlags } from './report-output.ts'

interface SaveFlags extends OutputFlags, ResamplingChoices {
  title: string
  sections?: string
  predictions?: string
  source?: string[]
  attribute?: string[]
  panel?: string[]
  metric?: string
  threshold?: number
  minGroupSize?: number
  versus?: string
  agreement?: string[]
  reliability?: string[]
  experiment?: string[]
  grouping?: string
}

const AUDIT_FLAGS = ['source', 'attribute', 'panel', 'metric', 'threshold', 'minGroupSize', 'versus'] as const
const METRICS = ['auc', 'accuracy', 'balanced-accuracy', 'sensitivity', 'specificity', 'ece', 'brier']
const MAX_FILE_BYTES = 2_000_000

const SAVE = `mutation ($dataset: String!, $title: String!, $sections: [ReportSectionInput!]!) {
  saveReport(dataset: $dataset, title: $title, sections: $sections) { id }
}`

const refuse = (message: string): Refusal => new Refusal('BAD_INPUT', message)

function auditSection(flags: SaveFlags): object {
  const { predictions, source: [source, ...sources] = [], attribute = [], grouping } = flags
  const by = [
    ...(source === undefined ? [] : [{ source, grouping }]),
    ...attribute.map((name) => ({ attribute: name })),
  ]
  if (by.length === 0) throw refuse('An audit needs groups: give --source, --attribute or both.')
  const { panel: panels, threshold, minGroupSize, versus } = flags
  const metric = flags.metric?.toUpperCase().replace('-', '_')
  return { predictions, by, sources, panels, metric, threshold, minGroupSize, versus }
}

function sectionsOfFlags(flags: SaveFlags): object[] {
  const { predictions, agreement, reliability = [], experiment = [], grouping } = flags
  const resampling = resolveResampling(flags)
  if (predictions === undefined && AUDIT_FLAGS.some((name) => flags[name] !== undefined)) {
    throw refuse('The flags of an audit need --predictions.')
  }
  if (agreement && agreement.length !== 2) throw refuse('--agreement takes two label sources.')
  const sections = [
    ...(predictions === undefined ? [] : [{ audit: { ...auditSection(flags), resampling } }]),
    ...(agreement ? [{ agreement: { a: agreement[0], b: agreement[1], grouping, resampling } }] : []),
    ...reliability.map((panel) => ({ reliability: { panel, grouping, resampling } })),
    ...experiment.map((name) => ({ experiment: { name } })),
  ]
  if (sections.length === 0)
    throw refuse('Say what to report: --predictions, --agreement, --reliability, --experiment or --sections.')
  return sections
}

async function sectionsOfFile(path: string): Promise<unknown> {
  if ((await stat(path)).size > MAX_FILE_BYTES) throw refuse(`${path} is larger than 2 MB.`)
  const bytes = await readFile(path)
  try {
    // Windows PowerShell writes UTF-16. The decoder drops a byte-order mark.
    return JSON.parse(new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes))
  } catch (error) {
    throw refuse(`${path} is not JSON: ${(error as Error).message}`)
  }
}

async function save(flags: SaveFlags): Promise<void> {
  const { dataset, title, out } = flags
  const format = chosenFormat(flags)
  const sections = flags.sections === undefined ? sectionsOfFlags(flags) : await sectionsOfFile(flags.sections)
  await withClient(async (client) => {
    const { id } = (await client.query<{ saveReport: { id: string } }>(SAVE, { dataset, title, sections })).saveReport
    await followJob(client, id, showProgress).finally(() => showProgress(''))
    if (format && !out) console.error(`Saved the report ${id}`)
    else console.log(id)
    if (format) await writeOutput(out, (await client.fetch(reportRoute(dataset, id, format))).body!)
  })
}

const command = new Command('save')
  .description('run analyses, freeze them as a report, and print its id')
  .requiredOption('--dataset <slug>', 'the dataset')
  .requiredOption('--title <title>', "the report's title")
  .option('--predictions <name>', 'add an audit of this prediction set')
  .option('--source <name...>', 'audit: the label source that makes the groups, then others to try the gap under')
  .option('--attribute <name...>', 'audit: attributes that make the groups, crossed with the first source')
  .option('--panel <name...>', "audit: panels whose ratings to use (default: the first source's own)")
  .addOption(
    new Option('--metric <metric>', 'audit: of the verdict and the charts (default: accuracy)').choices(METRICS),
  )
  .option('--threshold <number>', 'audit: a score at or above it is positive (default: 0.5)', numberFor('--threshold'))
  .option(
    '--min-group-size <number>',
    'audit: fewer subjects stay out of gaps (default: 10)',
    numberFor('--min-group-size'),
  )
  .option('--versus <name>', 'audit: another prediction set, to compare on the same images')
  .option('--agreement <source...>', 'add the agreement and bucket shift of two label sources')
  .option('--reliability <panel...>', "add the reliability of each panel's raters")
  .option('--experiment <name...>', 'add the results of each granularity experiment')
  .option('--grouping <grouping>', "the buckets, such as 1-2,3-4,5-6 (default: the scale's own)")
  .addOption(
    new Option(
      '--sections <file>',
      'instead of those flags, a JSON list of sections as `saveReport` takes them',
    ).conflicts([
      ...AUDIT_FLAGS,
      ...['predictions', 'agreement', 'reliability', 'experiment', 'grouping', 'resamples', 'seed', 'level'],
    ]),
  )

export const reportSaveCommand = withOutputFlags(withResamplingFlags(command), 'only the id').action(save)
