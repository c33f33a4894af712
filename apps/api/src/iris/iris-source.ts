import { BUILT_IN_SCALES } from '@tonemark/core'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'

const MAX_COLOURS = 20
const SKIN_SCALES = BUILT_IN_SCALES.map(({ name }) => name).filter((name) => name !== 'iris')

/** A source on the scale `iris`, or on one that the dataset added. */
export async function openIrisSource(snapshot: Snapshot, name: string, field: string): Promise<Source> {
  const source = await snapshot.source(name, field)
  const { scale } = source
  if (SKIN_SCALES.includes(scale.name)) {
    const message = `"${name}" is on ${scale.name}, a scale of skin. Choose a source on the scale iris, or on your own scale of eye colours.`
    throw new Refusal('BAD_INPUT', message, { field })
  }
  if (scale.categories.length <= MAX_COLOURS) return source
  throw new Refusal('LIMIT_EXCEEDED', `A scale of eye colours has at most ${MAX_COLOURS} categories.`, { field })
}
