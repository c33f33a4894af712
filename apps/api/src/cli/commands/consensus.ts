import { Command, Option } from 'commander'
import type { ModelName } from '../../consensus/models.ts'
import type { PublishSummary } from '../../adjudication/publish.types.ts'
import type { Client } from '../client.ts'
import { withClient } from '../connect.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'

const MODEL_FLAGS: Record<string, ModelName> = {
  ordinal: 'ORDINAL',
  'dawid-skene': 'DAWID_SKENE',
  'pooled-dawid-skene': 'POOLED_DAWID_SKENE',
  median: 'MEDIAN',
  majority: 'MAJORITY',
}

const PUBLISH = `mutation (
  $dataset: String!, $panel: String!, $name: String!, $model: ConsensusModel, $gold: String, $grouping: String,
  $dryRun: Boolean, $replace: Boolean
) { job: publishPanel(
  dataset: $dataset, panel: $panel, source: $name, model: $model, gold: $gold, grouping: $grouping,
  dryRun: $dryRun, replace: $replace
) { id } }`
const SUMMARY = `query ($id: ID!) { job(id: $id) { publishSummary {
  dryRun source labelled unknown changed awaitingExperts raters disputes convergence { converged }
} } }`
const SCALE =
  'query ($dataset: String!, $panel: String!) { dataset(slug: $dataset) { panel(name: $panel) { scale { ordered } } } }'

/** Publishing goes on to say what is wrong with a panel that is not found. */
async function usualModel(client: Client, flags: object): Promise<ModelName> {
  const { dataset } = await client.query<{ dataset: { panel: { scale: { ordered: boolean } } | null } | null }>(SCALE, {
    ...flags,
  })
  return dataset?.panel?.scale.ordered ? 'ORDINAL' : 'POOLED_DAWID_SKENE'
}

function describe({ dryRun, source, labelled, unknown, changed, raters, disputes }: PublishSummary): string {
  const n = (count: number): string => count.toLocaleString('en')
  const outcome = changed > 0 ? `Published ${source}.` : `No label of ${source} changed.`
  return [
    `Images: ${n(labelled)} labelled, ${n(unknown)} unknown, ${n(changed)} changed`,
    `Raters: ${raters}`,
    `Disputes: ${disputes}`,
    dryRun ? 'Dry run: nothing was stored.' : outcome,
  ].join('\n')
}

export const consensusCommand = new Command('consensus')
  .description("publish a panel as a label source: a curator's decision where there is one, else the model's label")
  .requiredOption('--dataset <slug>', 'the dataset')
  .requiredOption('--panel <name>', 'the panel')
  .requiredOption('--name <source>', "the label source's name")
  .addOption(
    new Option(
      '--model <model>',
      'how ratings become a label (default: ordinal, or pooled-dawid-skene on an unordered scale)',
    ).choices(Object.keys(MODEL_FLAGS)),
  )
  .option('--gold <source>', 'a source whose labels a fitted model takes as true')
  .option('--grouping <grouping>', "the buckets by which disputes are counted (default: the scale's own)")
  .option('--dry-run', 'count, but store nothing')
  .option('--replace', 'revise a source that was published from this panel')
  .action((flags: { model?: string }) =>
    withClient(async (client) => {
      const variables = { ...flags, model: flags.model ? MODEL_FLAGS[flags.model] : await usualModel(client, flags) }
      const { id } = (await client.query<{ job: { id: string } }>(PUBLISH, variables)).job
      await followJob(client, id, showProgress).finally(() => showProgress(''))
      const summary = (await client.query<{ job: { publishSummary: PublishSummary } }>(SUMMARY, { id })).job
        .publishSummary
      if (summary.awaitingExperts > 0) {
        console.error(`Warning: images that still wait for experts take the model's label: ${summary.awaitingExperts}.`)
      }
      if (summary.convergence?.converged === false) console.error('Warning: the model did not converge.')
      console.log(describe(summary))
    }),
  )
