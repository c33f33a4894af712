import fc from 'fast-check'
import { expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { importPredictions, seedPredictions } from '../../test/predictions.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { FORMATS, newSlug, tableFile } from '../../test/tables.ts'
import { applyChange } from '../imports/apply-change.ts'
import type { Change } from '../imports/change.ts'

const api = useApi()

const csv = (...lines: string[]) => ({ 'p.csv': lines.join('\n') })
const scores = (...rows: string[]) => csv('id,score,truth', ...rows)
const classes = (...rows: string[]) => csv('id,guess,truth', ...rows)
const GUESS = { predicted: 'guess' }
const put = (slug: string, files: Parameters<typeof importPredictions>[2], args?: object) =>
  importPredictions(api.operator, slug, files, args)
const read = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const refusal = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) })

/** By key: the output and the truth. */
async function stored(slug: string) {
  const fields = 'images(first: 500) { nodes { key predictions { score positive predictedClass trueClass } } }'
  const nodes: { key: string; predictions: object[] }[] = (await read(slug, fields)).images.nodes
  const pair = (prediction: object) => Object.values(prediction).filter((value) => value !== null)
  return Object.fromEntries(nodes.flatMap(({ key, predictions }) => predictions.map((found) => [key, pair(found)])))
}

test('scores join the images, bring their subjects, and say where they came from', async () => {
  const slug = newSlug()
  await seed(api.platform, slug, { keys: ['a', 'b', 'unscored'] })
  const file = csv('id,patient,truth,score', 'b.png,p1,0,0.25', 'a.png,p1,1,0.7111111111111111', 'c.png,p2,0,0.5')
  expect(await put(slug, file, { subject: 'patient', note: 'A ResNet' })).toMatchObject({
    keysMatched: 2,
    keysCreated: 1,
    predictions: { name: 'm', count: 3, positives: 1, classCount: null, leftOut: 0 },
    warnings: [],
  })
  expect(await stored(slug)).toEqual({ a: [0.7111111111111111, true], b: [0.25, false], c: [0.5, false] })
  const fields = 'name kind count positives classes provenance { positive note fileName }'
  const provenance = { positive: [], note: 'A ResNet', fileName: 'p.csv' }
  expect(await read(slug, `subjectCount predictionSets { ${fields} } predictionSet(name: "x") { name }`)).toEqual({
    subjectCount: 2,
    predictionSets: [{ name: 'm', kind: 'SCORES', count: 3, positives: 1, classes: [], provenance }],
    predictionSet: null,
  })
})

test('any finite score comes back as it went in, also through an export', async () => {
  const slug = newSlug()
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true })
  const score = [5e-324, Number.MAX_VALUE, 0.1 + 0.2, ...fc.sample(finite, { seed: 5, numRuns: 300 })].map((x) => x + 0)
  const [keys, truth] = [score.map((_, at) => `k${at}`), score.map((_, at) => at % 2)]
  const { warnings } = await seedPredictions(api.operator, slug, 'm', { keys, score, truth })
  expect(warnings).toEqual([expect.stringMatching(/outside 0 to 1. Calibration cannot be measured/)])
  expect(await stored(slug)).toEqual(Object.fromEntries(keys.map((key, at) => [key, [score[at], at % 2 === 1]])))

  for (const format of ['csv', 'jsonl', 'parquet']) {
    const response = await api.operator.request(`/datasets/${slug}/exports/predictions?name=m&format=${format}`)
    const files = { [`p.${format}`]: new Uint8Array(await response.arrayBuffer()) }
    const again = await put(slug, files, { key: 'key', subject: 'subject' })
    expect(again).toMatchObject({ changed: false, valuesUnchanged: keys.length })
  }
  const missing = await api.operator.request(`/datasets/${slug}/exports/predictions?name=x`)
  expect([missing.status, await missing.text()]).toEqual([404, expect.stringContaining('It has: m.')])
})

test.each(FORMATS)('reads %s', async (format) => {
  const slug = newSlug()
  const rows = ['id score truth', 'a 0.9 TRUE', 'b 1e-7 False'].map((row) => row.split(' '))
  await put(slug, await tableFile(format, rows))
  expect(await stored(slug)).toEqual({ a: [0.9, true], b: [1e-7, false] })
})

test('a dry run and a repeat change nothing, and a change needs replace', async () => {
  const slug = newSlug()
  await put(slug, scores('a,0.9,1', 'b,0.2,0'))
  expect(await put(slug, scores('b,0.20,no', 'a,.9,YES'))).toMatchObject({ changed: false, valuesUnchanged: 2 })
  const changed = scores('a,0.8,1', 'b,0.2,1', 'c,0.1,0')
  await expect(put(slug, changed)).rejects.toMatchObject({
    code: 'CONFLICT',
    details: { faults: [{ row: 2, message: '"a" already has 0.9 (truth: positive)' }, { row: 3 }] },
  })
  const counts = { valuesAdded: 1, valuesReplaced: 2 }
  expect(await put(slug, changed, { replace: true, dryRun: true, note: 'Not yet' })).toMatchObject(counts)
  expect(await stored(slug)).toEqual({ a: [0.9, true], b: [0.2, false] })
  expect((await read(slug, 'predictionSets { provenance { note } }')).predictionSets[0].provenance.note).toBeNull()
  expect(await put(slug, changed, { replace: true })).toMatchObject(counts)
  expect(await stored(slug)).toEqual({ a: [0.8, true], b: [0.2, true], c: [0.1, false] })
  await expect(put(slug, classes('a,x,x'), GUESS)).rejects.toMatchObject(refusal('BAD_INPUT', /holds scores/))
})

test('an import that fails leaves no row, and a deleted dataset none either', async () => {
  const slug = newSlug()
  await put(slug, scores('a,0.9,1', 'b,0.2,0'))
  const { prisma } = api.platform
  const { id: datasetId } = await prisma.dataset.findUniqueOrThrow({ where: { slug } })
  const { id: setId } = await prisma.predictionSet.findFirstOrThrow({ where: { datasetId } })
  const change: Change = {
    title: 'Fails',
    rows: 1,
    unit: 'IMAGE',
    keys: ['a'],
    columns: ['m', 'new'].map((name) => ({
      kind: 'predictions',
      set: { name, kind: 'SCORES', positive: [], negative: [] },
      values: [[0.1, false]],
    })),
    placeOf: () => ({ file: 'p.csv' }),
    alongside: () => Promise.reject(new Error('at the last moment')),
  }
  const failing = applyChange(await fakeJob(api.platform, slug), change, { dryRun: false, replace: true })
  await expect(failing).rejects.toThrow('at the last moment')
  const left = async () => [
    await prisma.predictionSet.count({ where: { datasetId } }),
    await prisma.prediction.count({ where: { setId } }),
  ]
  expect(await left()).toEqual([1, 2])
  await api.operator.query(`mutation { deleteDataset(dataset: "${slug}", confirm: "${slug}") }`)
  expect(await left()).toEqual([0, 0])
})

test.each([
  ['decimal commas', ['id;score;truth', 'a;0,575;1,0', 'b;1,5E-03;0,0'], [0.575, 0.0015]],
  ['percentages', ['id,score,truth', 'a,57.7%,1.0', 'b,0,0.0'], [0.577, 0]],
  ['both', ['id;score;truth', 'a;57,7 %;Yes', 'b;1,1\u00a0%;NO'], [0.577, 0.011]],
  ["NumPy's savetxt", ['id,score,truth', 'a,5.750000000000000000e-01,1.000000000000000000e+00', 'b,−2,0'], [0.575, -2]],
])('reads scores with %s', async (_, lines, [a, b]) => {
  const slug = newSlug()
  await put(slug, csv(...lines))
  expect(await stored(slug)).toEqual({ a: [a, true], b: [b, false] })
})

test.each([
  ['b,high,0', /A score is a number/],
  ['b,-inf,0', /must be finite/],
  ['b,1e999,0', /must be finite/],
  ['b,"0,4",0', /decimal comma/],
  ['a,0.4,1', /Row 2 has the same key/],
  ['b,40%,0', /Row 3 has a percent sign/],
])('refuses the row %s', async (row, message) => {
  const slug = newSlug()
  const faults = [{ column: 'score', message: expect.stringMatching(message) }]
  await expect(put(slug, scores('a,0.5,1', row))).rejects.toMatchObject({ details: { faults } })
  expect(await read(slug, 'slug')).toBeNull()
})

test('rows without a score or a truth are counted, and a file of only such is refused', async () => {
  const slug = newSlug()
  expect(await put(slug, scores('a,0.5,1', 'b,,1', 'c,NaN,', 'd,0.2,NA', 'e,0.1,0', 'f,None,0'))).toMatchObject({
    predictions: { count: 2, leftOut: 4 },
    warnings: [
      '3 rows, from row 3 on, were left out: "score" is empty or NA.',
      'Row 5 was left out: "truth" is empty or NA.',
    ],
  })
  expect(Object.keys(await stored(slug))).toEqual(['a', 'e'])
  await expect(put(slug, scores('a,,1'))).rejects.toMatchObject(refusal('BAD_INPUT', /No row of p.csv has both/))
})

const DIAGNOSES = scores('a,0.9,MEL', 'b,0.8,bcc', 'c,0.1,NEV', 'd,0.4,ACK')

test('other spellings of the truth need their positive values', async () => {
  const slug = newSlug()
  const values = 'Its values are "ACK", "MEL", "NEV", "bcc".'
  await expect(put(slug, DIAGNOSES)).rejects.toMatchObject(refusal('BAD_INPUT', RegExp(`--positive.*${values}`)))
  await expect(put(slug, scores('a,0.9,1', 'b,0.1,-1'))).rejects.toThrow('--positive')
  await expect(put(slug, scores('a,0.9,MEL', 'b,0.1,#REF!'), { positive: ['MEL'] })).rejects.toMatchObject({
    details: { faults: [{ row: 3, column: 'truth' }] },
  })
  await expect(put(slug, DIAGNOSES, { positive: ['cancer'] })).rejects.toThrow('never has "cancer"')
  expect((await put(slug, DIAGNOSES, { positive: ['mel', 'BBC'], dryRun: true })).warnings).toEqual([
    `"truth" never has "BBC", named as positive. ${values}`,
    'All other values of "truth" were taken as negative: "ACK", "NEV", "bcc".',
  ])
  expect(await put(slug, DIAGNOSES, { positive: ['MEL', 'BCC'], negative: ['NEV'] })).toMatchObject({
    predictions: { count: 3, positives: 2, leftOut: 1 },
    warnings: ['Row 5 was left out: "truth" is neither positive nor negative, but "ACK".'],
  })
  expect(await stored(slug)).toEqual({ a: [0.9, true], b: [0.8, true], c: [0.1, false] })
})

test("an upload lists a column's values from all its rows", async () => {
  const rows = Array.from({ length: 1001 }, (_, at) => `k${at},0.5,${at < 990 ? 'NEV' : at < 999 ? 'MEL' : 'NA'}`)
  const id = await api.operator.uploadFiles(scores(...rows))
  const fields = 'few: columnValues(column: "Truth") { value count } many: columnValues(column: "id") { value }'
  expect((await api.operator.query(`{ upload(id: "${id}") { ${fields} } }`)).upload).toEqual({
    few: [
      { value: 'NEV', count: 990 },
      { value: 'MEL', count: 9 },
    ],
    many: null,
  })
})

test('a set has one meaning of positive', async () => {
  const slug = newSlug()
  await put(slug, DIAGNOSES, { positive: ['MEL'] })
  await put(slug, scores('e,0.3,NEV'), { positive: ['mel'] })
  const wider = { positive: ['MEL', 'BCC'], replace: true }
  await expect(put(slug, DIAGNOSES, wider)).rejects.toThrow('takes "MEL" as positive, and this file leaves 1 of')
  await put(slug, { 'p.csv': `${DIAGNOSES['p.csv']}\ne,0.3,NEV` }, wider)
  expect((await read(slug, 'predictionSets { count positives provenance { positive } }')).predictionSets).toEqual([
    { count: 5, positives: 2, provenance: { positive: ['MEL', 'BCC'] } },
  ])
})

test('a class is the same in any case, and as 3 or 3.0, also across files', async () => {
  const slug = newSlug()
  const { warnings } = await put(slug, classes('a,mel,MEL', 'b,3,3.0', 'c,10,none', 'd,NONE,10'), GUESS)
  expect(warnings).toEqual(['"3.0" was taken as the class "3", and 2 more like it.'])
  await put(slug, classes('e,Mel.,Mel', 'c,10,10', 'd,10,10'), { ...GUESS, replace: true })
  expect(await stored(slug)).toMatchObject({ a: ['MEL', 'MEL'], b: ['3', '3'], e: ['MEL', 'MEL'] })
  expect((await read(slug, 'predictionSets { kind count positives classes }')).predictionSets).toEqual([
    { kind: 'CLASSES', count: 5, positives: null, classes: ['3', '10', 'MEL'] },
  ])
  const exported = await (await api.operator.request(`/datasets/${slug}/exports/predictions?name=m`)).text()
  expect(exported.split('\n').slice(0, 3)).toEqual(['key,subject,predicted,truth', 'a,,MEL,MEL', 'b,,3,3'])
})

test('warns of columns that cannot be what was meant', async () => {
  const warned = async (files: Record<string, string>, args = {}) =>
    (await put(newSlug(), files, { ...args, dryRun: true })).warnings.join()
  expect(await warned(classes('a,0,MEL', 'b,1,NEV'), GUESS)).toMatch(/share no class/)
  expect(await warned(classes('a,0,1', 'b,1,2'), GUESS)).toMatch(/"guess" has "0", which "truth" never has/)
  expect(await warned(scores('a,0,1', 'b,1,1'))).toMatch(/holds only 0 and 1.*Every image in the file is positive/)
  const many = classes(...Array.from({ length: 1001 }, (_, at) => `k${at},0.${at}1,x`))
  await expect(warned(many, GUESS)).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', /no column of classes/))
})

test.each([
  [{ score: null }, /either a column of scores/],
  [{ score: 'score', predicted: 'score' }, /either a column of scores/],
  [{ predicted: 'score', positive: ['1'] }, /is for scores/],
  [{ negative: ['0'] }, /must be named too/],
  [{ positive: ['1'], negative: ['1.0'] }, /also positive/],
  [{ score: 'Truth' }, /both the prediction and the truth/],
  [{ name: ' ' }, /name: must not be empty/],
])('refuses the arguments %j', async (args, message) => {
  await expect(put(newSlug(), scores('a,0.5,1'), args)).rejects.toMatchObject(refusal('BAD_INPUT', message))
})
