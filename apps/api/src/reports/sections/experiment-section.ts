import { armPanels, finding, METRIC_NAMES, tablesOf } from '@tonemark/charts/experiment-tables'
import { DEFAULT_RESAMPLING } from '@tonemark/core'
import { Field, InputType } from 'type-graphql'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { ExperimentImagesInput } from '../../experiments/design.args.ts'
import { resultsOf } from '../../experiments/results.ts'
import type { ExperimentTable } from '../../experiments/results.types.ts'
import {
  type Experiment,
  openExperiment,
  outcomesOf,
  predictionSetName,
  type RunOutcome,
} from '../../experiments/stored-experiments.ts'
import { Refusal } from '../../platform/errors.ts'
import { findPredictionSet, predictionsOf } from '../../predictions/prediction-sets.ts'
import { type Block, chart, heading, paragraph, sentences, table } from '../blocks.ts'
import { filterWords } from '../choices.ts'
import type { InputTable } from '../input-tables.ts'
import type { SectionKind } from '../section-kind.ts'
import { count, counted, decimal, listed, quoted } from '../wording.ts'

@InputType({ description: 'A granularity experiment.' })
class ExperimentSectionInput {
  @Field(() => String, { description: 'Its name.' })
  name!: string
}

function metricBlocks(results: ExperimentTable): Block[] {
  const measure = METRIC_NAMES[results.metric]
  return [
    heading(measure),
    chart(
      `${measure} of each arm, with one SD over the seeds to each side. Arms in grey never saw that group.`,
      armPanels(results),
      (panels, { termPanels }) => termPanels({ panels, show: 'values', measure, format: decimal }),
    ),
    ...tablesOf(results).map(({ caption, columns, rows, notes }) => table(caption, columns, rows, notes)),
  ]
}

function choiceWords({ source, target, positive, negative, where }: ExperimentImagesInput, from: string): string {
  const benign = negative.length > 0 ? listed(negative.map(quoted)) : 'all other values'
  return sentences(
    `In ${from}, the groups came from the label source ${quoted(source)}; ${listed(positive.map(quoted))} of ${quoted(target)} counted as malignant, and ${benign} as benign.`,
    filterWords(where).sentence,
  )
}

function trainingWords({ training }: Experiment, runs: RunOutcome[]): string {
  const { model, mode, pretrained, weights, epochs, batchSizes, learningRates, imageSize } = training
  const software = [...new Set(runs.flatMap(({ details }) => details?.software ?? []))]
  const start = weights ? `the weights ${quoted(weights)}` : pretrained ? 'pretrained weights' : 'random weights'
  return sentences(
    `The trainer was asked for ${mode === 'HEAD' ? `a linear head on the frozen features of ${model}` : model}, from ${start}, on images of ${imageSize} pixels, with Adam for ${counted(epochs, 'epoch')}.`,
    `The batch size (${batchSizes.join(', ')}), the learning rate (${learningRates.join(', ')}) and the epoch were to be chosen by validation accuracy.`,
    software.length > 0 ? `It ran ${listed(software)}.` : 'The predictions were made elsewhere, and imported.',
  )
}

/** Another dataset's images are that dataset's to show, so they are left out. */
async function scoresInput(snapshot: Snapshot, experiment: Experiment, runs: RunOutcome[]): Promise<InputTable> {
  const [{ keys, ids }, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const subjectOf = await snapshot.subjectOfImage()
  const drawn = await snapshot.platform.prisma.experimentImage.findMany({ where: { experimentId: experiment.id } })
  const groupOf = new Map(drawn.map(({ imageId, group }) => [imageId, experiment.layout.groups[group]!.name]))
  const rows: (string | null)[][] = []
  for (const run of runs) {
    const set = await findPredictionSet(snapshot, predictionSetName(experiment, run))
    if (!set) continue
    const { score, truth } = await predictionsOf(snapshot, set)
    truth.forEach((positive, at) => {
      if (positive < 0) return
      const image = [keys[at]!, subjects.keys[subjectOf[at]!] ?? null, groupOf.get(ids[at]!) ?? null]
      rows.push([...image, ...[run.seed, experiment.layout.arms[run.arm]!.name, positive, score[at]].map(String)])
    })
  }
  return {
    ...{ description: "Each run's scores of this dataset's test images", unit: 'IMAGE', rowCount: rows.length },
    columns: ['key', 'subject', 'group', 'seed', 'arm', 'truth', 'score'],
    row: (index) => rows[index]!,
  }
}

export const experimentSection: SectionKind<ExperimentSectionInput> = {
  description: 'The results of a granularity experiment.',
  input: ExperimentSectionInput,
  async build(snapshot, _, { name }) {
    const experiment = await openExperiment(snapshot.platform, snapshot.dataset.id, name)
    const { design, training, layout } = experiment
    const [all] = await outcomesOf(snapshot.platform, [experiment.id])
    const results = resultsOf(experiment, all!)
    if (!results) throw new Refusal('BAD_INPUT', `No seed of ${quoted(name)} is finished yet.`, { field: 'name' })
    const runs = all!.filter(({ seed }) => results.seeds.includes(seed))
    const withoutKeys = <Choice extends ExperimentImagesInput>(choice: Choice): object => ({
      ...choice,
      where: filterWords(choice.where).recorded,
    })
    const merged = layout.arms.filter(({ balanced, groups }) => !balanced && groups.length > 1)
    return {
      title: `Label granularity: ${quoted(name)}`,
      arguments: {
        ...{ name, design: { ...withoutKeys(design), others: design.others.map(withoutKeys) }, training },
        // Only the report's account of the labels resamples.
        resampling: DEFAULT_RESAMPLING,
      },
      figures: { groups: layout.groups, exclusions: layout.exclusions, ...results },
      cautions: layout.cautions,
      summary: [
        paragraph(finding(results.tables[0]!), results.note),
        ...(results.seeds.length < design.seeds
          ? [paragraph(`Only ${count(results.seeds.length)} of its ${counted(design.seeds, 'seed')} were finished.`)]
          : []),
      ],
      details: [
        table(
          'The images that each group had to draw from.',
          ['Group', 'Benign', 'Malignant', 'Subjects'],
          layout.groups.map(({ name, benign, malignant, subjects }) => [
            name,
            ...[benign, malignant, subjects].map(count),
          ]),
          layout.exclusions.map((exclusion) => `Left out: ${count(exclusion.count)}. ${exclusion.reason}`),
        ),
        ...results.tables.flatMap(metricBlocks),
      ],
      methods: sentences(
        'We followed "The Impact of Skin Tone Label Granularity on the Performance and Fairness of AI Based Dermatology Image Classification Models".',
        choiceWords(design, 'this dataset'),
        ...design.others.map((other) => choiceWords(other, quoted(other.dataset))),
        `For each of ${counted(results.seeds.length, 'seed')}, we drew ${counted(design.testSize, 'test image')} from each of ${listed(layout.groups.map((group) => group.name))}, and trained one model on equal shares of all groups and one on each group.`,
        merged.length > 0 &&
          `Further models were trained on the pooled images of ${listed(merged.map((arm) => arm.name))}.`,
        `Each had ${counted(design.trainSize, 'image')}, a fifth of them for validation. Every set was half malignant, and no subject or repeated file crossed a split.`,
        trainingWords(experiment, runs),
        "A fairness gap is the highest group's mean less the lowest's. Balanced accuracy is at a threshold of 0.5, and ECE has ten bins.",
        'Arms were compared by two-tailed t-tests: plain, paired by seed, and with the correction of Nadeau and Bengio ("Inference for the Generalization Error").',
      ),
      sources: [await snapshot.source(design.source, 'name')],
      ...{ panels: [], inputs: [await scoresInput(snapshot, experiment, runs)] },
    }
  },
}
