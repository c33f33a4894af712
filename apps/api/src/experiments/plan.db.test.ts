import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { DESIGN, seedLesions, startExperiment } from '../../test/experiments.ts'
import { importImages } from '../../test/photos.ts'
import { seed } from '../../test/seed.ts'

const api = useApi()
const PLAN = `query ($slug: String!, $design: ExperimentDesignInput!) { dataset(slug: $slug) { experimentPlan(design: $design) {
  problem largest { trainSize testSize } groups { name benign malignant subjects } arms { name groups balanced }
  exclusions { reason count } cautions { code message } runs { seed arm train validation test }
} } }`
const planOf = async (design: object = {}, slug = 'bare', client = api.operator) =>
  (await client.query(PLAN, { slug, design: { ...DESIGN, ...design } })).dataset.experimentPlan

let rows: Awaited<ReturnType<typeof seedLesions>>['rows']
beforeAll(async () => {
  ;({ rows } = await seedLesions(api, 'bare', { each: 40, photos: false }))
})

test("it has the paper's five arms, of equal size and balance, with one test set a seed and no subject on two sides", async () => {
  const { arms, groups, runs, problem } = await planOf({ trainSize: 20 })
  expect(problem).toBeNull()
  expect(arms.map(({ name }) => name)).toEqual(['balanced', 'I-II', 'III-IV', 'V-VI', 'I-IV'])
  expect(arms[4]).toMatchObject({ groups: ['I-II', 'III-IV'], balanced: false })
  expect(groups[0]).toEqual({ name: 'I-II', benign: 20, malignant: 20, subjects: 20 })
  const byKey = new Map(rows.map((row) => [row.key, row]))
  const malignant = (keys: string[]) => keys.filter((key) => byKey.get(key)!.diagnosis === 'BCC').length
  expect(runs).toHaveLength(10)
  for (const { seed, arm, train, validation, test } of runs) {
    expect([train, validation, test].map((keys) => [keys.length, malignant(keys)]).flat()).toEqual([16, 8, 4, 2, 12, 6])
    expect(test).toEqual(runs[5 * (seed - 1)].test)
    const sides = [train, validation, test].map((keys) => new Set(keys.map((key) => byKey.get(key)!.subject)))
    expect(new Set(sides.flatMap((side) => [...side])).size).toBe(sides[0]!.size + sides[1]!.size + sides[2]!.size)
    if (arm === 'V-VI') expect(new Set(train.map((key) => byKey.get(key)!.type))).toEqual(new Set([5]))
  }
  expect(runs[5].test).not.toEqual(runs[0].test)
  expect((await planOf({ trainSize: 20, seeds: 1, firstSeed: 2 })).runs).toEqual(runs.slice(5))
})

test('a design that does not fit names the groups and the largest that does, and starts nothing', async () => {
  const design = { trainSize: 165, testSize: 10 }
  const { problem, largest, runs } = await planOf(design)
  expect(problem).toContain('needs 88 benign and 87 malignant images, but I-II has 20 and 20')
  expect(runs).toEqual([])
  expect(largest[0].testSize).toBe(10)
  expect((await planOf(largest[0])).problem).toBeNull()
  expect((await planOf({ ...largest[0], trainSize: largest[0].trainSize + 1 })).problem).not.toBeNull()
  const start = startExperiment(api.operator, 'bare', 'big', { design: { ...DESIGN, ...design }, elsewhere: true })
  await expect(start).rejects.toThrow(problem)
})

test('other groupings, merged arms, filters and classes are taken', async () => {
  const names = async (design: object) => (await planOf(design)).arms.map(({ name }) => name)
  expect(await names({ grouping: '1-2,3-6' })).toEqual(['balanced', 'I-II', 'III-VI'])
  expect(await names({ merged: ['1-2,3-6', 'ALL'] })).toEqual(['balanced', 'I-II', 'III-IV', 'V-VI', 'III-VI', 'all'])
  expect(await names({ merged: [] })).toHaveLength(4)
  const keys = rows.filter(({ number }) => number % 40 < 30).map(({ key }) => key)
  expect((await planOf({ where: { keys }, positive: ['bcc'] })).groups[2]).toMatchObject({ benign: 14, malignant: 16 })
})

test.each([
  [{ merged: ['1-3,4-6'] }, 'cuts through a group'],
  [{ positive: [] }, 'Name the malignant values'],
  [{ positive: ['melanoma'] }, 'melanoma'],
  [{ negative: ['bcc'] }, 'both positive and negative'],
  [{ target: 'age' }, 'age'],
  [{ source: 'monk' }, 'monk'],
  [{ trainSize: 3 }, 'trainSize'],
  [{ seeds: 100, merged: ['all'], grouping: '1,2,3,4,5,6' }, 'at most 500 runs'],
  [{ others: [{ dataset: 'bare', source: 'type', target: 'diagnosis', positive: ['BCC'] }] }, 'named twice'],
])('%j is refused', async (design, message) => {
  await expect(planOf(design)).rejects.toThrow(message)
})

test('a repeated photo is drawn once, and keeps its two subjects on one side', async () => {
  const { files } = await seedLesions(api, 'copies')
  await seed(api.platform, 'copies', {
    keys: ['twin', 'twin-other', 'liar'],
    subjects: ['t', 't', 'l'],
    labels: { type: [1, 1, 1] },
    attributes: { diagnosis: ['BCC', 'naevus', 'naevus'] },
  })
  const { 'i100.png': other } = (await seedLesions(api, 'spare', { each: 2, first: 100, photos: false })).files
  await importImages(api.operator, 'copies', {
    'twin.png': files['i0.png']!,
    'twin-other.png': other!,
    'liar.png': files['i4.png']!,
  })
  const { runs, exclusions } = await planOf({ seeds: 20 }, 'copies')
  expect(exclusions).toEqual([
    { reason: 'Another image has the same photo.', count: 1 },
    { reason: 'The same photo has two diagnoses or two groups.', count: 2 },
  ])
  const linked = ['i0', 'i1', 'twin-other']
  const sidesOf = ({ train, validation, test }) =>
    [train, validation, test].filter((keys) => linked.some((key) => keys.includes(key)))
  expect(Math.max(...runs.map((run) => sidesOf(run).length))).toBe(1)
  expect(JSON.stringify(runs)).not.toMatch(/"(twin|liar|i4)"/)
})

test('images that share a value of `together` stay on one side', async () => {
  // Each visit joins a benign subject and a malignant one.
  const keys = rows.map(({ key }) => key)
  await seed(api.platform, 'bare', { keys, attributes: { visit: rows.map(({ number }) => `v${number >> 2}`) } })
  const crossings = async (together?: string) =>
    (await planOf({ together })).runs.flatMap(({ train, validation, test }) => {
      const visits = [train, validation, test].flatMap((side) => [
        ...new Set(side.map((key) => keys.indexOf(key) >> 2)),
      ])
      return visits.filter((visit, at) => visits.indexOf(visit) < at)
    })
  expect(await crossings('visit')).toEqual([])
  expect(await crossings()).not.toEqual([])
})

test('a design that lacks only photos says so', async () => {
  const { files } = await seedLesions(api, 'sparse', { photos: false })
  await importImages(api.operator, 'sparse', { 'i0.png': files['i0.png']! })
  await expect(startExperiment(api.operator, 'sparse', 'few')).rejects.toThrow('leaves out 71 images without a photo')
})

test('another dataset is pooled only for those who may read it', async () => {
  await seedLesions(api, 'second', { each: 8, photos: false, first: 1000 })
  const others = [{ dataset: 'second', source: 'type', target: 'diagnosis', positive: ['BCC'] }]
  const { groups, runs, cautions } = await planOf({ others })
  expect(groups[0]).toMatchObject({ benign: 24, malignant: 24 })
  expect(runs.flatMap(({ train }) => train)).toContainEqual(expect.stringMatching(/^second:i10\d\d$/))
  expect(JSON.stringify(cautions)).toContain('several datasets')
  await expect(planOf({ others }, 'bare', await api.user({ bare: 'OWNER' }))).rejects.toMatchObject({
    code: 'NOT_FOUND',
  })
  await expect(planOf({ others: [{ ...others[0], grouping: '1-3,4-6' }] })).rejects.toThrow('has the groups')
  const reader = await api.user({ bare: 'OWNER', second: 'ANALYST' })
  expect((await planOf({ others }, 'bare', reader)).runs).toEqual(runs)
  const start = startExperiment(reader, 'bare', 'pooled', { design: { ...DESIGN, others }, elsewhere: true })
  await expect(start).rejects.toMatchObject({ code: 'FORBIDDEN' })
})
