// A synthetic dataset with one of everything, a neighbouring one, and the callers of the access matrix.
import { randomUUID } from 'node:crypto'
import { builtInScales } from '../../src/scales/scales.ts'
import { addFile } from '../../src/uploads/uploads.ts'
import type { TestApi } from '../api.ts'
import { tokenOf } from '../browser-session.ts'
import { references, runningStudy, type Study } from '../campaigns.ts'
import { seedLesions, startExperiment } from '../experiments.ts'
import { seedPredictions } from '../predictions.ts'
import { seedReadings } from '../readings.ts'
import { saveReport } from '../reports.ts'
import { importScores, PAIR_COLUMNS } from '../score-imports.ts'
import { seed } from '../seed.ts'
import { importRatings } from '../tables.ts'
import type { Caller } from './audiences.ts'

export const NEIGHBOURING = 'neighbouring'

const newName = () => `n-${randomUUID().slice(0, 8)}`

/** Returns the keys of the images and of the subjects. */
async function fill(api: TestApi, slug: string) {
  const { platform, operator } = api
  const { rows } = await seedLesions(api, slug)
  const keys = rows.map(({ key }) => key)
  const subjects = [...new Set(rows.map(({ subject }) => subject))]
  await seed(platform, slug, { keys, labels: { other: rows.map(({ type }, at) => type + (at % 2)) } })
  await seed(platform, slug, {
    unit: 'SUBJECT',
    keys: subjects,
    attributes: { site: subjects.map((_, at) => 'ab'[at % 2]!) },
  })
  await seedPredictions(operator, slug, 'm', {
    keys,
    score: keys.map((_, at) => (at % 7) / 7),
    truth: keys.map((_, at) => at % 2),
  })
  const ratings = keys.flatMap((key) => [`${key},r1,2`, `${key},r2,3`])
  await importRatings(operator, slug, { 'p.csv': ['id,rater,type', ...ratings].join('\n') })
  const pairs = keys.slice(1).map((key, at) => `${keys[at]},${key},${(at % 11) / 11}`)
  await importScores(operator, slug, ['probe,reference,score', ...pairs].join('\n'), PAIR_COLUMNS)
  const colour = (at: number) => ({ l: 30 + ((at * 7) % 40), a: 10, b: 15 })
  await seedReadings(
    platform,
    slug,
    { name: 'meter', origin: 'COLORIMETER' },
    subjects.map((subject, at) => ({ subject, ...colour(at) })),
  )
  await seedReadings(
    platform,
    slug,
    { name: 'photo', origin: 'IMAGE' },
    keys.map((image, at) => ({ image, ...colour(at) })),
  )
  await startExperiment(operator, slug, 'e', { elsewhere: true })
  await operator.query(
    `mutation { createScale(dataset: "${slug}", scale: { name: "own", categories: [{ value: "a" }, { value: "b" }] }) { name } }`,
  )
  return { keys, subjects }
}

async function callersOf(api: TestApi, study: Study) {
  const { slug } = study
  const { prisma } = api.platform
  const users = {
    administrator: await api.user({}, 'ADMINISTRATOR'),
    owner: await api.user({ [slug]: 'OWNER' }, 'MEMBER'),
    curator: await api.user({ [slug]: 'CURATOR' }),
    analyst: await api.user({ [slug]: 'ANALYST' }),
    neighbour: await api.user({ [NEIGHBOURING]: 'OWNER' }, 'MEMBER'),
    stranger: await api.user(),
    revoked: await api.user({ [slug]: 'OWNER' }, 'MEMBER'),
    deactivated: await api.user({ [slug]: 'OWNER' }, 'MEMBER'),
  }
  const token = await prisma.apiToken.findFirstOrThrow({ where: { userId: users.revoked.userId } })
  await users.revoked.query(`mutation { revokeApiToken(id: "${token.id}") }`)
  // Not through the mutation, which would also revoke the token.
  await prisma.user.update({ where: { id: users.deactivated.userId }, data: { active: false } })
  const link = await study.crowdLink()
  const [annotator, crowd] = [await study.rater(), await study.join(link, 'worker')]
  const bearers = Object.entries(users).map(([caller, { token }]) => [caller, { authorization: `Bearer ${token}` }])
  const headers: Record<Caller, Record<string, string>> = {
    ...Object.fromEntries(bearers),
    annotator: annotator.headers,
    crowd: crowd.headers,
    anonymous: {},
  }
  return { users, headers, annotator, crowd, link }
}

export async function buildWorld(api: TestApi) {
  const { platform, operator } = api
  const { prisma } = platform
  const study = await runningStudy(api, {
    images: 3,
    references: references('EXAMPLE', 1),
    settings: { ratingsPerImage: 3 },
  })
  const { slug } = study
  const { id: datasetId } = await prisma.dataset.findUniqueOrThrow({ where: { slug } })
  const { keys, subjects } = await fill(api, slug)
  await seedLesions(api, NEIGHBOURING, { photos: false })
  const { users, headers, annotator, crowd, link } = await callersOf(api, study)
  await annotator.send([{ assignment: (await annotator.take()).id, outcome: 'UNLOADABLE' }], 0)
  const assignment = await annotator.take()
  await crowd.take()
  await saveReport(operator, slug, [{ agreement: { a: 'type', b: 'other' } }])
  const saved = await prisma.report.findFirstOrThrow({ omit: { sections: true, inputs: true } })
  const model = {
    datasetId,
    name: 'eyes',
    version: 1,
    fit: { space: 'RGB' },
    scale: builtInScales.find(({ name }) => name === 'iris') as object,
    training: {},
    evaluations: [],
    recordedBy: 'Test',
  }
  await prisma.irisModel.create({ data: model })

  const mutate = async (call: string) => (await operator.query(`mutation { made: ${call} }`)).made
  const invite = () =>
    mutate(`inviteMember(dataset: "${slug}", email: "${newName()}@example.org", role: ANALYST) { id url }`)
  const askSubject = async () =>
    (await mutate(`createSelfReportLinks(dataset: "${slug}", subjects: ["${subjects.pop()}"]) { url }`))[0]

  async function uploadOf(caller: Caller) {
    const { userId } = users[caller as keyof typeof users] ?? users.owner
    const upload = await prisma.upload.create({ data: { userId } })
    await addFile(platform, upload, { name: 'a.csv', content: [Buffer.from('id,type\ni0,1')], declaredBytes: 0 })
    return upload.id
  }

  /** What `<name>` stands for in the matrix. Whatever a call may use up is made anew. */
  const things: Record<string, (caller: Caller) => unknown> = {
    assignment: () => assignment.id,
    campaign: () => study.id,
    crowdLink: async () => (await study.crowdLink()).id,
    crowdToken: () => link.token,
    dataset: () => slug,
    draftCampaign: async () => (await mutate(`createCampaign(dataset: "${slug}", name: "${newName()}") { name }`)).name,
    async failedJob() {
      const data = { kind: 'import-labels', title: 'Failed', datasetSlug: slug, datasetId, input: {} }
      return (await prisma.job.create({ data: { ...data, state: 'FAILED' } })).id
    },
    flag: async () => (await prisma.flag.findFirstOrThrow()).id,
    image: async () => (await prisma.image.findFirstOrThrow({ where: { datasetId, key: 'i0' } })).id,
    invitation: async () => (await invite()).id,
    linkToken: async () => tokenOf((await invite()).url),
    member: async () => (await api.user({ [slug]: 'ANALYST' })).userId,
    newEmail: () => `${newName()}@example.org`,
    newName,
    ownersToken: async () =>
      (await users.owner.query('mutation { createApiToken(name: "t") { token { id } } }')).createApiToken.token.id,
    ownersUpload: () => uploadOf('owner'),
    rater: () => annotator.id,
    report: async () =>
      (await prisma.report.create({ data: { ...saved, id: randomUUID(), sections: [], inputs: [] } })).id,
    savedReport: () => saved.id,
    async selfReportLink() {
      await askSubject()
      return (await prisma.selfReportLink.findFirstOrThrow({ orderBy: { createdAt: 'desc' } })).id
    },
    selfReportToken: async () => /[\w-]+$/.exec((await askSubject()).url)![0],
    async spareDataset() {
      const memberships = await prisma.membership.findMany({
        where: { datasetId },
        select: { userId: true, role: true },
      })
      const data = {
        slug: newName(),
        name: 'Spare',
        description: '',
        memberships: { createMany: { data: memberships } },
      }
      return (await prisma.dataset.create({ data })).slug
    },
    unaskedSubject: () => subjects.pop(),
    undecidedImage: () => keys.pop(),
    upload: uploadOf,
  }

  return { slug, study, users, headers, annotator, crowd, things }
}

export type World = Awaited<ReturnType<typeof buildWorld>>
