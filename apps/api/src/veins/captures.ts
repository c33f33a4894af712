// The captures that a match compares, and which of them show one finger.
import { groupedBy } from '@tonemark/core'
import { select } from '../analysis/filter.ts'
import type { Filter } from '../analysis/filter.types.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { distinctPhotos } from '../images/distinct-photos.ts'
import { photoHashes, requirePhotos } from '../images/photos.ts'
import { Refusal } from '../platform/errors.ts'
import { counted, listed, quoted } from '../platform/wording.ts'
import { identitiesOf, lookUpSamples, sameIdentity } from '../scores/import/identities.ts'
import type { NewSample } from '../scores/store-scores.ts'

export interface CaptureChoice {
  instance: string[]
  where?: Filter | null
}

export interface Capture {
  key: string
  hash: string
  subject: string
  /** Captures with the same number are mated. */
  finger: number
  /** Of one person's captures, those with the same number may show one finger, whatever else `instance` names. */
  fingerKind: number
}

export interface Captures {
  /** In the order of their keys. */
  captures: Capture[]
  warnings: string[]
}

/** All against all, they make the most comparisons that a score set holds. */
export const MAX_CAPTURES = 10_000

export const pairsAmong = (count: number): number => (count * (count - 1)) / 2

export const fingersOf = (captures: Capture[]): Capture[][] => [...groupedBy(captures, ({ finger }) => finger).values()]

export const sampleOf = ({ key }: Pick<Capture, 'key'>): NewSample => ({ name: key, isImage: true, subject: null })

async function instanceWarnings(snapshot: Snapshot, instance: string[]): Promise<string[]> {
  const unnamed = (await snapshot.attributes())
    .filter(({ unit, name }) => unit === 'IMAGE' && /^(finger|hand)$/i.test(name) && !instance.includes(name))
    .map(({ name }) => quoted(name))
  if (unnamed.length === 0) return []
  return [
    `A pair is mated by ${sameIdentity(instance)}, whatever its ${listed(unnamed)}. Two fingers of one person have different veins: name what tells them apart as the instance (--instance).`,
  ]
}

export async function readCaptures(snapshot: Snapshot, { instance, where }: CaptureChoice): Promise<Captures> {
  await requirePhotos(snapshot)
  const selected = await select(snapshot, 'IMAGE', where)
  const { positions, copies } = await distinctPhotos(snapshot, (at) => selected[at] === 1)
  if (positions.length > MAX_CAPTURES) {
    const message = `A match compares at most ${counted(MAX_CAPTURES, 'capture')}. Choose some with a filter.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field: 'where' })
  }
  if (positions.length < 2) throw new Refusal('BAD_INPUT', 'A match needs at least two captures.', { field: 'where' })

  const [{ keys }, hashes] = [await snapshot.units('IMAGE'), await photoHashes(snapshot)]
  const samples = positions.sort((a, b) => a - b).map((at) => sampleOf({ key: keys[at]! }))
  const known = await lookUpSamples(snapshot, samples)
  const remedy = "Import that with the images' attributes, or leave those images out with a filter."
  const numbered = (attributes: string[]): Promise<Int32Array> =>
    identitiesOf(snapshot, samples, known, attributes, { file: snapshot.dataset.slug, remedy })
  const fingers = await numbered(instance)
  const named = instance.filter((name) => /^(finger|hand)$/i.test(name))
  const kinds = named.some((name) => /finger/i.test(name)) ? await numbered(named) : fingers
  const copied = `Left out ${counted(copies, 'image')} with the same file as another, since such a pair would match perfectly.`
  return {
    captures: positions.map((position, at) => ({
      ...{ key: keys[position]!, hash: hashes[position]!, subject: known.subjects[at]! },
      ...{ finger: fingers[at]!, fingerKind: kinds[at]! },
    })),
    warnings: [...(await instanceWarnings(snapshot, instance)), ...(copies > 0 ? [copied] : [])],
  }
}
