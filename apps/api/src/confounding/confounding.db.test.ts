// All data here are synthetic.
import { PAPER_COHORT, syntheticCohort } from '@tonemark/core'
import Papa from 'papaparse'
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../test/api.ts'
import { seedReadings } from '../../test/readings.ts'
import { saveReport } from '../../test/reports.ts'
import { seed } from '../../test/seed.ts'

const api = useApi()
const FIELDS = `n excluded exclusions { reason count } syntheticCohort groups { name n } rSquared chance risk headline summary
  cautions { code message }
  versions { name reference control { level } correlation risk cautions { code }
    terms { name role selected { value low high } effects { name level simulated estimate { value low high reason } } } }`
const ON_DATASET = `query ($reference: ColourChoice!, $measured: [ColourChoice!]!, $group: GroupBy!, $covariates: [Covariate!],
  $perSubject: SubjectLightness, $where: Filter, $noise: Float, $resampling: Resampling) {
  dataset(slug: "lab") { check: confoundingCheck(reference: $reference, measured: $measured, group: $group,
    covariates: $covariates, perSubject: $perSubject, where: $where, noise: $noise, resampling: $resampling) { ${FIELDS} } } }`
const planned = (args = '') => `{ check: syntheticConfoundingCheck${args && `(${args})`} { ${FIELDS} } }`

const usual = {
  reference: { readings: 'meter' },
  measured: [{ readings: 'photos' }, { readings: 'photos', correction: 'DEVICE' }],
  group: { attribute: 'race' },
  covariates: [{ attribute: 'age' }, { attribute: 'site' }],
  resampling: { resamples: 200 },
}
const ask = async (more = {}) => (await api.operator.query(ON_DATASET, { ...usual, ...more })).dataset.check
const kept = (version, role) => version.terms.find((term) => term.role === role).selected.value
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data

// Two cameras read 20 too light and 20 too dark, against a true SD of 10: r = 1 / sqrt(5), and 1 once corrected.
beforeAll(async () => {
  const { lightness, group } = syntheticCohort(PAPER_COHORT, 7).cohort
  const subjects = Array.from(lightness, (_, at) => `person${String(at).padStart(3, '0')}`)
  const each = (value: (at: number) => string) => [...subjects.keys()].map(value).concat('40', '40')
  await seed(api.platform, 'lab', {
    unit: 'SUBJECT',
    keys: [...subjects, 'unread', 'without-age'],
    attributes: {
      race: each((at) => ['<b>B</b>', 'W'][group.codes[at]!]!),
      age: each((at) => String(18 + ((at * 37) % 60))).with(-1, 'unknown'),
      site: each((at) => 'xyz'[at % 3]!),
      country: each(() => '40'),
    },
  })
  const colour = (at: number, error: number) => ({ l: 50 + 10 * (lightness[at] ?? 0) + error, a: 10, b: 15 })
  const read = [...subjects, 'without-age']
  const repeats = (subject: string, at: number) =>
    [-1, 1].map((error) => ({ subject, repeat: error + 2, ...colour(at, error) }))
  await seedReadings(api.platform, 'lab', { name: 'meter', origin: 'COLORIMETER' }, read.flatMap(repeats))
  const photos = (subject: string, at: number) =>
    [-20, 20].map((error) => ({
      ...{ subject, image: `${subject}${error}`, device: `camera ${error}`, environment: 'booth' },
      ...colour(at, error),
    }))
  await seedReadings(api.platform, 'lab', { name: 'photos', origin: 'IMAGE' }, read.flatMap(photos))
})

test("on a dataset's subjects, uncorrected photos get the group blamed, and corrected ones do not", async () => {
  const check = await ask()
  const [truth, raw, corrected] = check.versions
  expect(check).toMatchObject({ n: 345, excluded: 2, syntheticCohort: false, risk: 'HIGH' })
  expect(check.exclusions.map(({ reason }) => reason)).toEqual([
    'No reading in "meter".',
    'No single number for "age".',
  ])
  expect(check.groups.map(({ n }) => n)).toEqual([181, 164])
  expect(check.rSquared).toBeCloseTo(0.72, 5)
  expect(check.versions.map(({ control, risk }) => `${control.level} ${risk}`)).toEqual([
    'GROUND_TRUTH LOW',
    'CE HIGH',
    'CED LOW',
  ])
  expect(raw.correlation).toBeCloseTo(1 / Math.sqrt(5), 5)
  expect(raw.cautions).toEqual([{ code: 'UNCONTROLLED_CAPTURE' }])
  expect(kept(raw, 'GROUP')).toBeGreaterThan(0.95)
  expect(kept(raw, 'LIGHTNESS')).toBeLessThan(0.45)
  expect(kept(corrected, 'GROUP')).toBe(kept(truth, 'GROUP'))
  const effects = truth.terms.filter(({ role }) => role !== 'GROUP').flatMap(({ effects }) => effects)
  expect(effects.map(({ name, simulated }) => `${name} ${simulated}`)).toEqual([
    'lightness, per SD 0.01',
    'age, per SD 0.01',
    'site: y against x 0.005',
    'site: z against x 0.01',
  ])
  for (const { simulated, estimate } of effects) expect(Math.abs(estimate.value - simulated)).toBeLessThan(0.002)
  expect(check.summary).toMatch(/used "photos" would more often than not report an effect of "race" that is not there/)
})

test("a subject's mean cancels the cameras, and a small cohort or a reference from photos is cautioned", async () => {
  const check = await ask({ perSubject: 'MEAN', noise: 0.1, reference: { readings: 'photos' } })
  expect(check.versions[1].correlation).toBeCloseTo(1, 5)
  expect(check.risk).toBe('LOW')
  expect(check.cautions.map(({ message }) => message).join()).toMatch(/not from a colorimeter.*Even true lightness/)
})

test.each([
  [{ measured: [] }, 'BAD_INPUT', /at least one measured/],
  [{ measured: Array(9).fill({ readings: 'photos' }) }, 'LIMIT_EXCEEDED', /at most 8/],
  [{ covariates: [{ attribute: 'race' }] }, 'BAD_INPUT', /"race" is named twice/],
  [{ covariates: [{ attribute: 'height' }] }, 'NOT_FOUND', /no attribute "height"/],
  [{ covariates: [{ attribute: 'age', numeric: false }] }, 'LIMIT_EXCEEDED', /"age" has 61 values/],
  [{ covariates: [{ attribute: 'country', numeric: true }] }, 'BAD_INPUT', /"country" is the same for every subject/],
  [{ group: { attribute: 'country' } }, 'BAD_INPUT', /"country" is the same for every subject/],
  [{ where: { subjects: ['person001', 'unread'] } }, 'BAD_INPUT', /at least 25 subjects.*there are 1\. No reading/],
  [{ noise: 0 }, 'BAD_INPUT', /^noise: must be at least/],
])('%j is refused', async (more, code, message) => {
  const { errors } = await api.operator.execute(ON_DATASET, { ...usual, ...more })
  expect(errors).toMatchObject([{ extensions: { code }, message: expect.stringMatching(message) }])
})

test("a guest plans with no data, by default the paper's cohort, and it is called synthetic", async () => {
  const { check } = await (await api.user()).query(planned('resampling: { resamples: 200 }'))
  expect(check).toMatchObject({ n: 345, syntheticCohort: true, cautions: [{ code: 'SYNTHETIC_DATA' }, {}] })
  expect(check.versions.map(({ correlation }) => correlation.toFixed(6)).join()).toBe(
    '1.000000,0.450000,0.780000,0.920000',
  )
  const blamed = check.versions.map((version) => kept(version, 'GROUP'))
  expect(blamed.toSorted()).toEqual([0, 3, 2, 1].map((at) => blamed[at]))
})

test.each([
  ['groupSizes: [10, 10, 10]', /two entries/],
  ['groupSizes: [10, 10001]', /at most 10,000/],
  ['rSquared: 1', /at most 0.99/],
  ['correlations: [1.1]', /at most 1/],
  ['groupSizes: [10000, 10000], resampling: { resamples: 10000 }', /too much work/],
])('a plan with %s is refused', async (args, message) => {
  expect((await api.operator.execute(planned(args))).errors[0].message).toMatch(message)
})

test('a report holds what the query gives, its methods and its frozen inputs', async () => {
  const report = await saveReport(api.operator, 'lab', [{ confounding: usual }])
  const [section] = report.document.sections
  expect(section.figures).toMatchObject(await ask())
  expect(section.arguments).toMatchObject({ effect: 0.01, noise: 0.03, perSubject: 'ONE_READING' })
  expect(section.methods).toMatch(/345 subjects.*one of the subject's readings.*200 bootstrap replicates \(seed 0\)/)
  expect(report.html.match(/<svg/g)).toHaveLength(2 * 2)
  expect(report.html + report.json).not.toMatch(/person\d|NaN|undefined|Infinity/)
  expect(report.html).not.toContain('<b>B</b>')

  const [subjects, raw, corrected] = report.inputs.map(rowsOf)
  expect(Object.keys(subjects[0]).join()).toBe('key,subject,true_lightness,race,age,site')
  expect([subjects.length, raw.length, corrected.length]).toEqual([345, 690, 690])
  const truthOf = new Map(subjects.map(({ key, true_lightness }) => [key, Number(true_lightness)]))
  for (const { key, lightness } of raw) expect(Math.abs(lightness - truthOf.get(key))).toBeCloseTo(20, 3)
})

test('the report of a plan says that it is synthetic, and has no input to freeze', async () => {
  const plan = { groupSizes: [10, 12], correlations: [0, 1], effect: 0, resampling: { resamples: 20 } }
  const { markdown, document } = await saveReport(api.operator, 'lab', [{ syntheticConfounding: plan }])
  expect(document.sections[0].methods).toMatch(/^The cohort was synthetic: two groups of 10 and 12/)
  expect(markdown).not.toMatch(/Frozen inputs|NaN/)
})
