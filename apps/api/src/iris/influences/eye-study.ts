import { type Chromaticity, chromaticityOf, type Srgb } from '@tonemark/core'
import type { EyeSide } from '@tonemark/vision'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import type { Exclusion } from '../../analysis/coverage.ts'
import { select } from '../../analysis/filter.ts'
import type { Snapshot, Source } from '../../analysis/snapshot.ts'
import { Refusal } from '../../platform/errors.ts'
import { counted } from '../../platform/wording.ts'
import { carriedCautions, sourceCautions } from '../../sources/source-cautions.ts'
import { openIrisSource } from '../iris-source.ts'
import { distinctPhotos } from '../../images/distinct-photos.ts'
import { EyeReader } from '../usable-eyes.ts'
import { type Factor, factorReader, FACTORS } from './factors.ts'
import type { InfluenceArgs } from './influence.args.ts'

export const MAX_STUDIED_PHOTOS = 20_000

export interface StudiedEye extends Chromaticity {
  /** Its key. */
  image: string
  side: EyeSide
  colour: Srgb
  subject: number
  /** On the source's scale, or negative. */
  category: number
  /** In the order of FACTORS. */
  levels: (string | null)[]
}

export interface EyeStudy {
  eyes: StudiedEye[]
  source: Source | null
  bases: Record<Factor, string | null>
  exclusions: Exclusion[]
  cautions: Caution[]
}

export async function readEyeStudy(snapshot: Snapshot, args: InfluenceArgs): Promise<EyeStudy> {
  const source = args.source ? await openIrisSource(snapshot, args.source, 'source') : null
  const readers = await Promise.all(FACTORS.map((factor) => factorReader(snapshot, factor, args[factor])))
  const selected = await select(snapshot, 'IMAGE', args.where)
  const { positions, copies, subjectOf } = await distinctPhotos(snapshot, (at) => selected[at] === 1)
  if (positions.length > MAX_STUDIED_PHOTOS) {
    const message = `Influences are studied on at most ${counted(MAX_STUDIED_PHOTOS, 'photo')}. Choose some with a filter.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field: 'where' })
  }
  const [{ keys }, labels] = [await snapshot.units('IMAGE'), source && (await snapshot.imageLabels(source))]
  const reader = new EyeReader(snapshot, { sclera: args.sclera, withPixels: false })
  const eyes: StudiedEye[] = []
  let undrawn = 0
  for await (const [photos] of reader.batches(positions)) {
    for (const photo of photos) {
      const { position } = photo
      const chosen = photo.eyes.filter(({ drawn }) => drawn || !args.drawnOnly)
      undrawn += Number(chosen.length === 0)
      for (const eye of chosen) {
        const point = chromaticityOf(eye.colour)
        if (!point) continue
        const levels = readers.map((factor) => factor.levelOf(photo, eye))
        const owner = { image: keys[position]!, subject: subjectOf(position), category: labels?.[position] ?? -1 }
        eyes.push({ ...point, ...owner, side: eye.side, colour: eye.colour, levels })
      }
    }
  }
  const withoutSubject = new Set(eyes.filter(({ subject }) => subject < 0).map(({ subject }) => subject)).size
  const loose = `Photos without a subject: ${withoutSubject.toLocaleString('en')}. They show only how one face's two eyes differ.`
  return {
    eyes,
    source,
    bases: Object.fromEntries(FACTORS.map((factor, at) => [factor, readers[at]!.basis])) as EyeStudy['bases'],
    exclusions: [
      ...reader.exclusions,
      { reason: 'Another image has the same photo.', count: copies },
      { reason: 'No region is drawn.', count: undrawn },
    ].filter(({ count }) => count > 0),
    cautions: distinctCautions([
      ...sourceCautions(snapshot, source ? [source] : []),
      ...(await carriedCautions(snapshot, args.where)),
      ...(withoutSubject > 0 ? [{ code: 'ASSUMPTION_IN_DOUBT' as const, message: loose }] : []),
    ]),
  }
}
