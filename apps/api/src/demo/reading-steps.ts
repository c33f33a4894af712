import { exposed, type Lab, srgbToLab } from '@tonemark/core'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { NewReading, NewReadingSet } from '../readings/new-reading.ts'
import { storeReadings } from '../readings/store-readings.ts'
import { Chance, clamp } from './chance.ts'
import { type DemoStep, wasStored } from './demo-step.ts'
import { BODY_SITES, type DemoSubject, type Population } from './population.ts'
import { skinColour } from './skin-painter.ts'

const HOUR = 3_600_000
const FIRST_VISIT = Date.UTC(2024, 0, 8, 9)
const ENVIRONMENT = 'synthetic room'
/** An 18% grey card. */
const BACKDROP: Lab = { l: 49.5, a: 0, b: 0 }
/** The share of readings in which the probe is lifted, and lets light in. */
const SLIPS = 0.01

const rounded = (value: number): number => Number(value.toFixed(2))
const visitsOf = ({ subjects }: Population): Map<DemoSubject, number> =>
  new Map(subjects.map((subject, index) => [subject, FIRST_VISIT + index * 24 * HOUR]))

const withNoise = ({ l, a, b }: Lab, chance: Chance, spread: number): Lab => ({
  l: rounded(clamp(chance.normal(l, spread), 0, 100)),
  a: rounded(chance.normal(a, spread / 2)),
  b: rounded(chance.normal(b, spread / 2)),
})

async function storeSet(job: RunningJob, title: string, set: NewReadingSet, make: () => NewReading[]): Promise<void> {
  if (await wasStored(job, title)) return
  await storeReadings(job, { title, set, readings: make() }, { dryRun: false, replace: false })
}

function measure(subject: DemoSubject, time: number, chance: Chance): NewReading[] {
  const conditions = { subject: subject.key, device: 'synthetic meter', environment: ENVIRONMENT, time }
  return (['face', 'forearm'] as const).flatMap((site) =>
    (['LEFT', 'RIGHT'] as const).flatMap((side) => {
      const tone = subject.tone + BODY_SITES[site]
      const skin = withNoise(
        srgbToLab(skinColour({ tone, subject, device: { cast: [1, 1, 1] }, exposure: 0 })),
        chance,
        1,
      )
      return [1, 2, 3].map((repeat) => {
        const lab = withNoise(chance.uniform() < SLIPS ? exposed(skin, 0.6) : skin, chance, 0.7)
        return { ...conditions, site, side, repeat, ...lab }
      })
    }),
  )
}

export const colorimeterStep: DemoStep = (job, population) =>
  storeSet(
    job,
    'Generated synthetic colorimeter readings',
    {
      name: 'synthetic-colorimeter',
      origin: 'COLORIMETER',
      note: "Synthetic readings, generated for the demo from each subject's tone. No instrument took them. About one in a hundred is planted too dark.",
    },
    () => {
      const chance = new Chance(30)
      return [...visitsOf(population)].flatMap(([subject, time]) => measure(subject, time, chance))
    },
  )

export const imageColourStep: DemoStep = (job, population) =>
  storeSet(
    job,
    'Generated synthetic image colours',
    {
      name: 'synthetic-image-colours',
      origin: 'IMAGE',
      note: "Synthetic colours, generated for the demo: the colour that each picture was painted in, with its device's exposure and cast, and a grey background under the same exposure.",
    },
    () => {
      const chance = new Chance(31)
      const visits = visitsOf(population)
      return population.images.map((image) => ({
        image: image.key,
        site: image.bodySite,
        device: image.device.name,
        environment: ENVIRONMENT,
        time: visits.get(image.subject)! + HOUR,
        background: rounded(chance.normal(exposed(BACKDROP, 2 ** image.exposure).l, 0.5)),
        ...withNoise(srgbToLab(skinColour(image)), chance, 1),
      }))
    },
  )
