import { expect, onTestFinished, test, vi } from 'vitest'
import { useApi } from '../../test/api.ts'
import { answer, draftStudy, keysOf, references } from '../../test/campaigns.ts'
import { ERASE, eraseSubject } from '../../test/erasure.ts'
import { lesionPhoto } from '../../test/lesions.ts'
import { datasetId, imagesOf, importImages, storedFiles } from '../../test/photos.ts'
import { readReport, saveReport } from '../../test/reports.ts'
import { importScores, PAIR_COLUMNS, storedScores } from '../../test/score-imports.ts'
import { seed } from '../../test/seed.ts'
import { importLabels, newSlug } from '../../test/tables.ts'
import { followJob } from '../cli/follow-job.ts'
import { openDataset } from '../datasets/datasets.ts'
import { OPERATOR } from '../platform/auth/viewer.ts'
import { readUnits } from '../revisions/units.ts'
import { finishErasures } from './finish-erasures.ts'
import { IMAGES } from './units.ts'

const api = useApi()
const ask = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const keysIn = async (slug: string) => (await imagesOf(api.operator, slug)).map(({ key }) => key)

async function twoSubjects() {
  const slug = newSlug()
  await seed(api.platform, slug, { keys: ['a', 'b'], subjects: ['x', 'y'] })
  return slug
}

/** As a job leaves it that dies straight after it began. */
async function begun(slug: string, subjectKey: string) {
  const { id: subjectId, datasetId } = await api.platform.prisma.subject.findFirstOrThrow({
    where: { dataset: { slug }, key: subjectKey },
  })
  await api.platform.prisma.erasure.create({
    data: { subjectId, datasetId, subjectKey, holdsUp: [datasetId], author: 'A' },
  })
}

async function runningJob(slug: string, kind: string) {
  const data = { kind, title: 'Work', datasetSlug: slug, datasetId: await datasetId(api, slug), input: {} }
  const { id } = await api.platform.prisma.job.create({ data: { ...data, state: 'RUNNING' } })
  return () => api.platform.prisma.job.update({ where: { id }, data: { state: 'SUCCEEDED' } })
}

test('it needs the key twice, and a subject that exists', async () => {
  const slug = await twoSubjects()
  const wrong = api.operator.query(`mutation { eraseSubject(dataset: "${slug}", subject: "x", confirm: "y") { id } }`)
  await expect(wrong).rejects.toMatchObject({ code: 'BAD_INPUT', details: { field: 'confirm' } })
  await expect(eraseSubject(api.operator, slug, 'a')).rejects.toMatchObject({ code: 'NOT_FOUND' })
  expect(await keysIn(slug)).toEqual(['a', 'b'])
})

test("a photo that another's image has too stays, as do an image that was reassigned and a namesake elsewhere", async () => {
  const [slug, elsewhere] = [newSlug(), await twoSubjects()]
  const [shared, own] = [await lesionPhoto(1, true, 1), await lesionPhoto(1, true, 2)]
  await importImages(api.operator, slug, { 'a.png': shared, 'b.png': shared, 'c.png': own })
  await seed(api.platform, slug, { keys: ['a', 'b', 'c'], subjects: ['x', 'x', 'y'] })
  await seed(api.platform, slug, { keys: ['b', 'c'], subjects: ['y', 'x'] }, { replace: true })
  expect(await ask(slug, 'erasurePreview(subject: "x") { sharedPhotos }')).toEqual({
    erasurePreview: { sharedPhotos: 1 },
  })
  const [a] = await imagesOf(api.operator, slug)
  await eraseSubject(api.operator, slug, 'x')

  const [b, ...others] = await imagesOf(api.operator, slug)
  expect([b.key, b.subject.key, others]).toEqual(['b', 'y', []])
  expect(storedFiles(api, await datasetId(api, slug))).toHaveLength(1)
  expect([(await api.operator.request(a.url)).status, (await api.operator.request(b.url)).status]).toEqual([404, 200])
  expect(await keysIn(elsewhere)).toEqual(['a', 'b'])
  await eraseSubject(api.operator, slug, 'y')
  expect(storedFiles(api, await datasetId(api, slug))).toEqual([])
  expect(await ask(slug, 'imageCount subjectCount')).toEqual({ imageCount: 0, subjectCount: 0 })
})

test('keys that are numbers, or that CSV must quote, go from the inputs and falsify no figure', async () => {
  const slug = newSlug()
  const keys = ['2', '=a,"b"', '-c;\nd', '4', '100']
  const labels = { x: [1, 2, 3, 1, 2], y: [1, 2, 2, 1, 1] }
  await seed(api.platform, slug, { keys, subjects: ['1', '1', '2', '2', '12'], labels })
  await api.operator.query(
    `mutation { enterReadings(dataset: "${slug}", set: "m", subject: "1", readings: [{ lab: { l: 60, a: 5, b: 9 } }]) { changed } }`,
  )
  const before = await saveReport(api.operator, slug, [{ agreement: { a: 'x', b: 'y' } }])
  await eraseSubject(api.operator, slug, '1')
  const after = await readReport(api.operator, before.path)
  expect(after.inputs).toEqual([`key,subject,x,y\n"'-c;\nd",2,3,2\n100,12,2,1\n4,2,1,1\n`])
  expect(after.document.sections).toEqual(before.document.sections)
  expect(after.html).not.toContain('[erased]')
  expect((await ask(slug, 'revisions { nodes { summary } }')).revisions.nodes[1].summary).toBe(
    'Entered readings of [erased] in m: 0 new subjects, 1 value added, 0 replaced',
  )
})

test("a key that goes on from an erased one is another subject's, and stays", async () => {
  const slug = newSlug()
  await seed(api.platform, slug, { keys: ['a', 'b'], subjects: ['p-17', 'p-17-b'] })
  for (const subject of ['p-17', 'p-17-b']) {
    await api.operator.query(
      `mutation { enterReadings(dataset: "${slug}", set: "m", subject: "${subject}", readings: [{ lab: { l: 60, a: 5, b: 9 } }]) { changed } }`,
    )
  }
  await eraseSubject(api.operator, slug, 'p-17')
  const { nodes } = (await ask(slug, 'revisions { nodes { summary } }')).revisions
  const named = nodes.flatMap(({ summary }) => /^Entered readings of (\S+)/.exec(summary)?.[1] ?? [])
  expect(named).toEqual(['p-17-b', '[erased]'])
})

test('a subject with many images goes in several revisions, and may leave a score set empty', async () => {
  const slug = newSlug()
  const { aRevision } = IMAGES
  IMAGES.aRevision = 2
  onTestFinished(() => void (IMAGES.aRevision = aRevision))
  await seed(api.platform, slug, { keys: ['a', 'b', 'c', 'd'], subjects: ['x', 'x', 'x', 'y'] })
  await importScores(api.operator, slug, 'probe,reference,score\na,b,0.9\nc,d,0.1', PAIR_COLUMNS)
  await eraseSubject(api.operator, slug, 'x')
  const { revisions, scoreAnalysis } = await ask(
    slug,
    'revisions(first: 2) { nodes { summary } } scoreAnalysis(scores: "m") { overall { eer { value } } }',
  )
  expect(revisions.nodes).toEqual([
    { summary: 'Erased a subject and 1 image' },
    { summary: 'Erased 2 images of a subject' },
  ])
  expect([await keysIn(slug), await storedScores(api.operator, slug), scoreAnalysis.overall.eer.value]).toEqual([
    ['d'],
    [],
    null,
  ])
})

test('a request that began before an erasure is refused, and gives no wrong figure', async () => {
  const slug = await twoSubjects()
  const { dataset } = (await openDataset(api.platform, OPERATOR, slug, 'READ')).snapshot
  await begun(slug, 'x')
  await finishErasures(api.platform)
  await expect(readUnits(api.platform.database.sql, dataset, 'IMAGE')).rejects.toMatchObject({ code: 'CONFLICT' })
})

test('a rater who holds their practice image, gold or task is told so, and goes on', async () => {
  const study = await draftStudy(api, {
    images: 2,
    references: [...references('PRACTICE', 2), ...references('GOLD', 1)],
  })
  await seed(api.platform, study.slug, { keys: ['practice-0', 'gold-0', 'image-0'], subjects: ['x', 'x', 'x'] })
  await study.start()
  const [novice, veteran] = await study.raters(2)
  await veteran.work(() => 3, 2)
  const held = await Promise.all([novice, veteran].map(async (rater) => (await rater.ask(5)).assignments))
  const keys = await Promise.all(held.map((all) => Promise.all(all.map((one) => study.keyOf(one)))))
  expect(keys.flat()).toEqual(expect.arrayContaining(['practice-0', 'image-0']))
  await eraseSubject(api.operator, study.slug, 'x')

  for (const [at, rater] of [novice, veteran].entries()) {
    const gone = keys[at]!.map((key) => key.endsWith('-0'))
    expect((await rater.get(held[at][gone.indexOf(true)].url)).status).toBe(404)
    const { receipts } = await rater.send(held[at].map((one) => answer(one, 3)))
    expect(receipts.map(({ refusal }) => refusal !== null)).toEqual(gone)
  }
  expect([(await novice.work()).stage, (await veteran.work()).stage]).toEqual(['FINISHED', 'FINISHED'])
  expect(await study.read('progress { images finished }')).toEqual({ progress: { images: 1, finished: 1 } })
})

test.each([
  ['the last practice image that they had left', 1],
  ['every practice image', 2],
])('a rater goes on after losing %s', async (_, lost) => {
  const study = await draftStudy(api, { images: 2, references: references('PRACTICE', 2) })
  await seed(api.platform, study.slug, { keys: keysOf(2, 'practice'), subjects: ['practice-0', 'practice-1'] })
  await study.start()
  const [rater] = await study.raters(1)
  const [first, second] = (await rater.ask(2)).assignments
  const subjects = [await study.keyOf(second), await study.keyOf(first)]
  await rater.send([answer(first, 3)])
  for (const subject of subjects.slice(0, lost)) await eraseSubject(api.operator, study.slug, subject)
  expect((await rater.work()).stage).toBe('FINISHED')
  expect(await study.read('progress { images finished }')).toEqual({ progress: { images: 2, finished: 2 } })
})

test('raters who work throughout meet no error, and leave nothing of the subject', async () => {
  const settings = { ratingsPerImage: 4, goldRate: 0.3, repeatRate: 0.2 }
  const study = await draftStudy(api, { images: 24, references: references('GOLD', 6), settings })
  const keys = [...keysOf(12), ...keysOf(5, 'gold')]
  await seed(api.platform, study.slug, { keys, subjects: keys.map(() => 'x') })
  await study.start()
  const { prisma } = api.platform
  const images = await prisma.image.findMany({ where: { dataset: { slug: study.slug }, key: { in: keys } } })
  let erasing: Promise<unknown> | undefined
  await Promise.all(
    (await study.raters(4)).map(async (rater) => {
      for (let turn = await rater.ask(3); turn.stage !== 'FINISHED';) {
        if (turn.answered >= 2) erasing ??= eraseSubject(api.operator, study.slug, 'x')
        turn = await rater.send(
          turn.assignments.slice(0, 1).map((one) => answer(one, 3)),
          3,
        )
      }
    }),
  )
  await erasing
  const where = { imageId: { in: images.map(({ id }) => id) } }
  expect([
    await prisma.rating.count({ where }),
    await prisma.assignment.count({ where }),
    await prisma.task.count({ where }),
  ]).toEqual([0, 0, 0])
  expect(await study.read('progress { images finished leased }')).toEqual({
    progress: { images: 12, finished: 12, leased: 0 },
  })
})

test('it waits for a job at work, goes on though cancelled, and refuses to wait for a long one', async () => {
  const slug = await twoSubjects()
  const endMatch = await runningJob(slug, 'match-veins')
  await expect(eraseSubject(api.operator, slug, 'x')).rejects.toMatchObject({ code: 'CONFLICT' })
  await endMatch()

  const endImport = await runningJob(slug, 'import-labels')
  const { id } = (await api.operator.query(ERASE, { dataset: slug, subject: 'x' })).eraseSubject
  const stage = async () => (await api.operator.query(`{ job(id: "${id}") { stage } }`)).job.stage
  await vi.waitFor(async () => expect(await stage()).toBe('Waiting for other jobs'), 20_000)
  await api.operator.query(`mutation { cancelJob(id: "${id}") { id } }`)
  // What that job stores meanwhile goes too.
  await seed(api.platform, slug, { keys: ['late'], subjects: ['x'] })
  await endImport()
  await followJob(api.operator, id)
  expect(await keysIn(slug)).toEqual(['b'])
})

test('an erasure that was left is finished by the next job before it reads, or by asking again', async () => {
  const slug = await twoSubjects()
  await begun(slug, 'x')
  expect(await importLabels(api.operator, slug, { 'labels.csv': 'id,type\na,1\nb,2' })).toMatchObject({
    keysCreated: 1,
    keysMatched: 1,
  })
  await begun(slug, 'y')
  await api.platform.prisma.erasure.updateMany({ data: { belongings: { images: [], hashes: [] } } })
  await api.platform.prisma.subject.deleteMany({ where: { dataset: { slug } } })
  await eraseSubject(api.operator, slug, 'y')
  expect(await api.platform.prisma.erasure.count()).toBe(0)
})
