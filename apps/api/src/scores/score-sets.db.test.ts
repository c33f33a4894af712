// Synthetic scores, stored and read back.
import { syntheticScores } from '@tonemark/core'
import { expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { imageKey, seedScoreLists, seedScores, seedScoreSet } from '../../test/scores.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { newSlug } from '../../test/tables.ts'
import { Snapshot } from '../analysis/snapshot.ts'
import { comparisonRows } from './comparison-rows.ts'
import { samplesOf, scoresOf, similaritiesOf } from './load-scores.ts'
import { openScoreSet } from './score-sets.ts'
import { storeScores } from './store-scores.ts'

const api = useApi()
const SMALL = { seed: 1, groups: [{ subjects: 2 }, { subjects: 2 }], captures: 2 }

async function open(slug: string) {
  const snapshot = new Snapshot(api.platform, await api.platform.prisma.dataset.findUniqueOrThrow({ where: { slug } }))
  return [snapshot, await openScoreSet(snapshot, 'm')] as const
}

const bytes = ({ buffer, byteOffset, byteLength }: ArrayBufferView) => Buffer.from(buffer, byteOffset, byteLength)

async function page(slug: string, args = '') {
  const { dataset } = await api.operator.query(`{ dataset(slug: "${slug}") { scoreSet(name: "m") {
    comparisons(${args}) { totalCount pageInfo { hasNextPage endCursor }
      nodes { probe { name isImage subject } reference { name } score mated } } } } }`)
  return dataset.scoreSet.comparisons
}

test('a set of several blocks comes back bit for bit, whole or in part', async () => {
  const slug = newSlug()
  const planted = await seedScores(api.platform, slug, { seed: 1, groups: [{ subjects: 190 }], captures: 4 })
  const [snapshot, set] = await open(slug)
  expect(set).toMatchObject({ mated: 190 * 6, nonMated: (760 * 759) / 2 - 190 * 6, samples: 760 })
  const scores = await scoresOf(snapshot, set)
  for (const kind of ['mated', 'nonMated'] as const) {
    for (const vector of ['similarity', 'probe', 'reference'] as const) {
      expect(bytes(scores[kind][vector]).equals(bytes(planted.scores[kind][vector])), `${kind} ${vector}`).toBe(true)
      expect(scores[kind][vector].buffer).toBeInstanceOf(SharedArrayBuffer)
    }
  }
  expect((await similaritiesOf(snapshot, set)).nonMated).toBe(scores.nonMated.similarity)
  const samples = await samplesOf(snapshot, set)
  expect([samples.subject, [...samples.image]]).toEqual([planted.subjectOf, [...planted.subjectOf.keys()]])

  // Here both the similarities and the positions go on in another block.
  const edge = 2 ** 18
  const rows = await comparisonRows(snapshot, set, set.mated + edge - 2, set.mated + edge + 2)
  const { similarity, probe } = planted.scores.nonMated
  expect(rows.map((row) => [row.score, row.probe!.name])).toEqual(
    [-2, -1, 0, 1].map((at) => [similarity[edge + at], imageKey(probe[edge + at]! >> 2, probe[edge + at]! % 4)]),
  )
})

test('comparisons are paged in their own direction, whole or by kind', async () => {
  const slug = newSlug()
  const { scores } = await seedScores(api.platform, slug, SMALL, { direction: 'DISTANCE' })
  const walk = async (mated: boolean | null) => {
    const nodes = []
    for (let after = null, more = true; more;) {
      const found = await page(slug, `first: 3, mated: ${mated}, after: ${JSON.stringify(after)}`)
      nodes.push(...found.nodes)
      ;({ endCursor: after, hasNextPage: more } = found.pageInfo)
      if (!more) expect(found.totalCount).toBe(nodes.length)
    }
    return nodes.map(({ score, mated }) => [-score, mated])
  }
  const mated = [...scores.mated.similarity].map((score) => [score, true])
  const nonMated = [...scores.nonMated.similarity].map((score) => [score, false])
  expect([await walk(true), await walk(false), await walk(null)]).toEqual([mated, nonMated, [...mated, ...nonMated]])
  await expect(page(slug, 'after: "nonsense"')).rejects.toMatchObject({ code: 'BAD_INPUT' })
})

test('plain lists have no samples', async () => {
  const slug = newSlug()
  await seedScoreLists(api.platform, slug, { mated: [0.9], nonMated: [0.2, 0.1] })
  expect((await page(slug, 'first: 2')).nodes).toEqual([
    { probe: null, reference: null, score: 0.9, mated: true },
    { probe: null, reference: null, score: 0.1, mated: false },
  ])
  expect((await scoresOf(...(await open(slug)))).nonMated.probe).toHaveLength(0)
})

test('other scores need `replace`, and an older revision keeps its own', async () => {
  const slug = newSlug()
  const first = await seedScores(api.platform, slug, SMALL)
  const [pinned, { id }] = await open(slug)
  const { endCursor } = (await page(slug, 'first: 1')).pageInfo
  await seedScores(api.platform, slug, SMALL, { note: 'Again' })
  expect((await open(slug))[1]).toMatchObject({ id, note: 'Again' })

  const other = { ...SMALL, seed: 2 }
  await expect(seedScores(api.platform, slug, other)).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(seedScores(api.platform, slug, SMALL, { direction: 'DISTANCE' })).rejects.toThrow('these differ')
  const second = await seedScores(api.platform, slug, other, { replace: true })
  expect(await scoresOf(...(await open(slug)))).toEqual(second.scores)
  const old = new Snapshot(api.platform, pinned.dataset)
  expect(await scoresOf(old, await openScoreSet(old, 'm'))).toEqual(first.scores)
  const { dataset } = await api.operator.query(`{ dataset(slug: "${slug}") { scoreSets { name } } }`)
  expect(dataset.scoreSets).toEqual([{ name: 'm' }])
  await expect(page(slug, `after: "${endCursor}"`)).rejects.toThrow('have been replaced')
  await expect(openScoreSet(old, 'n')).rejects.toThrow('no score set "n". It has: m.')
})

test("a sample follows its image's subject", async () => {
  const slug = newSlug()
  await seedScores(api.platform, slug, SMALL)
  await seed(api.platform, slug, { keys: [imageKey(0, 0)], subjects: ['a'] }, { replace: true })
  expect([...(await samplesOf(...(await open(slug)))).subject]).toEqual([0, 1, 2, 2, 3, 3, 4, 4])
})

test('an import that stops half way, and a deleted dataset, leave nothing', async () => {
  const { prisma } = api.platform
  const counts = () =>
    Promise.all(
      [prisma.scoreSet, prisma.scoreSetSample, prisma.scoreBlock, prisma.subject].map((rows) =>
        (rows as typeof prisma.subject).count(),
      ),
    )
  const [slug, before] = [newSlug(), await counts()]
  const samples = [...Array(8).keys()].map((at) => ({ name: `n${at}`, isImage: at % 2 === 0, subject: `s${at >> 1}` }))
  const set = { name: 'm', direction: 'SIMILARITY' as const, matedRule: '', samples, ...syntheticScores(SMALL) }
  let blocks = 0
  const job = await fakeJob(api.platform, slug, (stage) => {
    if (stage === 'Storing scores' && ++blocks === 4) throw new Error('Cancelled')
  })
  await expect(storeScores(job, set, { dryRun: false, replace: false })).rejects.toThrow('Cancelled')
  expect(await counts()).toEqual(before)

  await seedScoreSet(api.platform, slug, set)
  expect(await counts()).toEqual([1, 8, 6, 4].map((added, at) => before[at]! + added))
  await api.operator.query(`mutation { deleteDataset(dataset: "${slug}", confirm: "${slug}") }`)
  expect(await counts()).toEqual(before)
})
