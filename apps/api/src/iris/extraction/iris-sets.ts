import { type EyeSide, IRIS_METHOD_VERSION } from '@tonemark/vision'
import type { Caution } from '../../analysis/caution.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { NewReadingSet } from '../../readings/new-reading.ts'
import { type ReadingSet, readingSetsOf, rejectedReadingsOf } from '../../readings/reading-sets.ts'

const METHOD = 'iris, version'

export const irisSet = (name?: string | null): NewReadingSet => ({
  name: name ?? 'irises',
  origin: 'IMAGE',
  method: `${METHOD} ${IRIS_METHOD_VERSION}`,
})

/** Those of today's method. */
export const irisSetsOf = async (snapshot: Snapshot): Promise<ReadingSet[]> =>
  (await readingSetsOf(snapshot)).filter(({ method }) => method === irisSet().method)

export function notSkinCautions({ name, method }: ReadingSet): Caution[] {
  const message = `"${name}" holds the colours of irises. ITA, Monk swatches and skin types do not apply to them.`
  return method?.startsWith(METHOD) ? [{ code: 'ASSUMPTION_IN_DOUBT', message }] : []
}

/** A curator rejects an eye by withdrawing its reading. */
export const withdrawnEyes = (snapshot: Snapshot): Promise<(position: number, side: EyeSide) => boolean> =>
  snapshot.once('withdrawn eyes', async () => {
    const eyes = new Set<string>()
    for (const set of await irisSetsOf(snapshot)) {
      const { image, side } = await rejectedReadingsOf(snapshot, set)
      image.forEach((position, at) => eyes.add(`${position} ${side.dictionary[side.codes[at]!] ?? 'SINGLE'}`))
    }
    return (position: number, side: EyeSide) => eyes.has(`${position} ${side}`)
  })
