import { beforeAll, expect, test } from 'vitest'
import { pixelAt } from '../../../../packages/vision/test/photos.ts'
import { type TestClient, useApi } from '../../test/api.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { demoJob } from './demo.ts'

const api = useApi()
const CREATE = 'mutation { createDemo { id } }'
let member: TestClient

const ask = async (fields: string) => (await member.query(`{ dataset(slug: "demo-2") { ${fields} } }`)).dataset

beforeAll(async () => {
  await seed(api.platform, 'demo', { keys: ['real'] })
  member = await api.user({ demo: 'OWNER' }, 'MEMBER')
  expect((await member.runJob(CREATE)).dataset).toBe('demo-2')
})

test('it is marked as synthetic everywhere, and every image has a picture', async () => {
  const demo = await ask(`name description synthetic role imageCount imagesWithPixels subjectCount
    sources { name unit provenance { labelledBy note } cautions { code } }`)
  expect(demo).toMatchObject({ synthetic: true, role: 'OWNER', subjectCount: 120, imagesWithPixels: demo.imageCount })
  expect(demo.imageCount).toBeGreaterThanOrEqual(240)
  expect(demo.sources).toHaveLength(5)
  for (const text of [demo.name, demo.description]) expect(text).toMatch(/synthetic/i)
  for (const { name, provenance, cautions } of demo.sources) {
    expect(`${name} ${provenance.labelledBy} ${provenance.note}`).toMatch(/^synthetic-\S+ Nobody: generated.*Synthetic/)
    expect(cautions).toContainEqual({ code: 'SYNTHETIC_DATA' })
  }
})

test('its sources agree well above chance, and far from perfectly', async () => {
  for (const other of ['crowd', 'self-report', 'pairs']) {
    const { agreement } = await ask(
      `agreement(a: "synthetic-expert", b: "synthetic-${other}") { exact { value } kappa(weights: QUADRATIC) { value } }`,
    )
    expect(agreement.kappa.value).toBeGreaterThan(0.6)
    expect(agreement.exact.value).toBeLessThan(0.9)
  }
  expect((await ask('source(name: "synthetic-crowd") { unknown }')).source.unknown).toBeGreaterThan(0)
})

test('an audit finds the planted gap, and none in the fair model', async () => {
  for (const source of ['synthetic-expert', 'synthetic-crowd', 'synthetic-pairs']) {
    const audit = (name: string) =>
      `${name}: audit(predictions: "${name}", by: [{ source: "${source}" }]) { disparity(metric: AUC) { lowest pValue gap { value } } }`
    const { baseline, balanced } = await ask(`${audit('baseline')} ${audit('balanced')}`)
    expect(baseline.disparity.lowest).toBe('V-VI')
    expect(baseline.disparity.pValue).toBeLessThan(0.01)
    expect(balanced.disparity.pValue).toBeGreaterThan(0.05)
  }
})

test('a score analysis finds the planted differential, and none in the even matcher', async () => {
  const gap = (rate: string) => `${rate}: disparity(rate: ${rate}) { highest gap { value low } }`
  const analysis = (name: string) =>
    `scoreAnalysis(scores: "${name}", by: [{ source: "synthetic-self-report" }]) { set { note } at { ${gap('FMR')} ${gap('FNMR')} } }`
  const { planted, even } = await ask(
    `planted: ${analysis('synthetic-matcher')} even: ${analysis('synthetic-even-matcher')}`,
  )
  for (const rate of ['FMR', 'FNMR']) {
    expect(planted.at[rate].highest).toBe('V-VI')
    expect(planted.at[rate].gap.value, rate).toBeGreaterThan(0.1)
    expect(even.at[rate].gap.low, rate).toBe(0)
  }
  // Mated comparisons are few, so only the gap in FMR is far beyond chance.
  expect(planted.at.FMR.gap.low).toBeGreaterThan(0)
  for (const { set } of [planted, even]) expect(set.note).toMatch(/^Synthetic/)
})

test('it comes with a report of that audit, marked as synthetic', async () => {
  const [{ url }] = (await ask('reports { nodes { url(format: MARKDOWN) } }')).reports.nodes
  expect(await (await member.fetch(url)).text()).toMatch(/^# Synthetic example.*Synthetic data.*The gap holds/s)
})

test('its colorimeter has a few stray repeats, and its image colours come from three devices', async () => {
  const { readingSets } = await ask(`readingSets { subjectCount devices provenance { note }
    strays: readings(deviationAbove: 5, first: 0) { totalCount } }`)
  const [meter, images] = readingSets
  expect(meter).toMatchObject({ subjectCount: 120, provenance: { note: expect.stringMatching(/^Synthetic/) } })
  expect(meter.strays.totalCount).toBeGreaterThan(5)
  expect(meter.strays.totalCount).toBeLessThan(30)
  expect(images.devices).toHaveLength(3)
})

test('the pictures darken with their labels, so they can be rated', async () => {
  const reds = []
  for (const type of [1, 3, 6]) {
    const where = `{ labels: [{ source: "synthetic-expert", in: ["${type}"] }] }`
    const { images } = await ask(`images(first: 5, where: ${where}) { nodes { url(size: THUMBNAIL) } }`)
    let red = 0
    for (const { url } of images.nodes) {
      red += (await pixelAt(Buffer.from(await (await member.fetch(url)).arrayBuffer()), 30, 30))[0] / 5
    }
    reds.push(red)
  }
  expect(reds[0]).toBeGreaterThan(reds[1])
  expect(reds[1]).toBeGreaterThan(reds[2] + 50)
})

test('its campaign shows who is careless, and leaves its owner a place on every image', async () => {
  const { campaign } = await ask(`campaign(name: "synthetic-round") { id state progress { images answers }
    participants { nodes { workerId answered goldAccuracy { value } medianSeconds } } }`)
  const workers = campaign.participants.nodes.filter(({ workerId }: { workerId: string | null }) => workerId)
  expect(campaign).toMatchObject({ state: 'RUNNING', progress: { answers: workers.length * campaign.progress.images } })
  const careless = workers.pop()
  for (const careful of workers) {
    expect(careful.goldAccuracy.value).toBeGreaterThan(careless.goldAccuracy.value)
    expect(careful.medianSeconds).toBeGreaterThan(careless.medianSeconds)
  }
  const on = `campaign: ${campaign.id}`
  const { rate } = await member.query(`mutation { giveConsent(${on}) rate(${on}) { stage } }`)
  expect(rate.stage).toBe('PRACTICE')
})

test("a repeat changes nothing, not even a user's own edits", async () => {
  await seed(api.platform, 'demo-2', { keys: ['synthetic-001-1'], attributes: { device: ['mine'] } }, { replace: true })
  const state = 'revision reports { totalCount } campaigns { nodes { participants { nodes { answered } } } }'
  const before = await ask(state)
  expect((await member.runJob(CREATE)).dataset).toBe('demo-2')
  expect(await ask(state)).toEqual(before)
})

test('it never enters a real dataset, and guests and strangers cannot make it', async () => {
  await expect(demoJob.run(await fakeJob(api.platform, 'demo'), {})).rejects.toMatchObject({ code: 'CONFLICT' })
  expect((await member.query('{ dataset(slug: "demo") { revision } }')).dataset.revision).toBe(1)
  await expect((await api.user()).query(CREATE)).rejects.toMatchObject({ code: 'FORBIDDEN' })
  await expect(api.stranger.query(CREATE)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
})
