import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { Job } from '../generated/prisma/client.ts'
import { latestSnapshot } from '../measuring/publish.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import { runTrainer, trainerFault } from '../trainer/run-trainer.ts'
import { requireTrainer } from '../trainer/trainer-command.ts'
import { withWorkFolder } from '../trainer/work-folder.ts'
import { landRuns } from './land-runs.ts'
import { manifestOf } from './manifest.ts'
import { type Draw, type Experiment, openDraw, openExperiment } from './stored-experiments.ts'

const scoresRule = z.array(z.number().min(0).max(1))

/** Trains the runs that are not finished, and counts them. */
async function trainRest(job: RunningJob, draw: Draw): Promise<number> {
  const pending = draw.runs.filter(({ finishedAt }) => !finishedAt)
  if (pending.length === 0) return 0
  const { manifest, photos } = manifestOf(job.platform, draw, pending)
  const total = draw.runs.length
  let finished = total - pending.length
  await withWorkFolder(job, async (folder) => {
    for (const [at, { file, render }] of photos.entries()) {
      job.report('Preparing photos', at / photos.length)
      await writeFile(join(folder, file), await render())
    }
    const report = (stage: string, share: number): void =>
      job.report(`Run ${finished + 1} of ${total}: ${stage} (${Math.floor(100 * share)}%)`, finished / total)
    job.report('Starting the trainer')
    for await (const { run, outputs, details } of runTrainer(job, folder, manifest, report)) {
      const scores = scoresRule.safeParse(outputs).data
      if (!scores) throw trainerFault('gave a score that is not a probability.')
      await landRuns(job, draw, [{ run: pending[run]!, scores, details }], { dryRun: false, replace: true })
      finished++
    }
  })
  return pending.length
}

export const trainExperimentJob: JobKind<{ name: string }> = {
  name: 'train-experiment',
  long: true,
  async run(job, { name }) {
    const { platform, viewer } = job
    const experiment = await openExperiment(platform, (await latestSnapshot(job)).dataset.id, name)
    job.report('Waiting for another job of this experiment')
    return platform.database.withLock(`experiment ${experiment.id}`, async () => ({
      trained: await trainRest(job, await openDraw(platform, viewer, experiment, 'CURATE')),
    }))
  },
}

export async function startTraining({ platform, viewer, jobs }: SignedInContext, experiment: Experiment): Promise<Job> {
  const { id, name, datasetId } = experiment
  const { images, datasets, runs } = await openDraw(platform, viewer, experiment, 'CURATE')
  if (runs.some(({ finishedAt }) => !finishedAt)) requireTrainer(platform.config)
  if (images.some(({ hash }) => !hash)) {
    throw new Refusal('BAD_INPUT', 'Some of its images had no photo when it was drawn, so it cannot be trained here.')
  }
  const dataset = { id: datasetId, slug: datasets.find((one) => one.id === datasetId)!.slug }
  const title = `Train the experiment ${name}`
  const job = await jobs.start(trainExperimentJob, { title, viewer, dataset, input: { name } })
  await platform.prisma.experiment.updateMany({ where: { id }, data: { jobId: job.id } })
  return job
}
