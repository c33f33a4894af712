// OpenCV in WebAssembly. Its builds before 5.0 install handlers that turn any unhandled rejection into an abort.
import { createRequire } from 'node:module'
import type * as OpenCv from '@techstark/opencv-js'

export type Cv = typeof OpenCv
export type Mat = OpenCv.Mat

/** Hands over something that OpenCV made, to be freed. */
export type Own = <Owned extends { delete(): void }>(owned: Owned) => Owned

let loaded: Promise<Cv> | undefined

/**
 * The first call in a thread loads the library. Its objects are not garbage-collected: those passed to `own` are freed
 * when `work` ends, so `work` must be synchronous and return copies, never views such as `mat.data`.
 */
export async function withOpenCv<Result>(work: (cv: Cv, own: Own) => Result): Promise<Result> {
  const cv = await (loaded ??= createRequire(import.meta.url)('@techstark/opencv-js') as Promise<Cv>)
  const all: { delete(): void }[] = []
  try {
    return work(cv, (owned) => {
      all.push(owned)
      return owned
    })
  } finally {
    for (const owned of all) owned.delete()
  }
}
