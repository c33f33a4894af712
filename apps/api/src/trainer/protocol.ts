// docs/trainer.md describes it for those who write a trainer.
import { z } from 'zod'

export const PROTOCOL = 1
export const MANIFEST_FILE = 'manifest.json'

export interface ManifestImage {
  key: string
  /** Relative to the manifest. Null where Tonemark has no photo. */
  file: string | null
  label: number
}

/** Its lists hold positions among the manifest's images. */
export interface ManifestRun {
  seed: number
  arm: string
  train: number[]
  validation: number[]
  test: number[]
}

export interface Manifest {
  protocol: typeof PROTOCOL
  task: 'classify' | 'embed'
  settings: object
  images: ManifestImage[]
  runs: ManifestRun[]
}

const text = z.string().transform((value) => value.slice(0, 500).replace(/\p{Cc}|\p{Surrogate}/gu, ' '))

export const eventRule = z.discriminatedUnion('event', [
  z.object({ event: z.literal('progress'), stage: text, share: z.number().min(0).max(1) }),
  z.object({ event: z.literal('error'), message: text }),
  z.object({
    event: z.literal('result'),
    run: z.int().min(0),
    outputs: z.array(z.unknown()),
    details: z
      .object({
        batchSize: z.int32(),
        learningRate: z.number(),
        epoch: z.int32(),
        validationAccuracy: z.number(),
        software: text,
      })
      .partial()
      .default({}),
  }),
])

export type TrainerResult = Extract<z.infer<typeof eventRule>, { event: 'result' }>
