// All data here are synthetic.
import Papa from 'papaparse'
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../../../test/api.ts'
import { E } from '../../../../test/audits.ts'
import { saveReport } from '../../../../test/reports.ts'
import { seedScoreLists, seedScores, subjectKey } from '../../../../test/scores.ts'
import { seed } from '../../../../test/seed.ts'

const api = useApi()
const plan = { seed: 1, captures: 4, groups: [{ subjects: 30 }, { subjects: 30, matedShift: -1.5 }, { subjects: 3 }] }
const save = (more = {}) =>
  saveReport(api.operator, 'lab', [
    { scoreAnalysis: { scores: 'm', by: [{ attribute: 'group' }], resampling: { resamples: 100, seed: 3 }, ...more } },
  ])
let planted

beforeAll(async () => {
  planted = await seedScores(api.platform, 'lab', plan)
  await seedScores(api.platform, 'lab', plan, { name: 'far', direction: 'DISTANCE' })
  await seedScoreLists(api.platform, 'lab', { mated: [5, 6, 7, 8], nonMated: [1, 2, 3] }, { name: 'lists' })
  const keys = Array.from({ length: 63 }, (_, at) => subjectKey(at))
  const attributes = {
    many: keys.map((_, at) => `g${at % 15}`),
    odd: keys.map((_, at) => (at % 2 ? '<b>|a@b.org' : 'x')),
  }
  await seed(api.platform, 'lab', { unit: 'SUBJECT', keys, attributes })
})

test('it holds what the same query gives, and names the planted group', async () => {
  const report = await save({ fmr: 0.01, weight: 0.25 })
  const { dataset } = await api.operator.query(`{ dataset(slug: "lab") {
    scoreAnalysis(scores: "m", by: [{ attribute: "group" }], resampling: { resamples: 100, seed: 3 }) {
      n zPairs { a b mated nonMated } eerDisparity { gap ${E} }
      groups { name eer ${E} dPrime ${E} mated { mean sd } curve { fmr fnmr } identification { cmc { rate } } }
      at(fmr: 0.01) { threshold garbe(weight: 0.25) ${E} groups { fmr ${E} fnmr ${E} } fmrMatrix { fmr ${E} } }
    } } }`)
  expect(report.document.sections[0].figures.scoreAnalysis).toMatchObject(dataset.scoreAnalysis)
  for (const text of [report.markdown, report.html]) {
    expect(text).toMatch(
      /The gap in FNMR, from B \(highest\) to A \(lowest\), is [\d.]+% \(95% CI [\d.]+% to [\d.]+%\)\./,
    )
    expect(text).toMatch(/The gap in FMR.{0,100}so it could be chance/)
    for (const words of ['C (too small)', 'effect size, not a test', 'overall FMR of at most 1%'])
      expect(text).toContain(words)
    expect(text).not.toMatch(/NaN|undefined[^.]|Infinity/)
  }
  expect(report.html.match(/<svg/g)).toHaveLength(2 * 7)
})

test('FNMR at each target has a table of its own, unless no target is wanted', async () => {
  expect((await save({ fmrs: [0.1, 0.01] })).markdown).toMatch(/\| Group +\| +At FMR 10% +\| +At FMR 1% +\|\n/)
  expect((await save({ fmrs: [] })).markdown).not.toContain('to the target')
})

test('distances stay distances', async () => {
  const [near, far] = [await save({ threshold: 1.5 }), await save({ scores: 'far', threshold: -1.5 })]
  const { overall } = far.document.sections[0].figures.scoreAnalysis.at
  expect(overall).toEqual(near.document.sections[0].figures.scoreAnalysis.at.overall)
  expect(overall.falseNonMatches).toBe(planted.scores.mated.similarity.filter((one) => one < 1.5).length)
  for (const words of [
    'A distance of -1.5 or less counted as a match',
    'Distance (lower is more alike)',
    'Threshold −1.5',
  ])
    expect(far.html).toContain(words)
})

test('it freezes the samples that pass the filter, and names none in the document', async () => {
  const report = await save({ where: { attributes: [{ name: 'group', in: ['B'] }] } })
  const { data } = Papa.parse(report.inputs[0], { header: true, skipEmptyLines: true })
  expect(data).toHaveLength(120)
  expect(data[0]).toEqual({ key: 's00030-00', subject: 's00030', group: 'B' })
  expect(report.html + report.markdown + report.json).not.toMatch(/s000\d\d/)
})

test('plain lists without an error give upper bounds, and no groups', async () => {
  const { markdown, html, document } = await save({ scores: 'lists', by: null })
  expect(markdown).toMatch(/the FMR is below [\d.]+% \(no error was seen\)/)
  expect(markdown).toContain('taken as independent')
  expect(html).not.toMatch(/GARBE|Identification|NaN/)
  expect(document.inputs).toEqual([])
})

test('many groups keep their tables, and the names of groups stay text', async () => {
  const many = await save({ by: [{ attribute: 'many' }], minGroupSize: 2 })
  expect(many.document.sections[0].figures.scoreAnalysis).toMatchObject({ groups: { length: 15 }, zPairs: null })
  expect(many.markdown).toContain('Z is listed for at most 12 groups')
  const { html } = await save({ by: [{ attribute: 'odd' }] })
  expect(html).toContain('[address 1]')
  expect(html).not.toMatch(/<b>\||a@b\.org/)
})

test.each([
  [{ threshold: 1, fmr: 0.1 }, /not both/],
  [{ fmrs: [0.1, 0.2, 0.3, 0.4, 0.5] }, /at most 4/],
  [{ weight: 2 }, /from 0 to 1/],
  [{ scores: 'none' }, /no score set "none"/],
  [{ where: { keys: ['s00000-00'] } }, /nothing to report/],
])('%j is refused', (more, message) => expect(save(more)).rejects.toThrow(message))
