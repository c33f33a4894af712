import { correctByBackground, correctByDevice, type LabColumns } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import { select } from '../analysis/filter.ts'
import type { Filter } from '../analysis/filter.types.ts'
import { digest } from '../analysis/result-cache.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { notSkinCautions } from '../iris/extraction/iris-sets.ts'
import { Refusal } from '../platform/errors.ts'
import { atSites } from '../readings/at-sites.ts'
import { openReadingSet, type Readings, type ReadingSet, readingsOf } from '../readings/reading-sets.ts'
import { carriedCautions, sourceCautions } from '../sources/source-cautions.ts'
import type { ColourChoice, ColourCorrection } from './choice.types.ts'
import { type Control, controlCautions, controlOf } from './control.ts'

/** One entry for each reading that is used, corrected. */
export interface Colours extends LabColumns {
  set: ReadingSet
  /** The set, its sites and its correction, in words. */
  name: string
  /** Names the entries within a revision. */
  key: string
  control: Control
  cautions: Caution[]
  /** Readings at the chosen sites that pass the filter, but lack what the correction needs. */
  exclusions: Exclusion[]
  /** Positions among the dataset's images and subjects, or -1. */
  image: Int32Array
  subject: Int32Array
  /** Positions in `readingsOf`. */
  reading: Int32Array
}

interface Correction {
  words: string
  /** What a reading must record. */
  needs: string
  has(readings: Readings, at: number): boolean
  apply(colours: LabColumns, readings: Readings, chosen: Int32Array): LabColumns
}

const gather = (values: Float64Array, chosen: Int32Array): Float64Array =>
  new Float64Array(chosen.length).map((_, at) => values[chosen[at]!]!)

const gatherColours = ({ l, a, b }: LabColumns, chosen: Int32Array): LabColumns => ({
  l: gather(l, chosen),
  a: gather(a, chosen),
  b: gather(b, chosen),
})

const byBackground = (formula: 'ratio' | 'difference'): Correction => ({
  words: `corrected by the background's ${formula}`,
  needs: 'background lightness',
  has: ({ background }, at) => background[at]! > 0,
  apply: (colours, { background }, chosen) => correctByBackground(colours, gather(background, chosen), formula),
})

const CORRECTIONS: Record<ColourCorrection, Correction | null> = {
  NONE: null,
  DEVICE: {
    words: 'corrected by device',
    needs: 'device',
    has: ({ device }, at) => device.codes[at]! >= 0,
    apply: (colours, { device }, chosen) =>
      correctByDevice(
        colours,
        chosen.map((at) => device.codes[at]!),
      ),
  },
  BACKGROUND: byBackground('ratio'),
  BACKGROUND_DIFFERENCE: byBackground('difference'),
}

/** A reading of an image passes with its image, and any other with its subject. */
async function passing(
  snapshot: Snapshot,
  { image, subject }: Readings,
  where?: Filter | null,
): Promise<(at: number) => boolean> {
  if (!where) return () => true
  const [images, subjects] = await Promise.all([select(snapshot, 'IMAGE', where), select(snapshot, 'SUBJECT', where)])
  return (at) => (image[at]! >= 0 ? images[image[at]!] : subjects[subject[at]!]) === 1
}

/** A device's mean is partly that of the people whom it saw, unless most were seen by several. */
function devicesApart({ name }: ReadingSet, { device, subject }: Readings, chosen: Int32Array): Caution[] {
  const SEVERAL = -1
  const deviceOf = new Map<number, number>()
  for (const at of chosen) {
    const [who, own] = [subject[at]! < 0 ? -1 - at : subject[at]!, device.codes[at]!]
    deviceOf.set(who, (deviceOf.get(who) ?? own) === own ? own : SEVERAL)
  }
  const seen = [...deviceOf.values()]
  if (new Set(seen).size < 2 || 2 * seen.filter((own) => own === SEVERAL).length >= seen.length) return []
  const message = `Most subjects in "${name}" were seen by only one device. If the devices saw different kinds of people, the correction removes real differences between them.`
  return [{ code: 'ASSUMPTION_IN_DOUBT', message }]
}

/** `field` is the argument that an error blames. */
export async function coloursOf(
  snapshot: Snapshot,
  choice: ColourChoice,
  where: Filter | null | undefined,
  field: string,
): Promise<Colours> {
  const set = await openReadingSet(snapshot, choice.readings, field)
  const readings = await readingsOf(snapshot, set)
  const [sites, kind] = [choice.sites ?? [], choice.correction ?? 'NONE']
  const correction = CORRECTIONS[kind]
  const candidates = atSites(set, readings, sites, field)
  const usable = correction ? candidates.filter((at) => correction.has(readings, at)) : candidates
  if (correction && usable.length === 0) {
    const message = `No reading of "${set.name}" records its ${correction.needs}, so they cannot be ${correction.words}.`
    throw new Refusal('BAD_INPUT', message, { field })
  }
  const raw = gatherColours(readings, usable)
  const corrected = correction?.apply(raw, readings, usable) ?? raw

  const passes = await passing(snapshot, readings, where)
  const kept = usable.map((_, place) => place).filter((place) => passes(usable[place]!))
  const reading = kept.map((place) => usable[place]!)
  const lacking = candidates.filter(passes).length - reading.length
  const control = controlOf(set, readings, reading, kind)
  return {
    ...{ set, reading, control, ...gatherColours(corrected, kept) },
    name: [`${set.name}${sites.length > 0 ? ` (${sites.join(', ')})` : ''}`, correction?.words ?? []].flat().join(', '),
    key: `colours ${set.id} ${kind} ${digest(usable)} ${digest(reading)}`,
    image: reading.map((at) => readings.image[at]!),
    subject: reading.map((at) => readings.subject[at]!),
    exclusions: lacking > 0 ? [{ reason: `No ${correction!.needs} is recorded.`, count: lacking }] : [],
    cautions: [
      ...sourceCautions(snapshot, []),
      ...(await carriedCautions(snapshot, where)),
      ...notSkinCautions(set),
      ...controlCautions(set, control),
      ...(kind === 'DEVICE' ? devicesApart(set, readings, usable) : []),
    ],
  }
}
