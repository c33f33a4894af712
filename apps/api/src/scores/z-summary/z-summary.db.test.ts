// All data here are synthetic. Expected figures are worked out from the generated comparisons, one by one.
import { syntheticComparisons } from '../../../../../packages/core/src/biometrics/synthetic-scores.ts'
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../../test/api.ts'
import { saveReport } from '../../../test/reports.ts'
import { seedScoreLists, seedScores, subjectKey } from '../../../test/scores.ts'
import { seed } from '../../../test/seed.ts'

const api = useApi()
const FIGURES = `n excluded exclusions { reason count } mated { ...Z } nonMated { ...Z }`
const QUERY = `query ($scores: [String!], $each: [GroupBy!]!, $where: Filter, $minGroupSize: Int) {
  dataset(slug: "lab") { zSummary(scores: $scores, each: $each, where: $where, minGroupSize: $minGroupSize) {
    skipped cautions { code message } attributes { name ${FIGURES} sets { name groups ${FIGURES} } } } } }
  fragment Z on ZSpread { pairs median max reason widest { set a b } }`
const each = [{ attribute: 'group' }, { attribute: 'age', bins: [40] }]
const ask = async (more = {}) => (await api.operator.query(QUERY, { each, ...more })).dataset.zSummary

const planWith = (seed: number, b: object, c: object) => ({
  ...{ seed, captures: 3 },
  groups: [{ subjects: 15 }, { subjects: 15, ...b }, { subjects: 15, ...c }, { subjects: 2, matedShift: 9 }],
})
const PLANS = {
  one: planWith(1, { matedShift: -3 }, { matedShift: -1.5 }),
  two: planWith(2, { nonMatedShift: 1 }, { nonMatedShift: 2 }),
}
const subjects = Array.from({ length: 47 }, (_, at) => at)
const groupOf = (subject: number) => 'ABCD'[Math.floor(subject / 15)]!
const ageOf = (subject: number) => (subject === 0 ? null : 30 + 20 * (subject % 2))

function expected(mated: boolean, groups: string[], of: (subject: number) => unknown, plans = Object.values(PLANS)) {
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length
  const zs = plans
    .flatMap((plan) => {
      const all = [...syntheticComparisons(plan)].filter((pair) => pair.mated === mated)
      const spreads = groups.map((group) => {
        const own = all.filter(({ probe, reference }) =>
          [probe, reference].every((at) => of(Math.floor(at / 3)) === group),
        )
        const centre = mean(own.map(({ similarity }) => similarity))
        return [centre, mean(own.map(({ similarity }) => (similarity - centre) ** 2))] as const
      })
      return spreads.flatMap((a, at) =>
        spreads.slice(at + 1).map((b) => Math.abs(a[0] - b[0]) / Math.sqrt(a[1] + b[1])),
      )
    })
    .sort((a, b) => a - b)
  const median = (zs[(zs.length - 1) >> 1]! + zs[zs.length >> 1]!) / 2
  return { pairs: zs.length, median: expect.closeTo(median, 9), max: expect.closeTo(zs.at(-1)!, 9) }
}

beforeAll(async () => {
  await seedScores(api.platform, 'lab', PLANS.one, { name: 'one' })
  await seedScores(api.platform, 'lab', PLANS.two, { name: 'two', direction: 'DISTANCE' })
  await seedScoreLists(api.platform, 'lab', { mated: [1], nonMated: [0] }, { name: 'lists' })
  await seed(api.platform, 'lab', {
    ...{ unit: 'SUBJECT', keys: subjects.map(subjectKey), labels: { type: subjects.map(() => 1) } },
    attributes: { age: subjects.map((at) => ageOf(at)?.toString() ?? null) },
  })
})

test('each attribute has its median and maximum over all sets, and each maximum is where it was planted', async () => {
  const { attributes, skipped } = await ask()
  const [group, age] = attributes
  expect(skipped).toEqual(['lists'])
  expect(group.mated).toMatchObject({ ...expected(true, [...'ABC'], groupOf), widest: { set: 'one', a: 'A', b: 'B' } })
  expect(group.nonMated).toMatchObject({
    ...expected(false, [...'ABC'], groupOf),
    widest: { set: 'two', a: 'A', b: 'C' },
  })
  expect(group.sets[1]).toMatchObject({ name: 'two', mated: expected(true, [...'ABC'], groupOf, [PLANS.two]) })
  expect(age).toMatchObject({
    name: 'age (cut at 40)',
    nonMated: expected(false, ['30', '50'], (at) => String(ageOf(at))),
  })
})

test('every comparison is counted once, and a small group is paired only on request', async () => {
  const { attributes, cautions } = await ask()
  for (const { n, excluded } of attributes) expect(n + excluded).toBe(141 * 140)
  expect(attributes[0].n).toBe(3 * 45 * 44)
  expect(attributes[0].exclusions).toContainEqual({ reason: 'The group has too few subjects.', count: 6 * 5 })
  expect(attributes[1].exclusions).toContainEqual({ reason: 'Neither sample has a value.', count: 3 * 2 })
  expect(cautions).toEqual([
    { code: 'SMALL_GROUP', message: expect.stringMatching(/"group".*: D, in "one" and "two"/) },
  ])
  expect((await ask({ minGroupSize: 1 })).attributes[0].mated).toMatchObject(expected(true, [...'ABCD'], groupOf))
})

test('it takes chosen sets and a filter, and one group has no Z', async () => {
  const { attributes, cautions } = await ask({
    ...{ scores: ['one', 'one'], each: [{ attribute: 'group' }, { source: 'type' }] },
    where: { attributes: [{ name: 'group', in: ['A', 'C'] }] },
  })
  expect(attributes[0].mated).toMatchObject(expected(true, [...'AC'], groupOf, [PLANS.one]))
  expect(attributes[1].mated).toEqual({
    pairs: 0,
    median: null,
    max: null,
    widest: null,
    reason: 'No two groups have enough subjects.',
  })
  expect(cautions.map(({ code }) => code)).toEqual(['IMAGE_JUDGED_TYPE'])
})

test.each([
  [{ each: [] }, /takes 1 to 8/],
  [{ each: Array(9).fill(each[0]) }, /takes 1 to 8/],
  [{ each: [{ attribute: 'height' }] }, /no attribute "height"/],
  [{ scores: [] }, /needs a score set/],
  [{ scores: ['three'] }, /no score set "three"/],
  [{ scores: ['lists'] }, /plain lists/],
])('%j is refused', (more, message) => expect(ask(more)).rejects.toThrow(message))

test('too many comparisons are refused before any is read', async () => {
  const where = { name: 'two' }
  const { nonMated } = await api.platform.prisma.scoreSet.findFirstOrThrow({ where })
  await api.platform.prisma.scoreSet.updateMany({ where, data: { nonMated: 300_000_000 } })
  await expect(ask()).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining('450,000,000') })
  await api.platform.prisma.scoreSet.updateMany({ where, data: { nonMated } })
})

test("a report holds what the query gives, and each sample's groups", async () => {
  const { document, markdown, inputs } = await saveReport(api.operator, 'lab', [{ zSummary: { each } }])
  expect(document.sections[0].figures).toMatchObject(await ask())
  expect(markdown).toContain('Mated scores differ most between "A" and "B" of "group", in "one"')
  expect(inputs[0]).toContain('s00016-00,s00016,B,<40')
})
