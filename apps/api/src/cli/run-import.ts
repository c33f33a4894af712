import type { Command } from 'commander'
import type { ImportSummary } from '../imports/import-summary.ts'
import type { Client } from './client.ts'
import { withClient } from './connect.ts'
import { followJob } from './follow-job.ts'
import { showProgress } from './progress.ts'

export interface ImportFlags {
  dataset: string
  dryRun?: boolean
  replace?: boolean
}

export interface ImportCall {
  /** Sends the files, and returns the upload's id. */
  send(client: Client): Promise<string>
  /** Further files by argument, each sent as an upload of its own. */
  sendAlso?: Record<string, string>
  mutation: string
  /** The mutation's own arguments, each with its GraphQL type. */
  arguments: Record<string, [type: string, value: unknown]>
}

/** Adds the flags that every import takes. */
export const withImportFlags = (command: Command): Command =>
  command
    .requiredOption('--dataset <slug>', 'the dataset, which is created if it is missing')
    .option('--dry-run', 'check and count, but store nothing')
    .option('--replace', 'let values supersede stored ones that differ')

function describe(summary: ImportSummary): string {
  const n = (count: number): string => count.toLocaleString('en')
  const some = (count: number, noun: string): string => `${n(count)} ${noun}${count === 1 ? '' : 's'}`
  const { panel, predictions, readings, scores } = summary
  const outcome = summary.changed ? 'Imported.' : 'Nothing changed: the dataset already holds all of this.'
  return [
    `Read: ${n(summary.rows)}`,
    `Keys: ${n(summary.keysMatched)} matched, ${n(summary.keysCreated)} created`,
    `Values: ${n(summary.valuesAdded)} added, ${n(summary.valuesReplaced)} replaced, ${n(summary.valuesUnchanged)} unchanged`,
    ...(summary.sources.length > 0 ? [`Sources: ${summary.sources.join(', ')}`] : []),
    ...(panel
      ? [
          `Panel ${panel.name}: ${some(panel.ratings, 'rating')}, ${some(panel.abstentions, 'abstention')}, ${panel.raters > 0 ? some(panel.raters, 'rater') : 'as counts'}`,
        ]
      : []),
    ...(panel?.skips ? [`Skipped, and kept among the abstentions: ${n(panel.skips)}`] : []),
    ...(panel?.leftOut ?? []).map(({ count, description }) => `Left out, ${description}: ${n(count)}`),
    ...(predictions
      ? [
          `Prediction set ${predictions.name}: ${some(predictions.count, 'image')}, ${predictions.positives === null ? `${n(predictions.classCount!)} ${predictions.classCount === 1 ? 'class' : 'classes'}` : `${n(predictions.positives)} positive`}, ${n(predictions.leftOut)} left out`,
        ]
      : []),
    ...(readings ? [`Reading set ${readings.name}: ${some(readings.count, 'reading')}`] : []),
    ...(scores
      ? [
          `Score set ${scores.name}: ${n(scores.mated)} mated, ${n(scores.nonMated)} non-mated, ${some(scores.samples, 'sample')}, ${some(scores.repeated, 'repeat')} kept`,
          `Mated by: ${scores.matedRule}`,
          `Left out: ${some(scores.selfComparisons, 'self-comparison')}, ${some(scores.failed, 'failed comparison')}, ${some(scores.repeatsDropped, 'repeat')}`,
        ]
      : []),
    summary.dryRun ? 'Dry run: nothing was stored.' : outcome,
  ].join('\n')
}

/** Waits for a job that gives an import's summary, and prints what it did. */
export async function followImport(client: Client, id: string): Promise<void> {
  const summary = (await followJob(client, id, showProgress).finally(() => showProgress(''))).importSummary!
  for (const warning of summary.warnings) console.error(`Warning: ${warning}`)
  console.log(describe(summary))
}

/** Uploads, starts the import, waits for it and prints what it did. */
export function runImport({ dataset, dryRun = false, replace = false }: ImportFlags, call: ImportCall): Promise<void> {
  return withClient(async (client) => {
    const uploads: Record<string, string> = { upload: await call.send(client) }
    try {
      for (const [name, path] of Object.entries(call.sendAlso ?? {})) uploads[name] = await client.upload(path)
      const all = Object.entries({
        ...call.arguments,
        dataset: ['String!', dataset],
        ...Object.fromEntries(Object.entries(uploads).map(([name, id]) => [name, ['ID!', id]])),
        dryRun: ['Boolean!', dryRun],
        replace: ['Boolean!', replace],
      })
      const declared = all.map(([name, [type]]) => `$${name}: ${type}`)
      const passed = all.map(([name]) => `${name}: $${name}`)
      const { job } = await client.query<{ job: { id: string } }>(
        `mutation (${declared}) { job: ${call.mutation}(${passed}) { id } }`,
        Object.fromEntries(all.map(([name, [, value]]) => [name, value])),
      )
      await followImport(client, job.id)
    } finally {
      for (const id of Object.values(uploads))
        await client.execute('mutation ($id: ID!) { deleteUpload(id: $id) }', { id })
    }
  })
}
