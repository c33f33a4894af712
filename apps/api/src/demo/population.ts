// The truth behind the demo, from which its pictures and labels are drawn. No number here is a measurement.
import { Chance } from './chance.ts'

const SUBJECTS = 120

export interface Device {
  name: string
  share: number
  /** Its mean error of exposure, and the spread of that, in stops. */
  exposure: [mean: number, deviation: number]
  /** The gain of red, green and blue. */
  cast: [number, number, number]
  /** The share of light that is lost in the corners. */
  vignette: number
}

const DEVICES: Device[] = [
  { name: 'studio camera', share: 0.35, exposure: [0, 0.06], cast: [1, 1, 1], vignette: 0.1 },
  { name: 'phone, indoors', share: 0.4, exposure: [-0.35, 0.2], cast: [1.03, 0.99, 0.92], vignette: 0.22 },
  { name: 'phone, flash', share: 0.25, exposure: [0.15, 0.12], cast: [0.985, 1, 1.02], vignette: 0.36 },
]

/** How much darker than the subject's own tone each site is, in types. */
export const BODY_SITES = { face: 0.15, forearm: 0.25, back: -0.15, chest: -0.2, leg: 0 }
const DIAGNOSES = { naevus: 0.4, keratosis: 0.2, eczema: 0.22, melanoma: 0.18 }
/** The share of each Fitzpatrick type. As in most collections, the darkest are the fewest. */
const TYPE_SHARES = [0.14, 0.24, 0.2, 0.17, 0.14, 0.11]

export type Diagnosis = keyof typeof DIAGNOSES

export interface DemoSubject {
  key: string
  /** Continuous from 0.5 to 6.5; rounded, it is a Fitzpatrick type. */
  tone: number
  /** From -1, yellowish, to 1, reddish. */
  undertone: number
  age: number
  sex: string
  clinic: string
}

export interface DemoImage {
  key: string
  subject: DemoSubject
  device: Device
  /** In stops. */
  exposure: number
  bodySite: string
  diagnosis: Diagnosis
  lesionMm: number
  /** Of the skin at this site. */
  tone: number
  /** What the photo suggests, since a dark exposure passes for dark skin. */
  apparentTone: number
}

export interface Population {
  subjects: DemoSubject[]
  images: DemoImage[]
}

const namesOf = <Name extends string>(record: Record<Name, number>): Name[] => Object.keys(record) as Name[]

function drawSubject(chance: Chance, index: number): DemoSubject {
  const tone = chance.pick([1, 2, 3, 4, 5, 6], (type) => TYPE_SHARES[type - 1]!) + chance.between(-0.5, 0.5)
  return {
    key: `synthetic-${String(index + 1).padStart(3, '0')}`,
    tone,
    undertone: chance.between(-1, 1),
    age: Math.round((chance.between(18, 88) + chance.between(18, 88)) / 2),
    sex: chance.pick(['female', 'male']),
    clinic: chance.normal(tone, 2) > 3.5 ? 'south' : 'north',
  }
}

function drawImage(chance: Chance, subject: DemoSubject, index: number): DemoImage {
  const device = chance.pick(DEVICES, ({ share }) => share)
  const exposure = chance.normal(...device.exposure)
  const bodySite = chance.pick(namesOf(BODY_SITES))
  const diagnosis = chance.pick(namesOf(DIAGNOSES), (name) => DIAGNOSES[name])
  const lesionMm = chance.between(4, 9) * { naevus: 1, keratosis: 1.3, melanoma: 1.6, eczema: 2.2 }[diagnosis]
  const tone = subject.tone + BODY_SITES[bodySite]
  const key = `${subject.key}-${index + 1}`
  return { key, subject, device, exposure, bodySite, diagnosis, lesionMm, tone, apparentTone: tone - 0.9 * exposure }
}

export function generatePopulation(): Population {
  const chance = new Chance(1)
  const subjects = Array.from({ length: SUBJECTS }, (_, index) => drawSubject(chance, index))
  const images = subjects.flatMap((subject) =>
    Array.from({ length: chance.pick([2, 3, 4]) }, (_, index) => drawImage(chance, subject, index)),
  )
  return { subjects, images }
}
