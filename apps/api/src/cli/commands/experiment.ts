import { finding, tablesOf } from '@tonemark/charts/experiment-tables'
import { Command, Option } from 'commander'
import type { ExperimentLayout, ExperimentPlan } from '../../experiments/plan.types.ts'
import type { ExperimentResults } from '../../experiments/results.types.ts'
import { Refusal } from '../../platform/errors.ts'
import type { Client } from '../client.ts'
import { withClient } from '../connect.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'
import { aligned, count, joinSections } from '../terminal-text.ts'
import { writeOutput } from '../write-output.ts'
import { type DesignFlags, designOf, trainingOf, withDesignFlags } from './experiment-design.ts'
import { tableImportCommand } from './import-table.ts'

interface Choice {
  dataset: string
  name: string
  json?: true
}

type Notes = Pick<ExperimentLayout, 'exclusions' | 'cautions'>
type Outcome = Notes & { name: string; runCount: number; finishedRuns: number; results: ExperimentResults | null }

const NOTES = 'exclusions { reason count } cautions { code message }'
const PLAN = `query ($dataset: String!, $design: ExperimentDesignInput!) { dataset(slug: $dataset) {
  plan: experimentPlan(design: $design) { problem ${NOTES} runs { seed arm train validation test } }
} }`
const START = `mutation (
  $dataset: String!, $name: String!, $design: ExperimentDesignInput!, $training: TrainingSettingsInput!, $elsewhere: Boolean!
) { started: startExperiment(dataset: $dataset, name: $name, design: $design, training: $training, elsewhere: $elsewhere) {
  name runCount finishedRuns ${NOTES} job { id }
} }`
const RESUME =
  'mutation ($dataset: String!, $name: String!) { job: resumeExperiment(dataset: $dataset, name: $name) { id } }'
const RESULTS = `query ($dataset: String!, $name: String!) { dataset(slug: $dataset) { experiment(name: $name) {
  name runCount finishedRuns ${NOTES}
  results { seeds note tables {
    metric balancedGap perGroupGap rows { arm cells { group mean sd values } }
    comparisons { group arm baseline difference independent { t df p } paired { t df p } corrected { t df p } }
  } }
} } }`

const notesOf = ({ exclusions, cautions }: Notes): string[] => [
  ...exclusions.map((exclusion) => `Left out: ${count(exclusion.count)}. ${exclusion.reason}`),
  ...cautions.map(({ message }) => `Caution: ${message}`),
]

function describe({ name, runCount, finishedRuns, results, ...notes }: Outcome): string {
  const progress = `The experiment ${name} has finished ${count(finishedRuns)} of ${count(runCount)} runs.`
  if (!results) return `${progress} Results come once all arms of a seed are finished.`
  const tables = results.tables.flatMap(tablesOf)
  return joinSections([
    [progress, finding(results.tables[0]!)],
    ...tables.map(({ caption, columns, rows, notes }) => [caption, ...aligned([columns, ...rows]), ...notes]),
    [results.note, ...notesOf(notes)],
  ])
}

async function printResults(client: Client, { dataset, name, json }: Choice): Promise<void> {
  const found = (await client.query<{ dataset: { experiment: Outcome } | null }>(RESULTS, { dataset, name })).dataset
  if (!found) throw noDataset(dataset)
  console.log(json ? JSON.stringify(found, null, 2) : describe(found.experiment))
}

async function followTraining(client: Client, id: string, choice: Choice): Promise<void> {
  await followJob(client, id, showProgress).finally(() => showProgress(''))
  await printResults(client, choice)
}

async function exportManifest(client: Client, { dataset, name }: Choice, out: string): Promise<void> {
  const route = `/datasets/${encodeURIComponent(dataset)}/exports/experiment?${new URLSearchParams({ name })}`
  await writeOutput(out, (await client.fetch(route)).body!)
  console.log(`Wrote the manifest of ${name} to ${out}.`)
}

const noDataset = (slug: string): Refusal => new Refusal('NOT_FOUND', `You have no dataset "${slug}".`)

async function printPlan(client: Client, flags: DesignFlags): Promise<void> {
  const variables = { dataset: flags.dataset, design: designOf(flags) }
  const { dataset } = await client.query<{ dataset: { plan: ExperimentPlan } | null }>(PLAN, variables)
  if (!dataset) throw noDataset(flags.dataset)
  for (const note of notesOf(dataset.plan)) console.error(note)
  if (dataset.plan.problem) throw new Refusal('BAD_INPUT', dataset.plan.problem)
  console.log(JSON.stringify(dataset.plan.runs))
}

const granularity = withDesignFlags(new Command('granularity'))
  .description('train a model on each group, on all and on merged groups, and compare them')
  .option('--name <name>', "the experiment's name (default: granularity-SOURCE)")
  .option('--plan', 'print the splits as JSON, and neither store nor train anything')
  .addOption(new Option('--export <file>', 'write a zip to train elsewhere, and train nothing').conflicts('plan'))
  .option('--json', 'print the results as JSON')
  .action((flags: DesignFlags & Partial<Choice> & { plan?: true; export?: string }) =>
    withClient(async (client) => {
      if (flags.plan) return printPlan(client, flags)
      const { started } = await client.query<{ started: Outcome & { job: { id: string } } }>(START, {
        ...{ dataset: flags.dataset, name: flags.name ?? `granularity-${flags.source}` },
        ...{ design: designOf(flags), training: trainingOf(flags), elsewhere: flags.export !== undefined },
      })
      const choice = { ...flags, name: started.name }
      const summary = `${started.name}: ${count(started.runCount - started.finishedRuns)} of ${count(started.runCount)} runs to train.`
      for (const note of [summary, ...notesOf(started)]) console.error(note)
      await (flags.export
        ? exportManifest(client, choice, flags.export)
        : followTraining(client, started.job.id, choice))
    }),
  )

const ofOne = (name: string, description: string): Command =>
  new Command(name)
    .description(description)
    .requiredOption('--dataset <slug>', 'the dataset')
    .requiredOption('--name <name>', "the experiment's name")

export const experimentCommand = new Command('experiment')
  .description('train lesion classifiers by group, and see what coarser groups cost')
  .addCommand(granularity)
  .addCommand(
    ofOne('results', "print an experiment's tables")
      .option('--json', 'print them as JSON')
      .action((flags: Choice) => withClient((client) => printResults(client, flags))),
  )
  .addCommand(
    ofOne('resume', 'train the runs that an experiment still lacks').action((flags: Choice) =>
      withClient(async (client) =>
        followTraining(client, (await client.query<{ job: { id: string } }>(RESUME, flags)).job.id, flags),
      ),
    ),
  )
  .addCommand(
    ofOne('export', 'write its manifest and photos, to train elsewhere')
      .requiredOption('--out <file>', 'a zip file')
      .action((flags: Choice & { out: string }) => withClient((client) => exportManifest(client, flags, flags.out))),
  )
  .addCommand(
    tableImportCommand<Choice>(
      new Command('import')
        .description('take runs that were trained elsewhere: a table of seed, arm, key and score')
        .requiredOption('--name <name>', "the experiment's name"),
      'importExperimentPredictions',
      ({ name }) => ({ name: ['String!', name] }),
    ),
  )
