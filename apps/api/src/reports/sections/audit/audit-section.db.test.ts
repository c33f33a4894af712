// All data here are synthetic.
import Papa from 'papaparse'
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../../../test/api.ts'
import { askAudit, E, seedAudit } from '../../../../test/audits.ts'
import { seedPredictions } from '../../../../test/predictions.ts'
import { readReport, saveReport } from '../../../../test/reports.ts'
import { seed } from '../../../../test/seed.ts'
import { importRatings, tableFile } from '../../../../test/tables.ts'

const api = useApi()
const resampling = { resamples: 100, seed: 3 }
const save = (more = {}) =>
  saveReport(api.operator, 'gap', [{ audit: { predictions: 'm', by: [{ source: 'a' }], resampling, ...more } }])
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data
const headings = ({ markdown }) => markdown.match(/(?<=^### ).*/gm)
let planted

beforeAll(async () => {
  planted = await seedAudit(api, 'gap', { seed: 1, images: 900, accuracies: [0.95, 0.75, 0.5] })
  const { keys, types, truth } = planted
  await seedPredictions(api.operator, 'gap', 'perfect', { keys, truth, score: truth })
  const wide = ['x', 'y', 'z']
  const rows = keys.map((key, at) => [key, ...types.map((labels) => labels[at])])
  await importRatings(api.operator, 'gap', await tableFile('csv', [['id', ...wide], ...rows]), { wide })
})

test('it holds the verdict first, and then what the same queries give', async () => {
  const report = await save({ sources: ['b', 'c'], versus: 'perfect' })
  const live = await askAudit(
    api,
    'gap',
    'predictions: "m", by: [{ source: "a" }], resampling: { resamples: 100, seed: 3 }',
    `groups { name n subjects calibration { n confidence accuracy } }
     AUC: disparity(metric: AUC) { gap ${E} ratio ${E} pValue pairs { a b difference ${E} } }
     versus(predictions: "perfect") { ACCURACY: gapDifference(metric: ACCURACY) ${E} }
     labelSensitivity(metric: ACCURACY, sources: ["b", "c"]) {
       verdict { kind message checks { name result message } }
       bySource { source difference ${E} }
       draws { basis spread { mean sd low high } }
       correction { witnesses gap ${E} groups { name value ${E} } fitPValue }
       tippingPoint { count exact message }
       sweep { grouping disparity { gap ${E} } }
     }`,
  )
  const { sweep, ...labelSensitivity } = live.labelSensitivity
  const [section] = report.document.sections
  expect(section.figures).toMatchObject({
    audit: { groups: live.groups, disparities: { AUC: live.AUC } },
    versus: { gapDifference: live.versus },
    labelSensitivity: {
      ...labelSensitivity,
      sweep: { groupings: sweep.map(({ grouping, disparity }) => ({ grouping, ...disparity })) },
    },
  })
  expect(section.arguments).toMatchObject({
    by: [{ source: 'a', grouping: { buckets: [{ name: 'I-II', categories: ['1', '2'] }, {}, {}] } }],
    threshold: 0.5,
    resampling: { ...resampling, level: 0.95 },
    labelSensitivity: { sources: ['b', 'c'], margin: 0.1 },
  })
  expect(report.markdown).toMatch(/## Audit of "m" by "a"\n\n> \*\*The gap holds\.\*\*/)
  expect(headings(report).slice(0, 10).join()).toMatch(
    /^Groups,Gaps,Calibration,Against.*each source.*drawn labels.*label noise.*tipping point.*groupings,Methods$/,
  )
  expect(report.html.match(/<svg/g)).toHaveLength(2 * 8)
  expect(report.html + report.json).not.toMatch(/i000\d{3}|NaN|undefined(?!\.)|Infinity/)
  expect(report.document.labels.map(({ name }) => name)).toEqual(['a', 'b', 'c'])

  const rows = rowsOf(report.inputs[0])
  expect(Object.keys(rows[0]).join()).toBe('key,subject,score,truth,versus_score,versus_truth,group,a,b,c')
  for (const { name, metrics } of section.figures.audit.groups) {
    const own = rows.filter(({ group }) => group === name)
    const right = own.filter(({ score, truth }) => score >= 0.5 === (truth === '1'))
    expect(metrics.ACCURACY.value).toBeCloseTo(right.length / own.length, 12)
  }
})

test("a consensus brings its probabilities and its panel's ratings, and survives new predictions", async () => {
  const { keys, truth } = planted
  await api.operator.runJob(
    'mutation { publishPanel(dataset: "gap", panel: "p", source: "agreed", model: POOLED_DAWID_SKENE) { id } }',
  )
  await seedPredictions(api.operator, 'gap', 'revised', { keys, truth, score: [...planted.correct] })
  const before = await save({ predictions: 'revised', by: [{ source: 'agreed' }], metric: 'AUC' })
  expect(before.document.sections[0].inputs).toEqual([1, 2])
  expect(before.document.inputs).toMatchObject([{ columns: expect.arrayContaining(['agreed:5']) }, { rowCount: 2700 }])
  expect(before.markdown).toContain('No correction was made. Only accuracy')
  await seedPredictions(api.operator, 'gap', 'revised', { keys, truth, score: truth }, { replace: true })
  expect(await readReport(api.operator, before.path)).toEqual(before)
})

test('predicted classes by an attribute give accuracy, and no verdict', async () => {
  const { keys } = planted
  const truth = keys.map((_, at) => 'xyz'[at % 3])
  await seedPredictions(api.operator, 'gap', 'classes', { keys, truth, predicted: keys.map(() => 'x') })
  const report = await save({ predictions: 'classes', by: [{ attribute: 'half' }] })
  expect(report.document.sections[0].figures).toMatchObject({
    audit: { metrics: ['ACCURACY'], overall: { metrics: { ACCURACY: { value: expect.closeTo(1 / 3) } } } },
    labelSensitivity: null,
  })
  expect(headings(report)).toEqual(['Groups', 'Gaps', 'Methods'])
  expect(report.markdown).toContain('Group membership is taken as exact')
  expect(rowsOf(report.inputs[0])[1]).toMatchObject({ predicted: 'x', truth: 'y', group: 'first' })
  await expect(save({ predictions: 'classes', metric: 'AUC' })).rejects.toThrow('give only accuracy')
})

test('a long scale is swept with few buckets, and too few images give a report that says so', async () => {
  const { keys } = planted
  await seed(api.platform, 'gap', { keys, scale: 'monk', labels: { monk: keys.map((_, at) => 1 + (at % 10)) } })
  const report = await save({ by: [{ source: 'monk' }], where: { keys: keys.slice(0, 5) } })
  const { verdict, sweep } = report.document.sections[0].figures.labelSensitivity
  expect([verdict.kind, sweep.bucketCounts, sweep.groupings.length]).toEqual(['TOO_LITTLE_DATA', [2, 3], 45])
  expect(report.markdown).toContain('**There is too little data.**')
  expect(report.html).not.toMatch(/i000\d{3}|NaN|null/)
})

test('a request that cannot be met is refused', async () => {
  await expect(save({ by: [{ attribute: 'half' }], sources: ['b'] })).rejects.toThrow('by a label source')
  await expect(save({ labelSensitivity: false, sources: ['b'] })).rejects.toThrow('turned off')
  await expect(save({ where: { keys: [] } })).rejects.toThrow('No image has a prediction')
  await expect(save({ versus: 'absent' })).rejects.toThrow('no prediction set "absent"')
})
