import { expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { seedReadings } from '../../test/readings.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import type { NewReading } from './new-reading.ts'
import { storeReadings } from './store-readings.ts'

const api = useApi()
const METER = { name: 'm', origin: 'COLORIMETER' } as const
const setOf = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { readingSet(name: "m") { ${fields} } } }`)).dataset.readingSet
const repeats = (subject: string, site: string, side: NewReading['side'], lightness: number[]): NewReading[] =>
  lightness.map((l, at) => ({ subject, site, side, repeat: at + 1, l, a: 10, b: 15 }))

test('ground truth is the mean at the chosen sites, and a stray repeat is flagged until it is withdrawn', async () => {
  const readings = [
    ...repeats('s2', 'cheek', null, [30]),
    ...repeats('s1', 'cheek', 'LEFT', [50, 51, 70]),
    ...repeats('s1', 'cheek', 'RIGHT', [61]),
    ...repeats('s1', 'hand', null, [40, 42]),
  ]
  await seedReadings(api.platform, 'truth', METER, readings)
  const truth = async (args: string) =>
    (await setOf('truth', `groundTruth(${args}) { nodes { subject lab { l } readingCount flaggedCount } }`)).groundTruth
      .nodes
  expect(await truth('sites: ["Cheek"]')).toEqual([
    { subject: 's1', lab: { l: 58 }, readingCount: 4, flaggedCount: 1 },
    { subject: 's2', lab: { l: 30 }, readingCount: 1, flaggedCount: 0 },
  ])
  expect(await truth('sites: ["hand"], limit: 1')).toEqual([
    { subject: 's1', lab: { l: 41 }, readingCount: 2, flaggedCount: 2 },
  ])
  await expect(truth('sites: ["nose"]')).rejects.toThrow('It has: cheek, hand.')

  const { readings: flagged } = await setOf('truth', 'readings(deviationAbove: 5) { nodes { number side repeat } }')
  expect(flagged.nodes).toEqual([{ number: 4, side: 'LEFT', repeat: 3 }])
  const change = async (verb: string) =>
    (await api.operator.query(`mutation { done: ${verb}Reading(dataset: "truth", set: "m", number: 4) }`)).done
  expect([await change('withdraw'), await change('withdraw')]).toEqual([true, false])
  expect((await truth('sites: ["cheek"]'))[0]).toMatchObject({ lab: { l: 54 }, flaggedCount: 0 })
  expect(await setOf('truth', 'count readings(withdrawn: true) { nodes { lab { l } } }')).toEqual({
    count: 6,
    readings: { nodes: [{ lab: { l: 70 } }] },
  })
  expect(await seedReadings(api.platform, 'truth', METER, readings)).toMatchObject({
    changed: false,
    warnings: [expect.stringContaining('withdrawn stay so: 1')],
  })
  await change('restore')
  expect(await setOf('truth', 'count subjectCount imageCount')).toEqual({ count: 7, subjectCount: 2, imageCount: 0 })
})

test('entered readings are numbered on, even when they race', async () => {
  await seed(api.platform, 'form', { keys: ['k'] })
  const enter = (readings: string) =>
    api.operator.query(`mutation { enterReadings(dataset: "form", set: "m", subject: "s", readings: ${readings},
      time: "2024-03-14T09:30:00Z") { valuesAdded } }`)
  await enter('[{ site: "Cheek", srgb: [160, 126, 86] }]')
  await Promise.all([1, 2].map(() => enter('[{ site: "cheek", lab: { l: 60, a: 5, b: -1 } }]')))
  await expect(enter('[{ lab: { l: 101, a: 0, b: 0 } }]')).rejects.toThrow('readings.0.lab.l: must be from 0 to 100')
  await expect(enter('[{ site: "cheek" }]')).rejects.toThrow('either `lab` or `srgb`')

  const { readings } = await setOf(
    'form',
    'readings { nodes { site repeat time srgb hex ita itaReason lab { l a b } } }',
  )
  const near = (value: number) => expect.closeTo(value, 1)
  expect(readings.nodes).toMatchObject([
    { repeat: 1, srgb: [160, 126, 86], hex: '#a07e56', lab: { l: near(55.14), a: near(7.78), b: near(26.75) } },
    { repeat: 2, site: 'Cheek', time: '2024-03-14T09:30:00.000Z', ita: null, itaReason: expect.stringContaining('b*') },
    { repeat: 3, srgb: null },
  ])
})

test('an interrupted change leaves no row, nor does a deleted dataset', async () => {
  const { reading, readingSet, subject } = api.platform.prisma
  const rows = () => Promise.all([reading.count(), readingSet.count(), subject.count()])
  const before = await rows()
  const set = { name: 'm', origin: 'IMAGE' } as const
  await seedReadings(api.platform, 'gone', set, [{ image: 'i', subject: 's', l: 50, a: 1, b: 2 }])
  expect((await setOf('gone', 'readings { nodes { image subject } }')).readings.nodes).toEqual([
    { image: 'i', subject: 's' },
  ])

  const stored = await rows()
  const job = await fakeJob(api.platform, 'gone', (stage) => {
    if (stage === 'Publishing') throw new Error('interrupted')
  })
  for (const name of ['m', 'other']) {
    const change = { set: { ...set, name }, readings: repeats('new', 'cheek', null, [1, 2]) }
    await expect(storeReadings(job, change, { dryRun: false, replace: false })).rejects.toThrow('interrupted')
  }
  expect(await rows()).toEqual(stored)
  await api.operator.query('mutation { deleteDataset(dataset: "gone", confirm: "gone") }')
  expect(await rows()).toEqual(before)
})
