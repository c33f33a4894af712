import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { type Manifest, PROTOCOL } from '../trainer/protocol.ts'
import { runTrainer, trainerFault } from '../trainer/run-trainer.ts'
import { withWorkFolder } from '../trainer/work-folder.ts'
import type { Capture } from './captures.ts'
import { templatesOf } from './templates.ts'

export interface NetworkChoice {
  epochs: number
  seed: number
}

const MAX_DIMENSIONS = 4096
const embeddingsRule = z
  .array(z.array(z.float32()).min(1).max(MAX_DIMENSIONS))
  .refine((all) => all.every(({ length }) => length === all[0]!.length))

/** Trains a network on `train`, and gives its embedding of each of `test`, one after another. */
export function embed(
  job: RunningJob,
  snapshot: Snapshot,
  { train, test, arm }: { train: Capture[]; test: Capture[]; arm: string },
  { epochs, seed }: NetworkChoice,
): Promise<Float32Array> {
  const captures = [...train, ...test]
  const positions = [...captures.keys()]
  const manifest: Manifest = {
    ...{ protocol: PROTOCOL, task: 'embed', settings: { epochs } },
    images: captures.map(({ key, finger }, at) => ({ key, file: `images/${at}.png`, label: finger })),
    runs: [{ seed, arm, train: positions.slice(0, train.length), validation: [], test: positions.slice(train.length) }],
  }
  return withWorkFolder(job, async (folder) => {
    const files = manifest.images.values()
    for await (const picture of templatesOf(
      snapshot,
      'lightcnn',
      captures.map(({ hash }) => hash),
    )) {
      job.report(`LightCNN, ${arm}: Preparing captures`)
      await writeFile(join(folder, files.next().value!.file!), picture)
    }
    let embeddings: number[][] | undefined
    const report = (stage: string, share: number): void => job.report(`LightCNN, ${arm}: ${stage}`, share)
    for await (const { outputs } of runTrainer(job, folder, manifest, report)) {
      embeddings = embeddingsRule.safeParse(outputs).data
    }
    if (!embeddings)
      throw trainerFault(`gave embeddings that are not equally long lists of 1 to ${MAX_DIMENSIONS} numbers.`)
    return Float32Array.from(embeddings.flat())
  })
}

/** As templates of their own. */
export function splitEmbeddings(values: Float32Array, count: number): Uint8Array[] {
  const length = values.length / count
  return Array.from({ length: count }, (_, at) => new Uint8Array(values.slice(at * length, (at + 1) * length).buffer))
}
