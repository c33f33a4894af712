// All data here are synthetic.
import { sortedScores } from '@tonemark/core'
import Papa from 'papaparse'
import { beforeAll, expect, test } from 'vitest'
import fixture from '../../../../../packages/core/fixtures/explanation.json' with { type: 'json' }
import { useApi } from '../../../test/api.ts'
import { seedReadings } from '../../../test/readings.ts'
import { saveReport } from '../../../test/reports.ts'
import { seedScoreLists, seedScores, seedScoreSet, subjectKey } from '../../../test/scores.ts'
import { seed } from '../../../test/seed.ts'

const api = useApi()
const QUERY = `query ($slug: String!, $scores: String!, $terms: [ModelTermInput!], $lightness: ColourChoice, $where: Filter) {
  dataset(slug: $slug) { explainScores(scores: $scores, terms: $terms, lightness: $lightness, where: $where) {
    n excluded exclusions { reason count } comparisons control { level } headline summary cautions { code message }
    rSquared adjustedRSquared residualDeviation together { p adjustedP found }
    terms { name standardDeviation levels { name subjects } test { p adjustedP found } addedRSquared kept selected { value }
      effects { name level estimate { value low high } whereKept { value low high } } } } } }`
const attributes = (...names: string[]) => names.map((attribute) => ({ attribute }))
const usual = { scores: 'm', terms: attributes('age', 'sex', 'site'), lightness: { readings: 'meter' } }
const ask = async (more = {}) =>
  (await api.operator.query(QUERY, { slug: 'lab', ...usual, ...more })).dataset.explainScores
const closely = (value) =>
  JSON.parse(JSON.stringify(value), (_, part) => (typeof part === 'number' ? expect.closeTo(part, 9) : part))
const codes = ({ cautions }) => cautions.map(({ code }) => code)

const { lightness, age, sex, site } = fixture.subjects
const keys = age.map((_, at) => subjectKey(at))

// The fixture's subjects, and three who each lack something. Each comparison is of two samples of its own.
beforeAll(async () => {
  const pairs = [
    ...fixture.scores.subject.map((subject, at) => [keys[subject], keys[subject], fixture.scores.score[at], true]),
    ['unread', 'unread', 0.1, true],
    ['ageless', 'ageless', 0.1, true],
    ['lone', keys[0], 0.2, false],
    [keys[1], keys[2], 0.3, true],
  ] as [string, string, number, boolean][]
  const samples = pairs.flatMap(([a, b], at) =>
    [a, b].map((subject, side) => ({ name: `i${at}-${side}`, isImage: true, subject })),
  )
  const scores = sortedScores(
    pairs.map(([, , similarity, mated], at) => ({ probe: 2 * at, reference: 2 * at + 1, similarity, mated })),
  )
  await seedScoreSet(api.platform, 'lab', { samples, scores })
  await seedScoreSet(api.platform, 'lab', { name: 'far', direction: 'DISTANCE', samples, scores })
  await seedScoreLists(api.platform, 'lab', { mated: [1], nonMated: [0] }, { name: 'lists' })
  await seed(api.platform, 'lab', {
    ...{ unit: 'SUBJECT', keys, labels: { type: lightness.map((l) => (l > 50 ? 1 : 6)) } },
    attributes: {
      ...{ age: age.map(String), sex, site: site.map((name) => `<${name}>`), country: keys.map(() => 'a') },
      l: lightness.map(String),
      region: site.map((name) => String(name === 'x')),
    },
  })
  await seed(api.platform, 'lab', {
    keys: samples.map(({ name }) => name),
    attributes: { rank: samples.map((_, at) => String(at)) },
  })
  const readings = [...keys, 'ageless'].flatMap((subject, at) =>
    [-1, 1].map((error) => ({ subject, repeat: error + 2, l: (lightness[at] ?? 50) + error, a: 10, b: 15 })),
  )
  await seedReadings(api.platform, 'lab', { name: 'meter', origin: 'COLORIMETER' }, readings)
  await seedReadings(api.platform, 'lab', { name: 'photos', origin: 'IMAGE' }, readings)
})

test('the model equals that of statsmodels, and says whom it left out', async () => {
  const result = await ask()
  const terms = result.terms.map((term) => ({
    ...term,
    ...term.test,
    effects: term.effects.map(({ estimate }) => estimate),
  }))
  expect({ ...result, terms }).toMatchObject(closely(fixture.expected))
  expect(result).toMatchObject({ n: 90, excluded: 3, comparisons: fixture.scores.score.length })
  expect(result.exclusions).toEqual(
    ['No mated comparison.', 'No reading in "meter".', 'No single number for "age".'].map((reason) => ({
      reason,
      count: 1,
    })),
  )
  expect(terms[3].levels).toEqual(
    [...'xyz'].map((name) => ({ name: `<${name}>`, subjects: site.filter((own) => own === name).length })),
  )
  expect(result.terms[2].effects).toMatchObject([{ name: 'sex: M against F', level: 'M' }])
  expect(result.cautions).toContainEqual({
    code: 'UNEVEN_MISSING',
    message: expect.stringContaining('1 mated comparison whose'),
  })
})

test('a distance has the opposite effects, and the same meaning', async () => {
  const [near, far] = [await ask(), await ask({ scores: 'far' })]
  const effects = ({ terms }, sign) =>
    terms.flatMap(({ effects }) =>
      effects.flatMap(({ estimate, whereKept }) => [sign * estimate.value, sign * whereKept.value]),
    )
  expect(effects(far, -1)).toEqual(closely(effects(near, 1)))
  expect(near.summary).toContain('similarity is higher (a better match) with more "lightness"')
  expect(far.summary).toContain('distance is lower (a better match) with more "lightness"')
})

test("a matcher's planted differential is found, and absent ones are not", async () => {
  const plan = { seed: 2, captures: 3, groups: [{ subjects: 50 }, { subjects: 50, matedShift: -0.8 }] }
  await seedScores(api.platform, 'planted', plan)
  await seedScores(api.platform, 'planted', { ...plan, groups: [{ subjects: 50 }, { subjects: 50 }] }, { name: 'fair' })
  const people = Array.from({ length: 100 }, (_, at) => at)
  await seed(api.platform, 'planted', {
    unit: 'SUBJECT',
    keys: people.map(subjectKey),
    attributes: { age: people.map((at) => String(20 + ((at * 37) % 50))) },
  })
  const question = { slug: 'planted', terms: attributes('group', 'age'), lightness: null }
  const { headline, terms } = await ask(question)
  const [{ estimate, whereKept }] = terms[0].effects
  expect(headline).toBe('Mated scores go with "group"')
  expect([estimate.low < -0.8, estimate.high > -0.8, estimate.high < 0]).toEqual([true, true, true])
  expect(whereKept.value).toBeCloseTo(estimate.value, 1)
  expect(terms[0].selected.value).toBeGreaterThan(0.99)
  expect((await ask({ ...question, scores: 'fair' })).headline).toBe('No term is found to explain the scores')
})

test('lightness from uncontrolled photos is cautioned, and so are types judged from photos', async () => {
  expect(codes(await ask())).not.toContain('UNCONTROLLED_CAPTURE')
  const photos = await ask({ lightness: { readings: 'photos' } })
  expect(photos.control.level).toBe('UNCONTROLLED')
  expect(photos.cautions).toContainEqual({
    code: 'UNCONTROLLED_CAPTURE',
    message: expect.stringContaining('such as race'),
  })
  const types = await ask({ lightness: null, terms: [{ source: 'type' }, { attribute: 'age', bins: [21] }] })
  expect(types.terms.map(({ effects }) => effects[0].name)).toEqual(['type: V-VI against I-II', 'age: 21+ against <21'])
  expect(types.summary).toContain('similarity is lower (a worse match) in "V-VI" than in "I-II"')
  expect(codes(types)).toEqual(expect.arrayContaining(['IMAGE_JUDGED_TYPE', 'SMALL_GROUP']))
})

test('a factor of several levels is summed up by its lowest and its highest', async () => {
  const { summary } = await ask({ lightness: null, terms: [{ attribute: 'l', bins: [42, 58] }] })
  expect(summary).toContain('it is lowest in "<42" and highest in "58+"')
})

test('a filter keeps a comparison only if both its samples pass', async () => {
  // The last sample to pass is the probe of comparison 150, whose reference does not.
  const result = await ask({ where: { attributes: [{ name: 'rank', max: 300 }] } })
  expect(result).toMatchObject({ comparisons: 150, n: fixture.scores.subject[149]! + 1 })
})

test.each([
  [{ terms: [], lightness: null }, /at least one term/],
  [{ terms: attributes(...'abcdefghi') }, /at most 8/],
  [{ terms: attributes('age', 'age') }, /Two terms are named "age"/],
  [{ terms: attributes('height') }, /no attribute "height"/],
  [{ terms: attributes('country') }, /same for every subject/],
  [{ terms: attributes('site', 'region') }, /"region" repeats some or all of what is in "lightness" and "site"/],
  [{ terms: [{ attribute: 'age', numeric: false }] }, /at most 20/],
  [{ terms: [{ source: 'type', numeric: true }] }, /cannot be `numeric`/],
  [{ where: { subjects: keys.slice(0, 9) } }, /needs at least 25 subjects.*there are 9/],
  [{ scores: 'lists' }, /plain lists/],
])('%j is refused', (more, message) => expect(ask(more)).rejects.toThrow(message))

test('a report holds what the query gives, its methods, and the rows that were fitted', async () => {
  const { document, html, inputs } = await saveReport(api.operator, 'lab', [
    { explainScores: { ...usual, scores: 'far' } },
  ])
  const { cautions, ...figures } = await ask({ scores: 'far' })
  const [section] = document.sections
  expect(section).toMatchObject({ figures, cautions })
  expect(section.arguments.terms.map(({ numeric }) => numeric)).toEqual([true, false, false])
  expect(section.methods).toMatch(/mean distance.*level of control: colorimeter.*1,000 bootstrap/)
  expect(html).toContain('site: &lt;y&gt; against &lt;x&gt;')
  const rows = Papa.parse(inputs[0]!, { header: true, skipEmptyLines: true, dynamicTyping: true }).data
  const own = fixture.scores.score.filter((_, at) => fixture.scores.subject[at] === 0)
  expect(rows).toHaveLength(90)
  expect(rows[0]).toMatchObject(
    closely({
      key: keys[0],
      lightness: lightness[0],
      age: age[0],
      mean_distance: -own.reduce((a, b) => a + b) / own.length,
    }),
  )
})
