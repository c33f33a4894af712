import { expect, test } from 'vitest'
import { type Adjudicator, adjudicatorOf, importedPanel, ratingsFile } from '../../../test/adjudication.ts'
import { useApi } from '../../../test/api.ts'
import { draftStudy, references, runningStudy } from '../../../test/campaigns.ts'
import { seed } from '../../../test/seed.ts'
import { standingDecisions } from '../../adjudication/decisions.ts'
import { openDataset } from '../../datasets/datasets.ts'
import { openPanel } from '../../panels/panels.ts'
import { OPERATOR } from '../../platform/auth/viewer.ts'
import { MAX_SENT } from './chosen-images.ts'
import { sendToAdjudication } from './send-to-adjudication.ts'
import { type CampaignOrder, sendToCampaign } from './send-to-campaign.ts'

const api = useApi()

async function open(slug: string, keys: string[]) {
  const dataset = await openDataset(api.platform, OPERATOR, slug, 'CURATE')
  const all = (await dataset.snapshot.units('IMAGE')).keys
  return { dataset, positions: keys.map((key) => all.indexOf(key)) }
}

async function review({ dataset: slug, panel }: Adjudicator, keys: string[], reason = 'It matters') {
  const { dataset, positions } = await open(slug, keys)
  const { snapshot } = dataset
  return sendToAdjudication(snapshot, await openPanel(snapshot, panel), 'Auditor', { positions, reason })
}

const fresh = () => importedPanel(api, ratingsFile({ a: '3 3 3', b: '2 2 3', c: '3 3 4', d: '1 1 1', e: '1 6 6' }))
const requested = (...keys: string[]) => keys.map((key) => `${key} REVIEW_REQUESTED`)

test('images come to the top of the queue in their order, the latest sent first, until they are decided', async () => {
  const curator = await fresh()
  const usual = await curator.queue()
  expect(await review(curator, ['d', 'c', 'd', 'a'])).toEqual({ sent: 3, alreadyDecided: 0, unrated: 0 })
  expect(await curator.queue()).toEqual([...requested('d', 'c', 'a'), 'e ACROSS_BUCKETS', 'b ACROSS_BUCKETS'])
  await review(curator, ['b', 'a'], 'Another audit')
  expect(await curator.queue()).toEqual([...requested('b', 'a', 'd', 'c'), 'e ACROSS_BUCKETS'])
  expect(await curator.case('d', 'lastDecision history { kind } reviewRequest { reason author }')).toEqual({
    lastDecision: 0,
    history: [],
    reviewRequest: { reason: 'It matters', author: 'Auditor' },
  })

  // A cursor stays good while images leave the queue.
  const { endCursor } = (await curator.read('queue(first: 2) { pageInfo { endCursor } }')).queue.pageInfo
  await curator.decide('a', '4')
  const { queue } = await curator.read(`queue(after: "${endCursor}") { totalCount nodes { image { key } } }`)
  expect(queue).toEqual({ totalCount: 4, nodes: ['d', 'c', 'e'].map((key) => ({ image: { key } })) })
  await curator.act('a', 'REOPENED', { lastSeen: 1 })
  expect(await curator.case('a', 'status reviewRequest { reason }')).toEqual({ status: 'AGREED', reviewRequest: null })

  const withdraw = `mutation { withdrawReviewRequests(dataset: "${curator.dataset}", panel: "p") }`
  expect(await curator.client.query(withdraw)).toEqual({ withdrawReviewRequests: 3 })
  expect(await curator.queue()).toEqual(usual)
  await review(curator, ['a'])
  expect(await curator.queue()).toEqual([...requested('a'), ...usual])
})

test('a standing decision is left alone, a repeat stores nothing, and publishing does not change', async () => {
  const curator = await fresh()
  await seed(api.platform, curator.dataset, { keys: ['unrated'] })
  await curator.decide('b', '5')
  await curator.act('c', 'UNCLASSIFIABLE')
  const before = await curator.publish({ source: 'before' })
  const keys = ['b', 'unrated', 'e', 'c', 'a']
  const counts = { sent: 2, alreadyDecided: 2, unrated: 1 }
  expect([await review(curator, keys), await review(curator, keys)]).toEqual([counts, counts])
  const where = { panel: { dataset: { slug: curator.dataset } } }
  expect(await api.platform.prisma.reviewRequest.count({ where })).toBe(1)
  expect(await curator.publish({ source: 'after' })).toEqual({ ...before, source: 'after' })
  expect(await curator.labels('after')).toEqual({ a: '3', b: '5', c: null, d: '1', e: '6' })
})

test('a decision made while the request is on its way holds', async () => {
  const curator = await fresh()
  const { dataset, positions } = await open(curator.dataset, ['a', 'd'])
  const panel = await openPanel(dataset.snapshot, 'p')
  await standingDecisions(dataset.snapshot, panel)
  await curator.decide('a', '5')
  await sendToAdjudication(dataset.snapshot, panel, 'Auditor', { positions, reason: '' })
  expect([await curator.status('a'), await curator.status('d')]).toEqual(['DECIDED', 'REVIEW_REQUESTED'])
})

test("a campaign's referral stands, and a requested image can be referred", async () => {
  const study = await runningStudy(api, { images: 2 })
  await (await study.rater()).work()
  const curator = adjudicatorOf(study)
  await curator.act('image-0', 'REFERRED')
  expect(await review(curator, ['image-0', 'image-1'])).toEqual({ sent: 1, alreadyDecided: 1, unrated: 0 })
  await curator.act('image-1', 'REFERRED')
  expect(await curator.queue('[REVIEW_REQUESTED, REFERRED]')).toEqual(['image-0 REFERRED', 'image-1 REFERRED'])
})

async function campaignOn(slug: string, keys: string[], order: Partial<CampaignOrder> = {}) {
  const { dataset, positions } = await open(slug, keys)
  const context = { platform: api.platform, viewer: OPERATOR }
  return sendToCampaign(context, dataset, { positions, name: 'again', scale: 'fitzpatrick', ...order })
}

test('a new campaign labels exactly the images that were sent, in the manner of an older one', async () => {
  const study = await draftStudy(api, {
    images: 4,
    questions: [{ scale: 'monk' }, { scale: 'fitzpatrick', prompt: 'Which type?' }],
    references: references('GOLD', 2).map((gold) => ({ ...gold, answers: ['9', '3'] })),
    settings: { title: 'Old', instructions: 'Look', consent: 'Agree', ratingsPerImage: 5, minRatings: 2, goldRate: 0 },
  })
  await seed(api.platform, study.slug, { keys: ['bare'] })
  const keys = ['image-2', 'bare', 'gold-1', 'image-0']
  const result = await campaignOn(study.slug, keys, { like: study.name, ratingsPerImage: 2 })
  expect(result).toMatchObject({
    sent: 3,
    withoutPixels: 1,
    campaign: { state: 'DRAFT', title: 'again', instructions: 'Look', consent: 'Agree', ratingsPerImage: 2 },
  })
  expect(result.campaign).toMatchObject({ minRatings: null, references: [{ key: 'gold-0', answers: [2] }] })

  Object.assign(study, { name: 'again', id: String(result.campaign.id) })
  expect((await study.read('questions { prompt }')).questions).toEqual([{ prompt: 'Which type?' }])
  await study.start()
  const rater = await study.rater()
  await rater.consent()
  expect((await rater.work()).keys.sort()).toEqual(['gold-1', 'image-0', 'image-2'])

  const other = await campaignOn(study.slug, ['image-1'], { name: 'pairs', scale: 'fitzpatrick-pairs', like: 'again' })
  expect(other.campaign.references).toEqual([])
})

test('what cannot make a campaign is refused with its cause', async () => {
  const { slug } = await draftStudy(api)
  await seed(api.platform, slug, { keys: ['x', 'y'] })
  await expect(campaignOn(slug, ['x', 'y'])).rejects.toThrow('None of the 2 images has pixels')
  await expect(campaignOn(slug, [])).rejects.toThrow('no image to send')
  await expect(campaignOn(slug, ['image-0'], { like: 'gone' })).rejects.toMatchObject({ details: { field: 'like' } })
  await expect(campaignOn(slug, ['image-0'], { name: 'round-1' })).rejects.toMatchObject({ code: 'CONFLICT' })
  const positions = [...Array(MAX_SENT + 1).keys()]
  await expect(campaignOn(slug, [], { positions })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
})
