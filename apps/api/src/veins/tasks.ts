// These run in worker threads. Threads that only do arithmetic never load the image libraries.
import type { VeinFailure, VeinMatcher, VeinStageName } from '@tonemark/vision'

export type AcquisitionFailure = VeinFailure | 'UNREADABLE'

export interface DrawnStages {
  stages: { name: VeinStageName; url: string }[]
  failure: AcquisitionFailure | null
  reason: string | null
}

async function orUnreadable<T>(work: Promise<T>): Promise<T | { failure: 'UNREADABLE'; reason: string }> {
  const { UnreadablePhoto } = await import('@tonemark/vision')
  return work.catch((error: unknown) => {
    if (error instanceof UnreadablePhoto) return { failure: 'UNREADABLE', reason: error.message }
    throw error
  })
}

async function extractTemplate(
  path: string,
  matcher: VeinMatcher,
): Promise<{ template: Uint8Array } | { failure: AcquisitionFailure }> {
  return orUnreadable((await import('@tonemark/vision')).extractVeins(path, matcher))
}

async function compareTemplates(
  matcher: VeinMatcher,
  probes: Uint8Array[],
  references?: Uint8Array[],
): Promise<Float32Array> {
  return (await import('@tonemark/vision')).compareVeins(matcher, probes, references)
}

async function drawVeinStages(path: string, matcher: VeinMatcher): Promise<DrawnStages> {
  const drawn = await orUnreadable((await import('@tonemark/vision')).veinStages(path, matcher))
  if (!('stages' in drawn)) return { stages: [], ...drawn }
  return {
    stages: drawn.stages.map(({ name, png }) => ({
      name,
      url: `data:image/png;base64,${Buffer.from(png).toString('base64')}`,
    })),
    ...{ failure: null, reason: null, ...drawn.failure },
  }
}

export const VEIN_TASKS = { compareTemplates, drawVeinStages, extractTemplate }
