// From an audit to new labels and back, on synthetic pictures and predictions.
import { expect, it } from 'vitest'
import { importedPanel, ratingsFile } from '../../../test/adjudication.ts'
import { useApi } from '../../../test/api.ts'
import { askAudit } from '../../../test/audits.ts'
import { draftStudy, keysOf } from '../../../test/campaigns.ts'
import { seedPredictions } from '../../../test/predictions.ts'
import { seed } from '../../../test/seed.ts'

const api = useApi()
const keys = keysOf(30)
const DOUBTFUL = keys.slice(0, 6)
const typeOf = (key: string) => 2 + (keys.indexOf(key) % 2)
const otherType = (key: string) => (DOUBTFUL.includes(key) ? 5 - typeOf(key) : typeOf(key))

const predict = (slug: string, wrong: (at: number) => boolean, args = {}) =>
  seedPredictions(
    api.operator,
    slug,
    'm',
    { keys, truth: keys.map(() => 1), score: keys.map((_, at) => Number(!wrong(at))) },
    args,
  )

async function examine(slug: string, source: string, args: string) {
  const fields = `gap(metric: ACCURACY) { value } labelSensitivity(metric: ACCURACY ${args}) {
    draws { spread { sd } } keyImages { nodes { key } } tippingPoint { candidates } }`
  const audit = await askAudit(api, slug, `predictions: "m", by: [{ source: "${source}" }]`, fields)
  const { draws, keyImages, tippingPoint } = audit.labelSensitivity
  const doubtful = keyImages.nodes.map(({ key }: { key: string }) => key).sort()
  return { gap: audit.gap.value, sd: draws.spread?.sd, doubtful, candidates: tippingPoint.candidates }
}

const send = async (slug: string, source: string, args: string, to: string) =>
  (
    await api.operator.query(`mutation { it: sendForRelabelling(dataset: "${slug}", ${to},
      audit: { predictions: "m", by: [{ source: "${source}" }] }, sensitivity: { metric: ACCURACY ${args} }
    ) { sent campaign { id } } }`)
  ).it

it('narrows the spread as a campaign rates the doubtful images, and follows every change', async () => {
  const study = await draftStudy(api, { images: keys.length })
  await seed(api.platform, study.slug, { keys, labels: { a: keys.map(typeOf), b: keys.map(otherType) } })
  await predict(study.slug, (at) => at % 4 === 1)
  const before = await examine(study.slug, 'a', 'sources: ["b"]')
  expect(before).toMatchObject({ gap: expect.closeTo(8 / 15), doubtful: DOUBTFUL, candidates: 6 })

  const to = 'campaign: { name: "again", ratingsPerImage: 3 }'
  const { sent, campaign } = await send(study.slug, 'a', 'sources: ["b"]', to)
  expect(sent).toBe(6)
  Object.assign(study, { name: 'again', id: campaign.id })
  await study.start()
  const [first, second, careless] = await study.raters(3)
  const now = () => examine(study.slug, 'a', 'sources: ["b"], panels: ["again-fitzpatrick"]')
  expect(await now()).toEqual(before)

  expect((await first.work(typeOf)).keys.sort()).toEqual(DOUBTFUL)
  const afterOne = await now()
  await second.work(typeOf)
  const afterTwo = await now()
  expect(afterOne.sd).toBeLessThan(before.sd)
  expect(afterTwo.sd).toBeLessThan(afterOne.sd)

  await careless.work(otherType)
  expect((await now()).sd).toBeGreaterThan(afterTwo.sd)
  await study.updateRater(careless, 'excluded', true)
  expect(await now()).toEqual(afterTwo)

  await predict(study.slug, (at) => at % 8 === 1, { replace: true })
  expect((await now()).gap).toBeCloseTo(4 / 15)
  await seed(api.platform, study.slug, { keys, labels: { b: keys.map(typeOf) } }, { replace: true })
  expect(await now()).toMatchObject({ sd: expect.closeTo(0, 9), doubtful: [], candidates: 0 })
})

it('takes a label out of doubt once a curator has decided it and published again', async () => {
  const votes = keys.map((key) => [key, `${typeOf(key)} ${typeOf(key)} ${otherType(key)}`])
  const curator = await importedPanel(api, ratingsFile(Object.fromEntries(votes)))
  const publishing = { source: 'agreed', model: 'MAJORITY' }
  await curator.publish(publishing)
  await predict(curator.dataset, (at) => at % 4 === 1)
  const before = await examine(curator.dataset, 'agreed', '')
  expect(before.doubtful).toEqual(DOUBTFUL)

  expect((await send(curator.dataset, 'agreed', '', 'panel: "p", count: 4')).sent).toBe(4)
  const queued = (await curator.queue('[REVIEW_REQUESTED]')).map((row: string) => row.split(' ')[0])
  for (const key of queued) await curator.decide(key, String(typeOf(key)))
  await curator.publish({ ...publishing, replace: true })
  const after = await examine(curator.dataset, 'agreed', '')
  expect(after.doubtful).toEqual(DOUBTFUL.filter((key) => !queued.includes(key)))
  expect([after.doubtful.length, after.sd < before.sd]).toEqual([2, true])
})
