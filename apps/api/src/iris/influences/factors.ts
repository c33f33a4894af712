import type { Snapshot } from '../../analysis/snapshot.ts'
import { groupsBy } from '../../analysis/group-by.ts'
import { quoted } from '../../platform/wording.ts'
import type { UsableEye, UsablePhoto } from '../usable-eyes.ts'

export const FACTORS = ['illumination', 'glasses', 'camera', 'side'] as const
export type Factor = (typeof FACTORS)[number]

export interface FactorReader {
  /** Where its levels come from, in words. Null if nothing records them. */
  basis: string | null
  levelOf(photo: UsablePhoto, eye: UsableEye): string | null
}

const SIDES = { LEFT: 'left', RIGHT: 'right', SINGLE: null }

/** The attributes that are tried when none is named, and what serves without any. */
const DEFAULTS: Record<Factor, FactorReader & { attributes: string[] }> = {
  illumination: { attributes: ['illumination', 'environment'], basis: null, levelOf: () => null },
  glasses: {
    attributes: ['glasses'],
    basis: 'the detection of glasses',
    levelOf: ({ glasses }) => (glasses === null ? null : glasses ? 'with glasses' : 'no glasses'),
  },
  camera: { attributes: ['camera', 'device'], basis: 'EXIF', levelOf: ({ device }) => device },
  side: { attributes: ['side', 'eye'], basis: 'the two eyes of a face', levelOf: (_, { side }) => SIDES[side] },
}

export async function factorReader(snapshot: Snapshot, factor: Factor, named?: string | null): Promise<FactorReader> {
  const ofImages = (await snapshot.attributes()).filter(({ unit }) => unit === 'IMAGE')
  const usual = DEFAULTS[factor]
  const attribute = named
    ? await snapshot.attribute(named, 'IMAGE', factor)
    : usual.attributes.flatMap((wanted) => ofImages.find(({ name }) => name.toLowerCase() === wanted) ?? [])[0]
  if (!attribute) return usual
  const { names, groupOf } = await groupsBy(snapshot, 'IMAGE', { attribute: attribute.name, of: 'IMAGE' })
  return {
    basis: `the attribute ${quoted(attribute.name)}`,
    // A face has two eyes, whatever an attribute says of its side.
    levelOf: (photo, eye) =>
      (factor === 'side' ? usual.levelOf(photo, eye) : null) ?? names[groupOf[photo.position]!] ?? null,
  }
}
