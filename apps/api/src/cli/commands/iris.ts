import { type ColourSpace, DEFAULT_RESAMPLING, DEFAULT_SAME_RANGE, type SpaceEvaluation } from '@tonemark/core'
import { Command, Option } from 'commander'
import type { Caution } from '../../analysis/caution.ts'
import type { Training } from '../../iris/models/stored-models.ts'
import { withClient } from '../connect.ts'
import { numberFor } from '../flag-values.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'
import { followImport } from '../run-import.ts'
import { aligned, count, figures, joinSections, percent } from '../terminal-text.ts'
import { asEnum } from './label-flags.ts'

interface Model {
  name: string
  version: number
  space: ColourSpace
  colours: { label: string }[]
  training: Pick<Training, 'folds' | 'exclusions'>
  evaluations: SpaceEvaluation[]
  cautions: Caution[]
}

const TRAIN = `mutation (
  $dataset: String!, $name: String!, $source: String!, $space: ColourSpace!, $evaluation: IrisEvaluationMethod!,
  $folds: Int!, $seed: Int!, $sameRange: Float!, $sclera: Boolean, $drawnOnly: Boolean
) { job: trainIrisModel(
  dataset: $dataset, name: $name, source: $source, space: $space, evaluation: $evaluation,
  folds: $folds, seed: $seed, sameRange: $sameRange, sclera: $sclera, drawnOnly: $drawnOnly
) { id } }`
const TRAINED = 'query ($id: ID!) { job(id: $id) { trainedIrisModel { model version } } }'
const MODEL = `query ($dataset: String!, $model: String!, $version: Int) { dataset(slug: $dataset) {
  irisModel(model: $model, version: $version) {
    name version space colours { label } training { folds exclusions { reason count } } cautions { code message }
    evaluations { space confusion rates { value low high reason } meanRate { value low high reason } }
  }
} }`
const CLASSIFY = `mutation (
  $dataset: String!, $model: String!, $modelVersion: Int, $name: String!, $dryRun: Boolean, $replace: Boolean
) { job: classifyIrises(
  dataset: $dataset, model: $model, version: $modelVersion, source: $name, dryRun: $dryRun, replace: $replace
) { id } }`
const COPY = `mutation ($dataset: String!, $from: String!, $model: String!, $modelVersion: Int, $name: String) {
  copy: copyIrisModel(dataset: $dataset, from: $from, model: $model, version: $modelVersion, name: $name) { name version }
}`

function describe({ name, version, space, colours, training, evaluations, cautions }: Model): string {
  const { confusion, rates } = evaluations.find((evaluation) => evaluation.space === space)!
  const labels = colours.map(({ label }) => label)
  const split = training.folds ? `${training.folds}-fold cross-validation` : 'a split of three to one'
  return joinSections([
    [`Stored version ${version} of the iris model ${name}, in ${space}. Tested by ${split}, by subject.`],
    training.exclusions.map((exclusion) => `Left out: ${count(exclusion.count)}. ${exclusion.reason}`),
    [
      'Photos by label (rows) and by the colour given',
      ...aligned([['', ...labels], ...confusion.map((row, at) => [labels[at]!, ...row.map(count)])]),
    ],
    ['Given their label, with 95% intervals', ...figures(rates.map((rate, at) => [labels[at]!, rate, percent(1)]))],
    ['Mean over colours', ...figures(evaluations.map((one) => [one.space, one.meanRate, percent(1)]))],
    cautions.map(({ message }) => `Caution: ${message}`),
  ])
}

const train = new Command('train')
  .description('train, test and store a classifier of iris colour')
  .requiredOption('--dataset <slug>', 'the dataset')
  .requiredOption('--source <source>', 'the label source of eye colours')
  .requiredOption('--name <model>', "the model's name; if it is taken, this becomes its next version")
  .addOption(
    new Option('--space <space>', 'the colour space').choices(['rgb', 'hsv', 'cielab', 'cieluv']).default('rgb'),
  )
  .option('--folds <number>', 'folds of cross-validation', numberFor('--folds'), 5)
  .addOption(new Option('--three-to-one', 'test one quarter of the subjects instead').conflicts('folds'))
  .option('--seed <number>', 'the seed of the split', numberFor('--seed'), DEFAULT_RESAMPLING.seed)
  .option(
    '--same-range <share>',
    'how far brown and green may differ and give green',
    numberFor('--same-range'),
    DEFAULT_SAME_RANGE,
  )
  .option('--sclera', 'correct each eye for the light, by its sclera')
  .option('--drawn-only', 'learn only from regions that a curator drew')
  .option('--json', 'print the result as JSON')
  .action((flags: { dataset: string; space: string; threeToOne?: true; json?: true }) =>
    withClient(async (client) => {
      const evaluation = flags.threeToOne ? 'THREE_TO_ONE' : 'CROSS_VALIDATION'
      const { job } = await client.query<{ job: { id: string } }>(TRAIN, {
        ...flags,
        space: asEnum(flags.space),
        evaluation,
      })
      await followJob(client, job.id, showProgress).finally(() => showProgress(''))
      const { trainedIrisModel } = (await client.query<{ job: { trainedIrisModel: object } }>(TRAINED, job)).job
      const { dataset } = await client.query<{ dataset: { irisModel: Model } }>(MODEL, {
        dataset: flags.dataset,
        ...trainedIrisModel,
      })
      console.log(flags.json ? JSON.stringify(dataset, null, 2) : describe(dataset.irisModel))
    }),
  )

const withModelFlags = (command: Command): Command =>
  command
    .requiredOption('--dataset <slug>', 'the dataset')
    .requiredOption('--model <model>', "the model's name")
    .option('--model-version <number>', 'its version (default: the latest)', numberFor('--model-version'))

const classify = withModelFlags(new Command('classify'))
  .description("make a label source of a dataset's irises")
  .requiredOption('--name <source>', "the label source's name")
  .option('--dry-run', 'count, but store nothing')
  .option('--replace', 'revise a source that an iris model made')
  .action((flags: Record<string, unknown>) =>
    withClient(async (client) =>
      followImport(client, (await client.query<{ job: { id: string } }>(CLASSIFY, flags)).job.id),
    ),
  )

const copy = withModelFlags(new Command('copy'))
  .description("bring another dataset's model into this one")
  .requiredOption('--from <slug>', 'the dataset that has the model')
  .option('--name <model>', "the copy's name (default: the model's)")
  .action((flags: Record<string, unknown>) =>
    withClient(async (client) => {
      const { name, version } = (await client.query<{ copy: Model }>(COPY, flags)).copy
      console.log(`Stored version ${version} of the iris model ${name}.`)
    }),
  )

export const irisCommand = new Command('iris')
  .description('train and use classifiers of iris colour')
  .addCommand(train)
  .addCommand(classify)
  .addCommand(copy)
