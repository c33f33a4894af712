import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { useApi } from '../../test/api.ts'
import { seed } from '../../test/seed.ts'
import { importFiles, importRatings, newSlug } from '../../test/tables.ts'
import { zipOf } from '../../test/photos.ts'
import { annotation, choice, cvatXml, mturkCsv, tag, task } from '../../test/tool-exports.ts'

const api = useApi()

const exported = async (slug, query = '') =>
  (await api.operator.fetch(`/datasets/${slug}/exports/ratings?panel=p${query}`)).text()
/** The first `columns` of each rating: key, rater, rating, repeat, standing, reason, milliseconds and time. */
const stored = async (slug, columns = 3) =>
  (await exported(slug))
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').slice(0, columns).join(' '))

async function load(tool, files, { dataset = newSlug(), ...args } = {} as Record<string, unknown>) {
  const all = { dataset, tool, panel: 'p', scale: 'fitzpatrick', method: 'IMAGE_CROWD', ...args }
  return { ...(await importFiles(api.operator, 'importToolRatings', files, all)), slug: dataset }
}
const refusal = (tool, files, args?) =>
  load(tool, files, args).then(
    () => expect.unreachable('The import was not refused.'),
    (error) => error,
  )
const tasks = (...list) => ({ 'e.json': JSON.stringify(list) })
const leftOut = ({ panel }) => Object.fromEntries(panel.leftOut.map(({ reason, count }) => [reason, count]))
const places = ({ details }) => details.faults.map(({ row, task, column, value }) => [task ?? row, column, value])

describe('Label Studio', () => {
  test('a task may hold brush masks of millions of numbers', async () => {
    const mask = { from_name: 'lesion', type: 'brushlabels', value: { format: 'rle', rle: Array(2_400_000).fill(0) } }
    const file = tasks(task(1, 'a.jpg', [annotation(1, [], { result: [mask, choice('II')] })]))
    expect(await stored((await load('LABEL_STUDIO', file)).slug)).toEqual(['a 1 2'])
  })

  test('skips are abstentions, and what is not a rating is left out and counted', async () => {
    const file = tasks(
      task(
        1,
        '/data/upload/1/9b2b31a0-a.jpg',
        [
          annotation(1, 'Type I', { lead_time: 1.234, created_at: '2024-03-14T09:30:00.207445Z' }),
          annotation(2, 'Type V', { was_cancelled: true }),
          annotation(3, 'II', { was_cancelled: true }),
          annotation(3, 'III', { lead_time: 9e6 }),
          annotation(4, 'VI', { last_action: 'rejected' }),
          annotation(5, [], { result: [{ from_name: 'note', type: 'textarea', value: { text: ['3'] } }] }),
        ],
        { predictions: [7, { result: [choice('VI')] }], drafts: [{ result: [choice('VI')] }] },
      ),
      task(2, 'b.jpg', []),
    )
    const summary = await load('LABEL_STUDIO', file)
    expect(summary).toMatchObject({ rows: 2, keysCreated: 1, panel: { ratings: 2, abstentions: 2, skips: 1 } })
    expect(leftOut(summary)).toEqual({ REJECTED: 1, UNRATED: 1, PREDICTION: 2, DRAFT: 1, SKIP_ANSWERED: 1 })
    expect(summary.warnings.join()).toMatch(/Times that could not be read: 1.*without an answer: 1/)
    expect(await stored(summary.slug, 8)).toEqual([
      'a 1 1 0 counted  1234 2024-03-14T09:30:00.207Z',
      'a 2 -1 0 counted Skipped  ',
      'a 3 3 0 counted   ',
      'a 5 -1 0 counted No answer  ',
    ])
    expect(await load('LABEL_STUDIO', file, { dataset: summary.slug })).toMatchObject({ changed: false })
  })

  test('a rater is a number, an object or null, and a task that is repeated counts once', async () => {
    const by = (user, id) => annotation(user, String(id), { id })
    const first = task(1, 'a.jpg', [by(7, 1), by({ id: 8 }, 2), by(null, 3), by(undefined, 4)])
    const second = task(2, 'b.jpg', [by({ id: 7, email: 'ann@example.org' }, 5)])
    const { slug, warnings } = await load('LABEL_STUDIO', tasks(first, second, first))
    expect(await stored(slug)).toEqual([
      'a 8 2',
      'a ann@example.org 1',
      'a unnamed 3',
      'a unnamed 2 4',
      'b ann@example.org 5',
    ])
    expect(warnings.join()).toContain('Ratings without a rater')
  })

  test('older files have completions, and may be one task or a line for each', async () => {
    const old = (key, more) =>
      `{"id":0,"data":{"key":${key}},"completions":[${JSON.stringify({ result: [choice('2')], ...more })}]}`
    const files = {
      'a.json': old('-1000600354148496558', { created_at: 1600000000 }),
      b: `${old(1, { skipped: true })}\n${old(2, {})}`,
    }
    const raters = [
      { file: 'a.json', name: 'ann' },
      { file: 'b', name: 'bo' },
    ]
    expect(await stored((await load('LABEL_STUDIO', files, { raters })).slug, 8)).toEqual([
      '-1000600354148496558 ann 2 0 counted   2020-09-13T12:26:40.000Z',
      '1 bo -1 0 counted Skipped  ',
      '2 bo 2 0 counted   ',
    ])
  })

  // The flat forms list a task's newest annotation first.
  const values = (n) => ({ stars: { rating: n }, n: { number: n }, tree: { taxonomy: [['light', `Type ${n}`]] } })
  const own = (n) => ({ created_at: `2024-03-14T09:30:0${n}Z`, lead_time: n + 0.125 })
  const full = (n) => ({
    ...{ id: n, completed_by: 1, ...own(n) },
    result: [choice(`Type ${n}`), ...Object.entries(values(n)).map(([from_name, value]) => ({ from_name, value }))],
  })
  const flat = (n) => ({
    ...{ id: 1, image: 'a.jpg', annotator: 1, annotation_id: n, tone: `Type ${n}`, ...own(n) },
    ...Object.fromEntries(Object.entries(values(n)).map(([name, value]) => [name, [value]])),
  })
  const cell = (value) => `"${(typeof value === 'string' ? value : JSON.stringify(value)).replaceAll('"', '""')}"`
  const csv = [Object.keys(flat(1)), Object.values(flat(2)), Object.values(flat(1))].map((row) => row.map(cell).join())
  test.each([
    ['JSON', tasks(task(1, 'a.jpg', [full(1), full(2)]), task(2, 'b.jpg', []))],
    ['JSON-MIN', tasks(flat(2), flat(1), { id: 2, image: 'b.jpg', annotator: null, annotation_id: null })],
    ['CSV', { 'e.csv': [...csv, '2,b.jpg,,,,,,,,'].join('\n') }],
  ])('%s gives the same ratings from every kind of control, and asks which is meant', async (_, file) => {
    const error = await refusal('LABEL_STUDIO', file)
    expect(error.message).toMatch(/\(--value\): "tone" \(as in "Type \d"\), "stars" .*, "n" .*, "tree" [^,]*$/)
    const { slug: dataset, ...summary } = await load('LABEL_STUDIO', file, { value: 'Tone' })
    expect(leftOut(summary)).toEqual({ UNRATED: 1 })
    expect(await stored(dataset, 7)).toEqual(['a 1 1 0 counted  1125', 'a 1 2 1 repeat  2125'])
    for (const value of ['stars', 'n', 'tree'])
      expect(await load('LABEL_STUDIO', file, { dataset, value })).toMatchObject({ valuesUnchanged: 2, changed: false })
  })

  test("addresses meet the dataset's keys", async () => {
    const rated = (...images) => tasks(...images.map((image, id) => task(id, image, [annotation(1, '3')])))
    const dataset = newSlug()
    const keys = ['my photo (1)', 'é', '0a1b2c3d-kept', 'c d', 'e%20f', 'plain', 's01/1', 's02/1', 'x y', 'x (y)']
    await seed(api.platform, dataset, { keys })
    const upload = (name) => `/data/upload/1/0a1b2c3d-${name}.jpg`
    const urls = ['c+d.jpg?sig=1', 'e%20f.png', 'plain'].map((name) => `https://example.org/p/${name}`)
    const file = rated(upload('my_photo_1'), upload('e'), upload('kept'), ...urls)
    expect(await load('LABEL_STUDIO', file, { dataset })).toMatchObject({ keysMatched: 6, keysCreated: 0 })

    const folders = rated('s3://bucket/study/s01/1.png', '/data/local-files/?d=study/s02/1.png')
    expect((await refusal('LABEL_STUDIO', folders, { dataset })).details.faults[0].message).toMatch(
      /^Task 0 has "study\/s01\/1".*--keep-folders/,
    )
    expect(await load('LABEL_STUDIO', folders, { dataset, keepFolders: true })).toMatchObject({ keysMatched: 2 })
    expect((await refusal('LABEL_STUDIO', rated(upload('x_y')), { dataset })).details.faults[0].message).toContain(
      '"x (y)", "x y"',
    )
    const twice = await load('LABEL_STUDIO', rated(upload('1'), '/data/upload/1/ffffffff-1.jpg'))
    expect(twice.warnings[0]).toContain('several addresses in one file: 1, such as "1"')
  })

  test('faults name their task and field, all at once, and nothing is stored', async () => {
    const dataset = newSlug()
    const file = tasks(
      task(11, 'a.jpg', [annotation(1, 'II'), annotation(2, '7'), annotation(3, ['II', 'III'])]),
      task(12, '', [annotation(1, '1')]),
      task(13, 'c\ud800.jpg', [annotation(1, '1')]),
      task(14, 'd.jpg', [annotation('a\0', '1')]),
      task(15, 'e.jpg', [annotation([1], '1', { result: 'x' })]),
      'text',
    )
    expect(places(await refusal('LABEL_STUDIO', file, { dataset }))).toEqual([
      ['11', 'tone', '7'],
      ['11', 'tone', 'II, III'],
      ['12', 'image', ''],
      ['13', 'image', 'c\uFFFD.jpg'],
      ['14', 'completed_by', 'a\uFFFD'],
      ['15', 'annotations[0].completed_by', null],
      ['15', 'annotations[0].result', null],
      ['no. 6', null, null],
    ])
    expect(await api.platform.prisma.dataset.count({ where: { slug: dataset } })).toBe(0)
  })

  test('files that clash, or that answer different questions, are refused', async () => {
    const file = (result) => JSON.stringify([task(1, 'a.jpg', [{ id: 1, completed_by: 1, result: [result] }])])
    const clash = await refusal('LABEL_STUDIO', { 'a.json': file(choice('1')), 'b.json': file(choice('2')) })
    expect(clash.details.faults).toMatchObject([
      { file: 'b.json', message: expect.stringMatching(/^Task 1 of a.json .*--raters/) },
    ])
    const files = { 'a.json': file(choice('1')), 'b.json': file(choice('2', 'skin')).replace('a.jpg', 'b.jpg') }
    expect((await refusal('LABEL_STUDIO', files, { value: 'tone' })).details.faults).toMatchObject([
      { file: 'b.json', message: expect.stringContaining('Nothing here answers "tone"') },
    ])
  })
})

describe('CVAT', () => {
  test("each file is a rater, and a tag's label is the rating", async () => {
    const box = '<box label="I" xtl="0"><attribute name="x">6</attribute></box>'
    const summary = await load('CVAT', {
      'ann.xml': cvatXml({ 'a &amp; b.jpg': box + tag('Type III') + tag('blurry'), 'c.jpg': box }),
      'bo/annotations.xml': cvatXml({ 'c.jpg': '<tag label="II"/>', 'd.jpg': tag('V', {}, 'auto') }),
      'cy.zip': await zipOf({ 'annotations.xml': cvatXml({ 'c.jpg': tag('NA') }), 'images/c.jpg': 'x' }),
    })
    expect(await stored(summary.slug)).toEqual(['a & b ann 3', 'c bo 2', 'c cy -1'])
    expect(leftOut(summary)).toEqual({ UNRATED: 2, PREDICTION: 1 })
    expect(summary.warnings).toEqual(['Answers beside a category that were passed over: 1, such as "blurry".'])
  })

  test("a tag's attribute is the rating, and one of several must be named", async () => {
    const file = (more) => ({
      'ann.xml': cvatXml({ a: tag('skin', { type: 'IV', ...more }), b: tag('skin', { type: '__undefined__' }) }),
    })
    expect(await stored((await load('CVAT', file({}))).slug)).toEqual(['a ann 4'])
    expect((await refusal('CVAT', file({ sure: '1' }))).message).toMatch(/"skin.type" .*, "skin.sure"/)
    expect(await stored((await load('CVAT', file({ sure: '1' }), { value: 'sure' })).slug)).toEqual(['a ann 1'])
  })

  test('faults name their line', async () => {
    const file = { 'ann.xml': cvatXml({ a: tag('I') + tag('II'), b: tag('&six;'), '': tag('I') }) }
    expect(places(await refusal('CVAT', file))).toEqual([
      [4, 'label', 'I, II'],
      [5, 'label', '&six;'],
      [6, 'name', ''],
    ])
  })
})

describe('MTurk', () => {
  test('rejected work is left out, and so is work that is marked for rejection', async () => {
    const url = 'https://example.org/a.jpg'
    const rows = [
      ['W1', 'Approved', url, 'II'],
      ['W2', 'Rejected', url, 'nonsense'],
      ['W3', 'Submitted', url, 'VI', '', 'Too fast'],
      ['W4', 'Submitted', url, 'III', 'x', ''],
      ['W5', 'Approved', url, '{}'],
    ]
    const batch = mturkCsv(['tone.label'], rows)
      .replace('"12","W4"', '"1.301","W4"')
      .replace('"12","W5"', '"1.200e+01","W5"')
    const summary = await load('MTURK', { 'early.csv': mturkCsv(['tone.label'], rows.slice(0, 1)), 'late.csv': batch })
    expect(leftOut(summary)).toEqual({ REJECTED: 2 })
    expect(summary.warnings.join()).toContain('neither approved nor rejected yet: 1')
    expect(await stored(summary.slug, 8)).toEqual([
      'a W1 2 0 counted  12000 2018-07-24T16:51:16.000Z',
      'a W4 3 0 counted  1301000 2018-07-24T16:51:16.000Z',
      'a W5 -1 0 counted No answer 12000 2018-07-24T16:51:16.000Z',
    ])
  })

  test.each([
    [['tone.I', 'tone.II'], ['false', 'true'], 'tone'],
    [['I.on', 'II.on'], ['FALSE', 'TRUE'], '*'],
    [['taskAnswers'], ['[{"tone":{"I":false,"II":true}}]'], 'Answer.tone'],
    [['taskAnswers'], ['[{"tone":{"label":"Type II"}}]'], 'tone.label'],
    [['tone'], ['glare|2'], 'tone'],
  ])('the answers %j as %j are read', async (columns, cells, value) => {
    const file = { 'b.csv': mturkCsv([...columns, 'note'], [['W', 'Approved', 'a.jpg', ...cells, 'x'.repeat(40_000)]]) }
    expect((await refusal('MTURK', file)).message).toMatch(/^[^,]*, "Answer.note" [^,]*$/)
    expect(await stored((await load('MTURK', file, { value })).slug)).toEqual(['a W 2'])
  })

  test('faults name their row', async () => {
    const rows = [
      ['W', 'Approved', 'a.jpg', '7'],
      ['W', 'Paid', 'b.jpg', '1'],
      ['', 'Approved', 'c.jpg', '1'],
      ['W', 'Approved', '1'],
    ]
    expect(places(await refusal('MTURK', { 'b.csv': mturkCsv(['tone'], rows) }))).toEqual([
      [2, 'Answer.tone', '7'],
      [3, 'AssignmentStatus', 'Paid'],
      [4, 'WorkerId', ''],
      [5, null, expect.stringContaining('Approved,1')],
    ])
  })
})

const xml = cvatXml({ a: tag('I'), b: tag('II') })
const json = JSON.stringify([task(1, 'a.jpg', [annotation(1, 'I')]), task(2, 'b.jpg', [annotation(1, 'I')])])
test.each([
  ['is not valid JSON, at or after task no. 2: it is cut short', 'LABEL_STUDIO', () => json.slice(0, -9)],
  ['is not valid JSON, at or after task no. 1', 'LABEL_STUDIO', () => json.replace('false', 'False')],
  ['is nested over 64 deep', 'LABEL_STUDIO', () => '['.repeat(100_000)],
  ['over 16,000,000 characters in one task', 'LABEL_STUDIO', () => `[{"a":"${'x'.repeat(16_100_000)}"}]`],
  ['There are no ratings in "f"', 'LABEL_STUDIO', () => '[]'],
  ['has no column "annotator"', 'LABEL_STUDIO', () => 'a,b\n1,2'],
  ['entities are not expanded', 'CVAT', () => xml.replace('<annotations>', '<!DOCTYPE a [<!ENTITY b "I">]>$&')],
  ['line 5: The file is cut short', 'CVAT', () => xml.slice(0, -30)],
  ['line 4: The XML is damaged: a <tag> above is not closed', 'CVAT', () => xml.replace('</tag>', '')],
  ['line 5: The XML is damaged: a <image> above is not closed', 'CVAT', () => xml.replace('</image>', '')],
  ['is nested over 64 deep', 'CVAT', () => `<annotations>${'<a>'.repeat(100)}`],
  ['format for video', 'CVAT', () => '<annotations><track id="0"/></annotations>'],
  ['is not XML', 'CVAT', () => json],
  ['holds no annotations.xml', 'CVAT', () => zipOf({ 'a.json': json })],
  ['besides 1 that were rejected', 'MTURK', () => mturkCsv(['tone'], [['W', 'Rejected', 'a.jpg', '1']])],
])('a file is refused with "%s"', async (message, tool, content) => {
  expect((await refusal(tool, { f: await content() })).message).toContain(message)
})

test.skipIf(!hasPublicData)("the tools' own test files are read", async () => {
  const file = (path) => ({ f: readFileSync(publicData('tool-exports', path)) })
  const history = await load('LABEL_STUDIO', file('label-studio/csv_csv_test_history.json'), {
    scale: 'Negative,Positive',
  })
  expect(history.panel).toMatchObject({ ratings: 1, raters: 1 })
  const [batch, scale] = [file('mturk/empty_rows.csv'), 'A,B,C,D,E']
  expect((await refusal('MTURK', batch, { scale })).message).toContain('"Input.input" (as in "-"), "HITId"')
  expect(await load('MTURK', batch, { scale, key: 'HITId' })).toMatchObject({
    keysCreated: 9,
    panel: { ratings: 24, abstentions: 3 },
  })
  expect((await refusal('CVAT', file('cvat/project.xml'))).message).toContain('No image has a tag')
})

test('only a curator imports', async () => {
  const dataset = newSlug()
  await seed(api.platform, dataset, { keys: ['a'] })
  const client = await api.user({ [dataset]: 'ANALYST' })
  const args = { dataset, tool: 'CVAT', panel: 'p', scale: 'fitzpatrick' }
  await expect(importFiles(client, 'importToolRatings', { 'a.xml': xml }, args)).rejects.toMatchObject({
    code: 'FORBIDDEN',
  })
})

describe('exports for other tools', () => {
  test('they hold the ratings that count, and crowd-kit gets no abstentions', async () => {
    const slug = newSlug()
    const rows = 'id,rater,type\na b,=x,III\na b,=x,4\na b,y,\na b,out,1\nc,out,2'
    await importRatings(api.operator, slug, { 'r.csv': rows })
    const { id } = await api.platform.prisma.rater.findFirstOrThrow({ where: { name: 'out' } })
    await api.operator.query(`mutation { updateRater(dataset: "${slug}", rater: "${id}", excluded: true) { name } }`)
    expect(await exported(slug, '&format=crowd-kit')).toBe("task,worker,label\na b,'=x,3\n")
    expect(
      JSON.parse(await exported(slug, '&format=label-studio&imageUrl=https://example.org/{key}.jpg')),
    ).toMatchObject([
      {
        data: { image: 'https://example.org/a%20b.jpg', key: 'a b' },
        annotations: [
          { completed_by: { email: '=x' }, result: [choice('3', 'rating')], was_cancelled: false, ground_truth: false },
          { completed_by: { email: 'y' }, result: [], was_cancelled: true },
        ],
      },
    ])
    expect(await exported(slug, '&format=label-studio&anonymous=true')).not.toContain('=x')
    await expect(exported(slug, '&format=crowd-kit&all=true')).rejects.toThrow('cannot tell which ratings count')
    const annotator = await api.user({ [slug]: 'ANNOTATOR' })
    expect((await annotator.request(`/datasets/${slug}/exports/ratings?panel=p&format=label-studio`)).status).toBe(403)
  })

  test.each(['crowd-kit', 'label-studio'])('a panel of counts is refused as %s', async (format) => {
    const slug = newSlug()
    await importRatings(
      api.operator,
      slug,
      { 'r.csv': 'id,n\na,2' },
      { counts: { categories: [{ category: '1', column: 'n' }] } },
    )
    await expect(exported(slug, `&format=${format}`)).rejects.toThrow('holds counts')
  })

  test('Label Studio JSON imports to the same ratings', async () => {
    const unit = fc.constantFrom(...'aA0,"\'=%+?#/\\ é😀', '007', '%20', 'NA', 'None', '.0', 'https://')
    const name = fc.string({ unit, minLength: 1, maxLength: 3 }).filter((text) => text === text.trim())
    const rating = fc.record({
      id: name,
      rater: name,
      type: fc.constantFrom(1, 2, 6, -1),
      ms: fc.option(fc.nat(1e9)),
      at: fc.constantFrom(null, '2024-03-14 09:30:00.123'),
    })
    const ratings = fc.uniqueArray(rating, {
      selector: ({ id, rater }) => `${id}\n${rater}`,
      minLength: 25,
      maxLength: 40,
    })
    const withoutReasons = async (slug) =>
      (await exported(slug, '&format=jsonl')).replaceAll('"reason":"Skipped"', '"reason":null')
    await fc.assert(
      fc.asyncProperty(ratings, async (rows) => {
        const slug = newSlug()
        const long = { rater: 'rater', value: 'type', milliseconds: 'ms', ratedAt: 'at' }
        await importRatings(
          api.operator,
          slug,
          { 'r.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') },
          { long },
        )
        const copy = await load('LABEL_STUDIO', { 'e.json': await exported(slug, '&format=label-studio') })
        expect(await withoutReasons(copy.slug)).toBe(await withoutReasons(slug))
      }),
      { seed: 4, numRuns: 4 },
    )
  })
})
