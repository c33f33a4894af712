import sharp from 'sharp'
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { DESIGN, experimentOf, seedLesions, startExperiment, unzipped } from '../../test/experiments.ts'

const api = useApi()
const HEADER = 'seed,arm,key,score'
const route = (name: string) => `/datasets/skin/exports/experiment?name=${name}`
const ask = (name: string, fields: string) => experimentOf(api.operator, 'skin', name, fields)

/** Stores an experiment, and gives the rows of a model that is always right. */
async function exported(name: string, design: object = {}) {
  await startExperiment(api.operator, 'skin', name, { elsewhere: true, design: { ...DESIGN, ...design } })
  const files = await unzipped(await api.operator.request(route(name)))
  const manifest = JSON.parse(String(files['manifest.json']))
  const rows: string[] = manifest.runs.flatMap(({ seed, arm, test }) =>
    test.map((at) => [seed, arm, manifest.images[at].key, manifest.images[at].label ? 0.9 : 0.2].join()),
  )
  return { files, manifest, rows }
}

async function take(name: string, lines: string[], more = '') {
  const upload = await api.operator.uploadFiles({ 'runs.csv': lines.join('\n') })
  const mutation = `mutation { importExperimentPredictions(dataset: "skin", name: "${name}", upload: "${upload}" ${more}) { id } }`
  return (await api.operator.runJob(mutation)).importSummary!
}

beforeAll(async () => {
  await seedLesions(api, 'skin')
})

test('a manifest goes out with its photos, and predictions come back in parts', async () => {
  const { files, manifest, rows } = await exported('away')
  expect(manifest).toMatchObject({ protocol: 1, task: 'classify', settings: { model: 'away', mode: 'full' } })
  expect(Object.keys(files)).toHaveLength(manifest.images.length + 1)
  expect(await sharp(files[manifest.images[0].file]).metadata()).toMatchObject({ width: 32, height: 32 })

  const [first, second] = [rows.slice(0, 60), rows.slice(60)]
  expect(await take('away', [HEADER, ...first], 'dryRun: true')).toMatchObject({ valuesAdded: 60 })
  expect(await ask('away', 'finishedRuns')).toEqual({ finishedRuns: 0 })
  expect((await take('away', [HEADER, ...first])).warnings).toEqual(['The experiment still lacks 5 runs.'])
  const retyped = second.map((row) => row.toLowerCase().replaceAll(',', ';').replace('0.', '0,'))
  await take('away', ['Trained on the cluster', '', 'Seed;Arm;Key;Score', ...retyped.reverse()])
  const { results } = await ask('away', 'results { seeds tables { rows { cells { mean sd } } } }')
  expect(results.seeds).toEqual([1, 2])
  expect(results.tables.map(({ rows }) => rows[0].cells[0].mean)).toEqual([1, 1, expect.closeTo(0.15, 9)])
  expect(await take('away', [HEADER, ...rows])).toMatchObject({ changed: false })
})

test('other scores need replace, and a late conflict stores no earlier seed', async () => {
  const { rows } = await exported('twice')
  await take('twice', [HEADER, ...rows.slice(60)])
  const flat = [HEADER, ...rows.map((row) => row.replace(/0\.\d$/, '0.5'))]
  await expect(take('twice', flat)).rejects.toThrow('replace')
  expect(await ask('twice', 'finishedRuns')).toEqual({ finishedRuns: 5 })
  await take('twice', flat, 'replace: true')
  const { results } = await ask('twice', 'results { tables { rows { cells { values } } } }')
  expect(results.tables[0].rows[0].cells[0].values).toEqual([0.5, 0.5])
})

test('an exported experiment keeps its name, so that its predictions are never taken for another model', async () => {
  await exported('out')
  const other = startExperiment(api.operator, 'skin', 'out', { elsewhere: true, training: { model: 'other' } })
  await expect(other).rejects.toThrow('has other settings')
})

test('the same file again mends figures that a kill left behind their scores', async () => {
  const { rows } = await exported('killed')
  await take('killed', [HEADER, ...rows])
  const figures = { AUC: [0, 0, 0], BALANCED_ACCURACY: [0, 0, 0], ECE: [1, 1, 1] }
  await api.platform.prisma.experimentRun.updateMany({ where: { experiment: { name: 'killed' } }, data: { figures } })
  await take('killed', [HEADER, ...rows])
  const { results } = await ask('killed', 'results { tables { rows { cells { values } } } }')
  expect(results.tables[0].rows[0].cells[0].values).toEqual([1, 1])
})

test('classes in place of chances are warned of', async () => {
  const { rows } = await exported('classes')
  const classes = rows.map((row) => row.replace(/0\.9$/, '1').replace(/0\.2$/, '0'))
  const { warnings } = await take('classes', [HEADER, ...classes], 'dryRun: true')
  expect(warnings).toEqual([expect.stringContaining('only 0 and 1')])
})

test('a faulty row is named, and nothing is stored', async () => {
  const { rows, manifest } = await exported('faulty')
  const [, , key] = rows[0]!.split(',')
  const trained = manifest.images[manifest.runs[0].train[0]].key
  for (const [row, message] of [
    [`7,balanced,${key},0.5`, 'The seeds are 1 to 2.'],
    [`1,dark,${key},0.5`, 'The arms are balanced'],
    [`1,balanced,${trained},0.5`, 'no test image of that seed'],
    [`1,balanced,${key},2.5`, 'from 0 to 1'],
    [`1,balanced,${key},`, 'from 0 to 1'],
    [rows[1]!.replace(/0\.\d$/, '0.4'), 'another score in the same run'],
    ['', 'Seed 1 of the arm balanced lacks 1 test image.'],
  ]) {
    const { faults } = await take('faulty', [HEADER, row!, ...rows.slice(1)]).catch((error) => error.details)
    expect(faults[0].message).toContain(message)
  }
  expect(await ask('faulty', 'finishedRuns')).toEqual({ finishedRuns: 0 })
})

test("a pooled experiment's photos need a role in each dataset, and its predictions land in each", async () => {
  await seedLesions(api, 'second', { first: 1000 })
  const others = [{ dataset: 'second', source: 'type', target: 'diagnosis', positive: ['BCC'] }]
  const { rows } = await exported('pooled', { others })
  const status = async (roles: Parameters<typeof api.user>[0]) =>
    (await (await api.user(roles)).request(route('pooled'))).status
  expect(await status({ skin: 'ANALYST', second: 'ANALYST' })).toBe(200)
  expect(await status({ skin: 'OWNER' })).toBe(403)
  expect(await status({ skin: 'OWNER', second: 'ANNOTATOR' })).toBe(403)
  expect(await status({ second: 'OWNER' })).toBe(404)
  await take('pooled', [HEADER, ...rows])
  const { dataset } = await api.operator.query('{ dataset(slug: "second") { predictionSets { name } } }')
  expect(dataset.predictionSets).toContainEqual({ name: 'pooled, V-VI, seed 2' })
})

test('two experiments of one name cannot share a dataset', async () => {
  const images = { source: 'type', target: 'diagnosis', positive: ['BCC'] }
  await exported('mutual', { others: [{ ...images, dataset: 'second' }] })
  await expect(startExperiment(api.operator, 'second', 'mutual', { elsewhere: true })).rejects.toThrow(
    'stores its predictions in second',
  )
  await exported('apart')
  expect((await startExperiment(api.operator, 'second', 'apart', { elsewhere: true })).runCount).toBe(10)
})

test("another dataset's filter is shown only to its readers", async () => {
  const where = { subjects: ['p500'] }
  await exported('filtered', {
    others: [{ dataset: 'second', source: 'type', target: 'diagnosis', positive: ['BCC'], where }],
  })
  const filterFor = async (roles: Parameters<typeof api.user>[0]) =>
    (await experimentOf(await api.user(roles), 'skin', 'filtered', 'design')).design.others[0].where
  expect(await filterFor({ skin: 'ANALYST', second: 'ANALYST' })).toMatchObject(where)
  expect(await filterFor({ skin: 'OWNER', second: 'ANNOTATOR' })).toBeNull()
  expect(await filterFor({ skin: 'OWNER' })).toBeNull()
})
