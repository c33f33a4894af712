// One synthetic dataset with every kind of data loses two subjects. Each test builds on the ones before it.
import { beforeAll, expect, test } from 'vitest'
import { Adjudicator, adjudicatorOf } from '../../test/adjudication.ts'
import { type TestClient, useApi } from '../../test/api.ts'
import { Study } from '../../test/campaigns.ts'
import { dyingAfter, eraseSubject, Killed, type Marks, sha256, tracesOf } from '../../test/erasure.ts'
import { DESIGN, seedLesions, startExperiment, unzipped } from '../../test/experiments.ts'
import { measureIris } from '../../test/irises.ts'
import { lesionPhoto, lesions } from '../../test/lesions.ts'
import { datasetId, imagesOf, importImages } from '../../test/photos.ts'
import { importPredictions, seedPredictions } from '../../test/predictions.ts'
import { seedReadings } from '../../test/readings.ts'
import { readReport, saveReport } from '../../test/reports.ts'
import { importScores, PAIR_COLUMNS } from '../../test/score-imports.ts'
import { seed } from '../../test/seed.ts'
import { importRatings } from '../../test/tables.ts'
import { REDACTION_NOTICE } from '../reports/redaction-notice.ts'
import { finishErasure } from './finish-erasures.ts'

const api = useApi()
const [FIRST, SECOND] = ['first_gone', 'second_gone']
const RENAMED: Record<string, string> = { p0: FIRST, p13: SECOND }

type Row = Awaited<ReturnType<typeof lesions>>['rows'][number] & { photo: Buffer }
let rows: Row[]
let study: Study
let owner: TestClient
let report: Awaited<ReturnType<typeof saveReport>>
let untouched: typeof report
let splits: string[][][]
const marks: Record<string, Marks> = {}

const rowsOf = (subject: string) => rows.filter((row) => row.subject === subject)
const ask = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const mutate = (call: string) => owner.query(`mutation { ${call.replace('(', `(dataset: "${study.slug}", `)} }`)
const run = (call: string) => owner.runJob(`mutation { ${call.replace('(', `(dataset: "${study.slug}", `)} { id } }`)
const csv = (header: string, lines: unknown[][]) => [header, ...lines].join('\n')

/** All that files bring. Every value follows from its own row, so leaving a subject out changes nobody else's. */
async function importAll(slug: string, some: Row[]) {
  const { platform, operator } = api
  const keys = some.map(({ key }) => key)
  const people = some.filter(({ number }) => number % 2 === 0)
  await seed(platform, slug, {
    keys,
    subjects: some.map(({ subject }) => subject),
    labels: { type: some.map(({ type }) => type), other: some.map(() => 6) },
    attributes: { diagnosis: some.map(({ diagnosis }) => diagnosis), person: some.map(({ subject }) => subject) },
  })
  await seed(
    platform,
    slug,
    { keys, labels: { other: some.map((row) => row.type + (row.number % 2)) } },
    { replace: true },
  )
  await seed(platform, slug, {
    unit: 'SUBJECT',
    keys: people.map(({ subject }) => subject),
    labels: { self: people.map(({ type }) => type) },
    attributes: { age: people.map(({ number }) => String(20 + number)) },
  })
  const ratings = some.flatMap(({ key, type, number }) =>
    [1, 2, 3].map((r) => [key, `r${r}`, type + Number(number % (r + 1) === 0)]),
  )
  await importRatings(operator, slug, { 'ratings.csv': csv('id,rater,type', ratings) })
  await seedPredictions(operator, slug, 'm', {
    keys,
    score: some.map(({ number }) => ((number * 7) % 10) / 10),
    truth: some.map(({ diagnosis }) => Number(diagnosis === 'BCC')),
  })
  const colour = ({ number }: Row) => ({ l: 30 + number / 2, a: 10, b: 15 })
  await seedReadings(
    platform,
    slug,
    { name: 'meter', origin: 'COLORIMETER' },
    people.map((row) => ({ subject: row.subject, ...colour(row) })),
  )
  await seedReadings(
    platform,
    slug,
    { name: 'camera', origin: 'IMAGE' },
    some.map((row) => ({ image: row.key, ...colour(row) })),
  )

  const score = (a: Row, b: Row, shift: number) =>
    ((a.number * 31 + b.number * 17) % 20) + (a.subject === b.subject ? 15 : shift)
  const pairs = (shift: number) =>
    some.flatMap((a) =>
      some.filter((b) => a.number < b.number && b.number < a.number + 6).map((b) => [a.key, b.key, score(a, b, shift)]),
    )
  const pairFile = (lines: unknown[][]) => csv('probe,reference,score', lines)
  await importScores(operator, slug, pairFile(pairs(0)), PAIR_COLUMNS)
  // Its references are subjects, and no images.
  const claims = some.flatMap((a) => people.map((b) => [b.subject, a.subject, a.key, score(a, b, 0)].join(' ')))
  await importScores(operator, slug, { 'scores.txt': claims.join('\n') }, { format: 'BOB', name: 'enrolled' })
  await importScores(operator, slug, pairFile([...pairs(1), ...pairs(2)]), { ...PAIR_COLUMNS, replace: true })
}

/** Every table that can be exported, and a figure of each kind. */
async function contentOf(slug: string) {
  const tables = [
    'labels?raters=p',
    'labels?per=subject',
    'ratings?panel=p',
    'predictions?name=m',
    'scores?name=m',
    'scores?name=enrolled',
  ]
  const exported = []
  for (const table of tables)
    exported.push(await (await api.operator.fetch(`/datasets/${slug}/exports/${table}`)).text())
  const E = '{ value low high }'
  const readings = 'readings(first: 100) { totalCount nodes { lab { l } } }'
  const figures = await ask(
    slug,
    `imageCount subjectCount
    agreement(a: "type", b: "other") { kappa ${E} }
    audit(predictions: "m", by: [{ source: "self" }]) { disparity(metric: AUC) { gap ${E} } }
    reliability(panel: "p") { alpha ${E} }
    meter: readingSet(name: "meter") { ${readings} } camera: readingSet(name: "camera") { ${readings} }
    scoreSets { name }
    scoreAnalysis(scores: "m", by: [{ source: "self" }]) { at { disparity(rate: FNMR) { gap ${E} } } }`,
  )
  const sets = await api.platform.prisma.scoreSet.findMany({
    where: { dataset: { slug } },
    select: { name: true, mated: true, nonMated: true, samples: true, repeated: true, hash: true },
    orderBy: { revision: 'asc' },
  })
  return { exported, figures, sets }
}

/** The keys in every list of every run, as the manifest gives them. */
async function splitsOf(slug: string, name: string): Promise<string[][]> {
  const files = await unzipped(await api.operator.fetch(`/datasets/${slug}/exports/experiment?name=${name}`))
  const { images, runs } = JSON.parse(String(files['manifest.json']))
  return runs.flatMap((run) => [run.train, run.validation, run.test].map((list) => list.map((at) => images[at].key)))
}
const splitsOfBoth = async () => [await splitsOf(study.slug, 'own'), await splitsOf('pool', 'pooled')]

/** What people and jobs add: photos, a campaign, decisions, measurements, links, experiments and reports. */
async function workOn(slug: string) {
  const { prisma } = api.platform
  const [[a, b], [c, d]] = [rowsOf(FIRST), rowsOf(SECOND)] as [[Row, Row], [Row, Row]]
  const earlier = await lesionPhoto(1, true, 1000)
  await importImages(api.operator, slug, { [`${a.key}.png`]: earlier })
  await importImages(
    api.operator,
    slug,
    Object.fromEntries(rows.map((row) => [`${row.key}.png`, row.photo])),
    'replace: true',
  )
  for (const { key, thumbnail } of await imagesOf(owner, slug)) if (key.includes('gone')) await owner.fetch(thumbnail)

  study.curator = owner
  await study.create({
    where: { keys: [a.key, c.key, 'i4', 'i5'], subjects: [FIRST, SECOND, 'p2'] },
    references: [b, d].map(({ key }) => ({ image: key, use: 'GOLD', answers: ['3'] })),
    settings: { ratingsPerImage: 2, goldRate: 0.5 },
  })
  await study.start()
  const [one, two] = await study.raters(2)
  await one.work()
  const { assignments } = await two.ask(5)
  await two.send(
    assignments.map(({ id }) => ({ assignment: id, answers: [{ category: '4' }], comment: 'Blurred' })),
    0,
  )
  await adjudicatorOf(study).act(a.key, 'REFERRED')
  const imported = new Adjudicator(owner, slug, 'p')
  for (const { key } of [a, c]) await imported.decide(key, '2')
  const idsOf = async (keys: string[]) =>
    (await prisma.image.findMany({ where: { dataset: { slug }, key: { in: keys } } })).map(({ id }) => id)
  const panel = await prisma.panel.findFirstOrThrow({ where: { dataset: { slug }, name: 'p' } })
  for (const imageIds of [await idsOf([b.key, 'i6']), await idsOf([d.key])]) {
    const data = { panelId: panel.id, imageIds, lastDecisions: imageIds.map(() => 0), reason: 'Audit', author: 'A' }
    await prisma.reviewRequest.create({ data })
  }

  await run('measureSkin(mask: CLOSE_UP)')
  await mutate(`drawSkinRegion(image: "${a.key}", region: [{x: 0, y: 0}, {x: 30, y: 0}, {x: 30, y: 30}]) { drawn }`)
  await measureIris(owner, slug)
  const id = await datasetId(api, slug)
  const [values, template] = [new Uint8Array(4), new Uint8Array(4)]
  await prisma.veinTemplate.createMany({
    data: rows.map(({ photo }) => ({ datasetId: id, matcher: 'm', version: 1, hash: sha256(photo), template })),
  })
  await prisma.veinCheckpoint.create({ data: { datasetId: id, fingerprint: 'f', part: 'p', values } })
  await mutate(`createSelfReportLinks(subjects: ["${FIRST}", "${SECOND}", "p2"]) { url }`)
  await mutate(
    `enterReadings(set: "typed", subject: "${FIRST}", readings: [{ lab: { l: 60, a: 5, b: 9 } }]) { changed }`,
  )
  await importPredictions(
    owner,
    slug,
    { [`${FIRST}.csv`]: `id,score,truth\n${a.key},0.5,1\ni4,0.2,0` },
    { name: 'own' },
  )
  await expect(
    importPredictions(owner, slug, { 'p.csv': `id,score,truth\n${c.key},1,1\n${c.key},0,1` }, { name: 'bad' }),
  ).rejects.toThrow()

  const where = { subjects: [...new Set(rows.map(({ subject }) => subject))] }
  await startExperiment(owner, slug, 'own', { design: { ...DESIGN, seeds: 3, where }, elsewhere: true })
  await seedLesions(api, 'pool', { each: 4, photos: false, first: 500 })
  const others = [{ dataset: slug, source: 'type', target: 'diagnosis', positive: ['BCC'], where }]
  await startExperiment(api.operator, 'pool', 'pooled', { design: { ...DESIGN, seeds: 3, others }, elsewhere: true })

  const resampling = { resamples: 100 }
  const few = { subjects: [FIRST, SECOND, 'p2'] }
  const sections = [
    { agreement: { a: 'type', b: 'other', resampling } },
    { agreement: { a: 'type', b: 'other', where: few, by: [{ attribute: 'person' }], resampling } },
    { reliability: { panel: 'p', resampling } },
    { scoreAnalysis: { scores: 'enrolled', resampling } },
  ]
  report = await saveReport(owner, slug, sections, `With ${FIRST}`)
  untouched = await saveReport(owner, slug, [
    { agreement: { a: 'type', b: 'other', where: { subjects: ['p2', 'p3'] }, resampling } },
  ])

  for (const subject of [FIRST, SECOND]) {
    const own = rowsOf(subject)
    marks[subject] = {
      texts: [
        subject,
        ...own.flatMap(({ key, photo }) => [key, sha256(photo)]),
        ...(subject === FIRST ? [sha256(earlier)] : []),
      ],
      imageIds: await idsOf(own.map(({ key }) => key)),
      subjectId: (await prisma.subject.findFirstOrThrow({ where: { key: subject } })).id,
    }
  }
}

beforeAll(async () => {
  const made = await lesions(24)
  rows = made.rows.map((row) => {
    const subject = RENAMED[row.subject]
    return { ...row, photo: made.files[`${row.key}.png`]!, ...(subject && { subject, key: `gone_${row.key}_x` }) }
  })
  study = new Study(api)
  await importAll(study.slug, rows)
  owner = await api.user({ [study.slug]: 'OWNER' })
  await workOn(study.slug)
  splits = await splitsOfBoth()
  // So that the caches hold it all.
  await contentOf(study.slug)
}, 300_000)

test('the search finds the subject wherever data can be', async () => {
  expect(await tracesOf(api.platform, marks[FIRST]!)).toEqual([
    ...['Assignment', 'Campaign', 'Decision', 'Experiment', 'ExperimentImage', 'Image', 'ImageFile', 'ImageLabel'],
    ...['ImageSubject', 'ImageValue', 'IrisMeasurement', 'Job', 'Prediction', 'PredictionSet', 'Rating', 'Reading'],
    ...['Report', 'ReviewRequest', 'Revision', 'ScoreSetSample', 'SelfReportLink', 'SkinMeasurement', 'Subject'],
    ...['SubjectLabel', 'SubjectValue', 'Task', 'UploadFile', 'VeinTemplate'],
    ...['blobs of photos', 'blobs of reports', 'blobs of uploads'],
  ])
})

test('the preview counts what would go, and removes nothing', async () => {
  const preview = () => ask(study.slug, `erasurePreview(subject: "${FIRST}") { counts { kind count } sharedPhotos }`)
  const { counts, sharedPhotos } = (await preview()).erasurePreview
  const { imageIds } = marks[FIRST]!
  const where = { imageId: { in: imageIds } }
  expect(Object.fromEntries(counts.map(({ kind, count }) => [kind, count]))).toEqual({
    ...{ images: 2, photos: 3, attributes: 5, labels: 7, decisions: 2, tasks: 2, predictions: 3, selfReportLinks: 1 },
    ...{ measurements: 6, scoreSets: 3, reports: 1 },
    ratings: await api.platform.prisma.rating.count({ where }),
    readings: 2 + (await api.platform.prisma.reading.count({ where })),
    experimentImages: await api.platform.prisma.experimentImage.count({ where }),
  })
  expect(sharedPhotos).toBe(0)
  expect((await preview()).erasurePreview.counts).toEqual(counts)
})

test('an erasure leaves no key, id or hash in any table or blob', async () => {
  await eraseSubject(owner, study.slug, FIRST)
  expect(await tracesOf(api.platform, marks[FIRST]!)).toEqual([])
  expect(await api.platform.prisma.veinCheckpoint.count()).toBe(0)
  const { auditLog, revisions } = await ask(
    study.slug,
    'auditLog(category: DELETION) { nodes { action actor } } revisions(first: 1) { nodes { summary } }',
  )
  expect(auditLog.nodes).toEqual([{ action: 'subject.erase', actor: 'OWNER' }])
  expect(revisions.nodes).toEqual([{ summary: 'Erased a subject and 2 images' }])
  await expect(eraseSubject(owner, study.slug, FIRST)).rejects.toMatchObject({ code: 'NOT_FOUND' })
})

test('so does one that is killed over and over, while the dataset stays readable', async () => {
  const { prisma } = api.platform
  const id = await datasetId(api, study.slug)
  const erasure = { datasetId: id, subjectId: marks[SECOND]!.subjectId }
  await prisma.erasure.create({ data: { ...erasure, subjectKey: SECOND, holdsUp: [id], author: 'OWNER' } })
  let kills = 0
  for (; await prisma.erasure.count(); kills++) {
    await finishErasure(dyingAfter(api.platform, 6 * kills), erasure).catch((error) =>
      expect(error).toBeInstanceOf(Killed),
    )
    const { scoreSets, images, imageCount } = await ask(
      study.slug,
      'imageCount images(first: 0) { totalCount } scoreSets { name }',
    )
    expect([scoreSets, images.totalCount]).toEqual([[{ name: 'm' }, { name: 'enrolled' }], imageCount])
  }
  expect(kills).toBeGreaterThan(20)
  expect(await tracesOf(api.platform, marks[SECOND]!)).toEqual([])
}, 300_000)

test('what is left equals a dataset that never had them', async () => {
  await importAll(
    'never',
    rows.filter(({ subject }) => subject !== FIRST && subject !== SECOND),
  )
  expect(await contentOf(study.slug)).toEqual(await contentOf('never'))
  const images = await imagesOf(owner, study.slug)
  expect((await owner.request(images[0].url)).status).toBe(200)
  const where = { dataset: { slug: study.slug } }
  const { skinMeasurement, irisMeasurement, veinTemplate, selfReportLink } = api.platform.prisma
  const counts = [skinMeasurement.count({ where }), irisMeasurement.count({ where }), veinTemplate.count({ where })]
  expect(await Promise.all([...counts, selfReportLink.count({ where })])).toEqual([68, 68, 68, 1])
}, 120_000)

test('a report keeps its figures and the other rows, and says in every format that it is redacted', async () => {
  const after = await readReport(owner, report.path)
  const theirs = (line: string) => line.includes('gone')
  expect(after.inputs).toEqual(
    report.inputs.map((table) =>
      table
        .split('\n')
        .filter((line) => !theirs(line))
        .join('\n'),
    ),
  )
  expect(after.document.sections[0].figures).toEqual(report.document.sections[0].figures)
  expect(after.document.title).toBe('With [erased]')
  const { report: listed } = await ask(
    study.slug,
    `report(id: "${report.document.id}") { redactionNotice inputs { rowCount erasedRows sha256 } }`,
  )
  expect(listed.redactionNotice).toBe(REDACTION_NOTICE)
  expect(listed.inputs).toEqual(
    after.inputs.map((table, at) => ({
      rowCount: table.split('\n').length - 2,
      erasedRows: report.inputs[at]!.split('\n').filter(theirs).length,
      sha256: sha256(table),
    })),
  )
  const charts = (markdown: string) => [...markdown.matchAll(/base64,(\S*)/g)].map(([, svg]) => atob(svg!)).join()
  expect(charts(report.markdown)).toContain(FIRST)
  expect(charts(after.markdown)).not.toContain('gone')
  for (const text of [after.html, after.markdown, after.json]) {
    expect(text.split(REDACTION_NOTICE)).toHaveLength(2)
    expect(text).not.toMatch(/(first|second)\\?_gone/)
    for (const table of report.inputs) expect(text).not.toContain(sha256(table))
    for (const table of after.inputs) expect(text).toContain(sha256(table))
  }
  expect(after.html).toContain(': 68 rows, for section 1.')
  expect(await readReport(owner, untouched.path)).toEqual(untouched)
})

test('the campaign, the queue and the experiments go on without them', async () => {
  expect((await (await study.rater()).work()).stage).toBe('FINISHED')
  expect(await study.read('progress { images finished leased referrals } references { use }')).toEqual({
    progress: { images: 2, finished: 2, leased: 0, referrals: 0 },
    references: [],
  })
  expect(await new Adjudicator(owner, study.slug, 'p').queue('[REVIEW_REQUESTED]')).toEqual(['i6 REVIEW_REQUESTED'])

  expect(splits.map((lists) => lists.flat().some((key) => key.includes('gone')))).toEqual([true, true])
  const others = (keys: string[]) => keys.filter((key) => !key.includes('gone'))
  expect(await splitsOfBoth()).toEqual(splits.map((lists) => lists.map(others)))
})
