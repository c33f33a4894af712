// A run is finished once its scores are a prediction set, in each dataset that has some of its test images.
import { runFigures } from '@tonemark/core'
import { applyChange } from '../imports/apply-change.ts'
import type { Change, ChangeOptions, PredictionColumn } from '../imports/change.ts'
import type { ImportSummary } from '../imports/import-summary.ts'
import { Refusal } from '../platform/errors.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { findPredictionSet } from '../predictions/prediction-sets.ts'
import { type Draw, predictionSetName, type Run, type RunOutcome } from './stored-experiments.ts'

export interface ScoredRun extends Pick<RunOutcome, 'details'> {
  run: Run
  /** The chance of malignancy, for each of its test images. */
  scores: number[]
}

function changeOf({ experiment, images }: Draw, scored: ScoredRun[], datasetId: number): Change {
  const { seed, test } = scored[0]!.run
  const places = [...test.keys()].filter((place) => images[test[place]!]!.datasetId === datasetId)
  const columns = scored.map(({ run, scores }): PredictionColumn => {
    const note = `From the experiment "${experiment.name}": ${experiment.training.model}, trained on the arm ${experiment.layout.arms[run.arm]!.name} with seed ${seed}.`
    return {
      kind: 'predictions',
      set: { name: predictionSetName(experiment, run), kind: 'SCORES', positive: [], negative: [], note },
      values: places.map((place) => [scores[place]!, images[test[place]!]!.positive]),
    }
  })
  return {
    title: `Stored predictions of the experiment ${experiment.name}, seed ${seed}`,
    rows: places.length * scored.length,
    unit: 'IMAGE',
    keys: places.map((place) => images[test[place]!]!.ownKey),
    columns,
    placeOf: () => ({ file: `seed ${seed}` }),
    async check(latest) {
      if (!(await latest.platform.prisma.experiment.count({ where: { id: experiment.id } }))) {
        throw new Refusal('CONFLICT', 'Another experiment has taken its name.')
      }
      for (const { set } of columns) {
        const stored = await findPredictionSet(latest, set.name)
        if (!stored || stored.note === set.note) continue
        throw new Refusal('CONFLICT', `The prediction set "${set.name}" exists, and is not this experiment's.`)
      }
    },
  }
}

/** Takes runs of one seed. Doing it again changes nothing. */
export async function landRuns(
  job: RunningJob,
  draw: Draw,
  scored: ScoredRun[],
  options: ChangeOptions,
): Promise<ImportSummary[]> {
  const summaries: ImportSummary[] = []
  for (const { id, slug } of draw.datasets) {
    const change = changeOf(draw, scored, id)
    const quietly = { ...job, datasetSlug: slug, report: (): void => job.signal.throwIfAborted() }
    if (change.keys.length > 0) summaries.push(await applyChange(quietly, change, options))
  }
  if (options.dryRun) return summaries
  const { id: experimentId, layout } = draw.experiment
  const changed = summaries.some((summary) => summary.changed)
  for (const { run, scores, details } of scored) {
    const tested = run.test.map((at) => draw.images[at]!)
    const [truth, groups] = [tested.map(({ positive }) => Number(positive)), tested.map(({ group }) => group)]
    await job.platform.prisma.experimentRun.updateMany({
      where: { experimentId, seed: run.seed, arm: run.arm },
      data: {
        // Even of unchanged scores, since a kill may have come between storing those and this.
        figures: runFigures(scores, truth, groups, layout.groups.length),
        ...((changed || !run.finishedAt) && { details: details ?? {}, finishedAt: new Date() }),
      },
    })
  }
  return summaries
}
