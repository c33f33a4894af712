// Synthetic captures, with a mock for the trainer. test/cli/vein.test.ts has real ones, and a real network.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { compareVeins, extractVeins } from '@tonemark/vision'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { MOCK_TRAINER } from '../../test/lesions.ts'
import { importImages } from '../../test/photos.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { veinCaptures } from '../../test/veins.ts'
import { followJob } from '../cli/follow-job.ts'
import { TILE } from './all-pairs.ts'
import { removeOldCheckpoints } from './checkpoints.ts'
import { matchVeinsJob } from './match-veins.ts'

const api = useApi()
const ask = async (fields: string) => (await api.operator.query(`{ dataset(slug: "veins") { ${fields} } }`)).dataset
const MC = 'matchers: [MAXIMUM_CURVATURE], instance: ["finger"]'

async function match(args: string, client = api.operator) {
  const { id } = (await client.query(`mutation { matchVeins(dataset: "veins", ${args}) { id } }`)).matchVeins
  await followJob(client, id)
  const summary = 'captures warnings sets { name opened failuresToAcquire failedExamples changed warnings }'
  return (await client.query(`{ job(id: "${id}") { veinSummary { ${summary} } } }`)).job.veinSummary
}

async function pairsOf(name: string) {
  const kind = (mated: boolean) =>
    `comparisons(mated: ${mated}, first: 500) { nodes { score probe { name } reference { name } } }`
  const { scoreSet } = await ask(`scoreSet(name: "${name}") { mated: ${kind(true)} others: ${kind(false)} }`)
  const scores = ({ nodes }) =>
    Object.fromEntries(nodes.map(({ probe, reference, score }) => [`${probe.name} ${reference.name}`, score]))
  return { mated: scores(scoreSet.mated), others: scores(scoreSet.others) }
}

let data: Awaited<ReturnType<typeof veinCaptures>>
beforeAll(async () => {
  TILE.side = 5
  data = await veinCaptures(2, 3)
  const rows = [...data.rows, { ...data.rows[0]!, key: 'twin' }]
  await seed(api.platform, 'veins', {
    keys: rows.map(({ key }) => key),
    subjects: rows.map(({ subject }) => subject),
    attributes: { finger: rows.map(({ finger }) => finger), gap: rows.map((_, at) => (at === 3 ? null : 'x')) },
  })
  await importImages(api.operator, 'veins', { ...data.files, 'twin.png': data.files['p0-index-0.png']! })
})

test('a plan counts the pairs, and warns where fingers are not told apart', async () => {
  const plan = async (args: string) =>
    (await ask(`veinPlan(${args}) { captures fingers mated nonMated foldProblem warnings }`)).veinPlan
  expect(await plan('instance: ["finger"]')).toEqual({
    ...{ captures: 13, fingers: 4, mated: 15, nonMated: 63, foldProblem: null },
    warnings: [expect.stringContaining('1 image with the same file')],
  })
  expect(await plan('instance: []')).toMatchObject({
    fingers: 2,
    warnings: [expect.stringContaining('whatever its "finger"'), expect.anything()],
  })
})

test("every pair gets its matcher's score once, and a capture without a finger is a failure to acquire", async () => {
  const { sets } = await match(`name: "mc", ${MC}`)
  expect(sets).toEqual([
    { name: 'mc', opened: 13, failuresToAcquire: 1, failedExamples: ['empty'], changed: true, warnings: [] },
  ])
  const keys = data.rows.slice(0, -1).map(({ key }) => key)
  const results = await Promise.all(keys.map((key) => extractVeins(data.files[`${key}.png`]!, 'maximum-curvature')))
  const direct = await compareVeins(
    'maximum-curvature',
    results.map((result) => ('template' in result ? result.template : new Uint8Array())),
  )
  const names = keys.flatMap((probe, at) => keys.slice(at + 1).map((reference) => `${probe} ${reference}`))
  const { mated, others } = await pairsOf('mc')
  expect({ ...mated, ...others }).toEqual(Object.fromEntries(names.map((name, at) => [name, direct[at]])))
  expect(Object.keys(mated).sort()).toEqual(names.filter((name) => /^(.*)-\d \1-\d$/.test(name)))

  expect(
    await ask(`scoreSet(name: "mc") { algorithm failed note } scoreAnalysis(scores: "mc") { overall { eer { value } } }
      veinTally(matcher: MAXIMUM_CURVATURE) { measured failures { failure examples } } untried: veinTally(matcher: SIFT) { pending }
      veinImages(matcher: MAXIMUM_CURVATURE, state: FAILED) { nodes { key } }`),
  ).toEqual({
    scoreSet: {
      algorithm: 'Maximum curvature',
      failed: 12,
      note: expect.stringContaining('Failures to acquire: 1 of 13'),
    },
    scoreAnalysis: { overall: { eer: { value: 0 } } },
    veinTally: { measured: 13, failures: [{ failure: 'NO_FINGER', examples: ['empty'] }] },
    untried: { pending: 14 },
    veinImages: { nodes: [{ key: 'empty' }] },
  })
  expect(await api.platform.prisma.veinCheckpoint.count()).toBe(0)
})

test('the same match again changes nothing, and another under its name needs replace', async () => {
  expect((await match(`name: "mc", ${MC}`)).sets).toMatchObject([{ opened: 0, changed: false }])
  await match(`name: "part", ${MC}, where: { subjects: ["p1"] }`)
  await expect(match(`name: "part", ${MC}`)).rejects.toThrow('comes from other captures or settings')
  expect((await match(`name: "part", ${MC}, replace: true`)).sets).toMatchObject([{ opened: 0, changed: true }])
  expect(await pairsOf('part')).toEqual(await pairsOf('mc'))
})

test('a capture that can be read again is refused before any pair is compared', async () => {
  const { prisma } = api.platform
  await match(`name: "gap", ${MC}`)
  // As if one more file had been missing then.
  const where = { name: 'gap' }
  const { note } = await prisma.scoreSet.findFirstOrThrow({ where })
  await prisma.scoreSet.updateMany({ where, data: { note: note!.replace('1 of 13', '2 of 13') } })
  await expect(match(`name: "gap", ${MC}`)).rejects.toThrow('had other failures to acquire')
  expect(await prisma.veinCheckpoint.count()).toBe(0)
})

test('a stopped match goes on from its finished strips, which are dropped a month later', async () => {
  const { veinCheckpoint } = api.platform.prisma
  const request = {
    name: 'resumed',
    matchers: ['MAXIMUM_CURVATURE' as const],
    instance: ['finger'],
    epochs: 1,
    seed: 1,
    replace: false,
  }
  const job = await fakeJob(api.platform, 'veins', (stage) => {
    if (stage.endsWith('Sorting')) throw new Error('Stopped')
  })
  await expect(matchVeinsJob.run(job, request)).rejects.toThrow('Stopped')
  await veinCheckpoint.deleteMany({ where: { part: 'gallery 0 5 5' } })
  // Only a strip that is read, and not compared again, can have this score.
  await veinCheckpoint.updateMany({
    where: { part: 'gallery 0 5 10' },
    data: { values: new Uint8Array(Float32Array.of(7).buffer) },
  })
  await removeOldCheckpoints(api.platform)
  await match(`name: "resumed", ${MC}`)
  const whole = await pairsOf('mc')
  expect(await pairsOf('resumed')).toEqual({ ...whole, mated: { ...whole.mated, 'p1-ring-1 p1-ring-2': 7 } })

  await expect(matchVeinsJob.run(job, { ...request, name: 'abandoned' })).rejects.toThrow('Stopped')
  expect((await veinCheckpoint.updateMany({ data: { createdAt: new Date(Date.now() - 31 * 86_400_000) } })).count).toBe(
    3,
  )
  await removeOldCheckpoints(api.platform)
  expect(await veinCheckpoint.count()).toBe(0)
})

test("a network's set holds only pairs that it was not trained on", async () => {
  const both = 'name: "two", matchers: [LIGHTCNN, MAXIMUM_CURVATURE], instance: ["finger"]'
  await expect(match(both)).rejects.toThrow('tonemark trainer install')
  api.platform.config.trainer = MOCK_TRAINER
  onTestFinished(() => void delete api.platform.config.trainer)
  expect((await match(both)).sets.map(({ name }) => name)).toEqual(['two-maximum-curvature', 'two-lightcnn'])
  const { mated, others } = await pairsOf('two-lightcnn')
  expect([Object.keys(mated).length, Object.keys(others).length]).toEqual([12, 18])
  expect(Object.keys(others).filter((name) => !/^(p\d)-.* \1-/.test(name))).toEqual([])
  expect(Math.min(...Object.values<number>(mated))).toBeGreaterThan(Math.max(...Object.values<number>(others)))
  const { images, runs, lacking } = JSON.parse(
    readFileSync(join(api.platform.config.dataFolder, 'weights/embedding-60.json'), 'utf8'),
  )
  const subjects = (some: number[]) => [...new Set(some.map((at) => images[at].key.slice(0, 2)))]
  expect([...subjects(runs[0].train), ...subjects(runs[0].test)].sort()).toEqual(['p0', 'p1'])
  expect(lacking).toBe(0)
  await expect(match('name: "ragged", matchers: [LIGHTCNN], instance: ["finger"], epochs: 13')).rejects.toThrow(
    'equally long',
  )
})

test('the stages of a capture are drawn, up to its failure', async () => {
  const stages = async (image: string) =>
    (await ask(`veinPreparation(image: "${image}", matcher: LBP) { failure reason stages { name url } }`))
      .veinPreparation
  const good = await stages('twin')
  expect(good.stages.map(({ name }) => name).join()).toBe('ORIGINAL,FINGER,ALIGNED,REGION,EMPHASIS,GABOR,CLAHE,PATTERN')
  expect(good).toMatchObject({ failure: null, reason: null })
  expect(good.stages[7].url).toMatch(/^data:image\/png;base64,iVBOR/)
  expect(await stages('empty')).toMatchObject({
    failure: 'NO_FINGER',
    reason: expect.any(String),
    stages: [{ name: 'ORIGINAL' }],
  })
})

test.each([
  ['matchers: []', 'must name a matcher'],
  ['matchers: [SIFT], instance: ["toe"]', 'toe'],
  ['matchers: [SIFT], instance: ["gap"]', 'not known of 1 sample'],
  ['matchers: [SIFT], where: { keys: ["twin"] }', 'at least two captures'],
  ['matchers: [LIGHTCNN]', 'two fingers with two captures'],
  ['matchers: [MAXIMUM_CURVATURE], where: { keys: ["twin", "empty"] }', 'in 1 of 2 captures'],
])('%s is refused', async (args, message) => {
  await expect(match(`name: "refused", ${args}`)).rejects.toThrow(message)
})
