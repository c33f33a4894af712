// The five matchers of Drozdowski et al., "Demographic Bias: A Challenge for Fingervein Recognition Systems?"
import { withOpenCv } from '../opencv.ts'
import { lbp } from './lbp.ts'
import { lightCnn } from './lightcnn.ts'
import type { Features, Matcher } from './matcher.ts'
import { maximumCurvature } from './maximum-curvature.ts'
import { type Preparation, prepareCapture } from './preparation.ts'
import { principalCurvature } from './principal-curvature.ts'
import { readCapture } from './read-capture.ts'
import { sift } from './sift.ts'
import type { VeinMatcher, VeinResult } from './vein-result.ts'

/** Cached templates are keyed by it. Raise it with any change to what a capture gives. */
export const VEIN_METHOD_VERSION = 1

export const MATCHERS: Record<VeinMatcher, Matcher> = {
  'maximum-curvature': maximumCurvature,
  'principal-curvature': principalCurvature,
  sift,
  lbp,
  lightcnn: lightCnn,
}

/** There are features unless the preparation failed. Throws UnreadablePhoto. */
export async function readVeins(
  photo: Uint8Array | string,
  matcher: VeinMatcher,
): Promise<Preparation & { features?: Features }> {
  const capture = await readCapture(photo)
  return withOpenCv((cv, own) => {
    const steps = prepareCapture({ cv, own }, capture)
    return { ...steps, features: steps.enhanced && MATCHERS[matcher].extract({ cv, own }, steps.enhanced) }
  })
}

/**
 * For 'lightcnn' the template is the enhanced region as a grey PNG of 256 by 256, which the network turns into an
 * embedding. Throws UnreadablePhoto.
 */
export async function extractVeins(photo: Uint8Array | string, matcher: VeinMatcher): Promise<VeinResult> {
  const { failed, features } = await readVeins(photo, matcher)
  return failed ? { ...failed } : { template: await features!.template() }
}

/**
 * The similarity of each probe with each reference, probe by probe. Without `references`, that of the pairs among the
 * probes: (0, 1), (0, 2) ... (1, 2) ... A score depends on its two templates alone, and not on their order. For
 * 'lightcnn' the templates are embeddings, as little-endian 32-bit floats. Throws InputError.
 */
export async function compareVeins(
  matcher: VeinMatcher,
  probes: Uint8Array[],
  references?: Uint8Array[],
): Promise<Float32Array> {
  const { prepare, compare } = MATCHERS[matcher]
  const [rows, others] = [probes, references].map((all) => all?.map((bytes) => ({ bytes, prepared: prepare(bytes) })))
  const scores = new Float32Array(probes.length * (references?.length ?? (probes.length - 1) / 2))
  let at = 0
  for (const [index, a] of rows!.entries()) {
    for (const b of others ?? rows!.slice(index + 1)) {
      // A search turns one template and moves the other, so their bytes decide which is which.
      const isOrdered = Buffer.compare(a.bytes, b.bytes) <= 0
      scores[at++] = isOrdered ? compare(a.prepared, b.prepared) : compare(b.prepared, a.prepared)
    }
  }
  return scores
}
