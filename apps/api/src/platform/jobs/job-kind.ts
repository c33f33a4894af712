import type { Viewer } from '../auth/viewer.ts'
import type { Platform } from '../platform.ts'

export interface RunningJob {
  readonly id: string
  readonly platform: Platform
  /** Whoever asked for the job, with the rights that they have now. */
  readonly viewer: Viewer
  readonly datasetSlug: string
  readonly signal: AbortSignal
  /** Records progress (0 to 1 within the stage), and throws if the job should stop. Cheap enough to call often. */
  report(stage: string, progress?: number): void
}

/**
 * One kind of long work. Its input and result are stored as JSON. It runs again after a crash, so running it twice
 * must do no more than running it once.
 */
export interface JobKind<Input = never> {
  readonly name: string
  /** It may take hours. A server runs one such job at a time, beside the others. */
  readonly long?: boolean
  run(job: RunningJob, input: Input): Promise<object>
}
