import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, it } from 'vitest'
import fixture from '../../../../packages/core/fixtures/fairness.json' with { type: 'json' }
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { useApi } from '../../test/api.ts'
import { askAudit, E } from '../../test/audits.ts'
import { importPredictions, seedPredictions } from '../../test/predictions.ts'
import { seed } from '../../test/seed.ts'
import { importLabels } from '../../test/tables.ts'

const api = useApi()
const near = (value: number, places = 6) => expect.closeTo(value, places)
const keysOf = (length: number) => Array.from({ length }, (_, at) => `k${String(at).padStart(3, '0')}`)
const codes = (cautions: { code: string }[]) => cautions.map(({ code }) => code)

describe('beside Fairlearn', () => {
  const expected = fixture.cases[2]!
  const keys = keysOf(expected.score.length)
  const BY_SITE = `predictions: "m", by: [{ attribute: "site" }], threshold: ${expected.threshold}`
  const ask = (fields: string, args = BY_SITE) => askAudit(api, 'ties', args, fields)

  beforeAll(async () => {
    const attributes = { site: [...expected.group], age: keys.map((_, at) => String(at % 80)) }
    await seed(api.platform, 'ties', { keys, attributes })
    await seedPredictions(api.operator, 'ties', 'm', { keys, score: expected.score, truth: [...expected.truth] })
  })

  it.each(Object.keys(expected.gap) as (keyof typeof expected.gap)[])('gives the same %s', async (metric) => {
    const of = `(metric: ${metric})`
    const { groups, overall, gap, disparity } = await ask(`groups { metric${of} ${E} } overall { metric${of} ${E} }
      gap${of} ${E} disparity${of} { ratio ${E} pairs { a b difference ${E} ratio { value } } }`)
    const values = expected.byGroup[metric]
    expect(groups).toMatchObject(values.map((value) => ({ metric: { value: near(value, 12), reason: null } })))
    expect(overall.metric.value).toEqual(near(expected.overall[metric], 12))
    expect(gap.value).toEqual(near(expected.gap[metric], 12))
    expect(disparity.ratio.value).toEqual(near(expected.ratio[metric], 12))
    expect(disparity.pairs).toHaveLength(6)
    expect(disparity.pairs[2]).toMatchObject({
      ...{ a: '0', b: '3' },
      difference: { value: near(values[0]! - values[3]!) },
      ratio: { value: near(values[0]! / values[3]!) },
    })
    for (const { low, value, high } of [gap, disparity.ratio, overall.metric, disparity.pairs[2].difference]) {
      expect([low < value, value < high]).toEqual([true, true])
    }
  })

  it('gives the same intervals for the same seed, whatever else is asked, and others for another', async () => {
    const gap = async (seed: number, also = '') =>
      (await ask(`${also} gap(metric: AUC) ${E}`, `${BY_SITE}, resampling: { seed: ${seed} }`)).gap
    const first = await gap(5, `brier: gap(metric: BRIER) ${E}`)
    const narrowed = `${BY_SITE}, minGroupSize: 11, calibrationBins: 9, resampling: { seed: 5 }`
    expect((await ask(`gap(metric: AUC) ${E}`, narrowed)).gap).toEqual(first)
    expect((await gap(6)).high).not.toBe(first.high)
  })

  it('crosses attributes, with bins, after a filter', async () => {
    const args = `predictions: "m", by: [{ attribute: "site" }, { attribute: "age", bins: [40] }],
      where: { attributes: [{ name: "site", in: ["1"] }] }`
    const young = keys.filter((_, at) => expected.group[at] === '1' && at % 80 < 40).length
    const all = [...expected.group].filter((site) => site === '1').length
    expect(await ask('n groups { name n }', args)).toEqual({
      n: all,
      groups: [
        { name: '1 × <40', n: young },
        { name: '1 × 40+', n: all - young },
      ],
    })
  })

  it('says why there is no figure when the filter leaves nothing', async () => {
    const none = { value: null, reason: 'No image has a prediction and passes the filter.' }
    const fields = `n groups { name } overall { n metric(metric: AUC) ${E} } gap(metric: AUC) ${E} cautions { code }`
    expect(await ask(fields, `${BY_SITE}, where: { keys: [] }`)).toMatchObject({
      ...{ n: 0, groups: [], gap: none },
      overall: { n: 0, metric: none },
    })
  })

  it.each([
    ['predictions: "x", by: [{ attribute: "site" }]', 'NOT_FOUND', /no prediction set "x". It has: m/],
    ['predictions: "m", by: []', 'BAD_INPUT', /1 to 4/],
    [`${BY_SITE}, calibrationBins: 101`, 'BAD_INPUT', /calibrationBins: must be at most 100/],
    [`${BY_SITE}, minGroupSize: 0`, 'BAD_INPUT', /minGroupSize/],
    ['predictions: "m", by: [{ attribute: "age" }], minGroupSize: 1', 'LIMIT_EXCEEDED', /at most 50 groups/],
  ])('refuses %s', async (args, code, message) => {
    await expect(ask('disparity(metric: ACCURACY) { pairs { a } }', args)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    })
  })
})

describe('awkward data', () => {
  const keys = keysOf(62)
  // Twenty images each of I-II and III-IV, twenty of V-VI with no positive, one without a type, one unpredicted.
  const types = keys.map((_, at) => (at < 60 ? 1 + 2 * Math.floor(at / 20) : null))
  const truth = keys.map((_, at) => (at === 61 ? null : Number(at < 40 && at % 2 === 0)))
  const score = truth.map((positive, at) => (at % (at < 20 ? 10 : 5) === 0 ? 1 - positive! : positive) * 0.5 + 0.25)
  const ask = (predictions: string, fields: string) =>
    askAudit(api, 'odd', `predictions: "${predictions}", by: [{ source: "a" }]`, fields)

  beforeAll(async () => {
    await seed(api.platform, 'odd', { keys, labels: { a: types } })
    const put = (name: string, data: object) =>
      seedPredictions(api.operator, 'odd', name, { keys, truth, score, ...data })
    await put('m', {})
    await put('logits', { score: score.map((value) => -10 * value) })
    await put('perfect', { truth: truth.with(0, 0).with(1, null), score: truth.with(0, 0) })
    const classes = keys.map((_, at) => ['nevus', 'mel', 'bcc'][at % 3]!)
    const predicted = classes.map((name, at) => (at >= 20 && at < 25 ? 'scc' : name))
    await seedPredictions(api.operator, 'odd', 'classes', { keys, truth: classes, predicted })
  })

  it('keeps a group without positives in the table, and says that the gap omits it', async () => {
    const { groups, gap, disparity, ...coverage } = await ask(
      'm',
      `n excluded exclusions { reason } groups { name ungrouped compared positives metric(metric: SENSITIVITY) ${E} }
       gap(metric: SENSITIVITY) ${E} disparity(metric: SENSITIVITY) { highest lowest omitted { name reason } }`,
    )
    expect(coverage).toEqual({ n: 61, excluded: 1, exclusions: [{ reason: 'No prediction in "m".' }] })
    const reason = 'There is no positive case, so sensitivity is undefined.'
    expect(groups).toMatchObject([
      { name: 'I-II', positives: 10, metric: { value: 0.8 } },
      { name: 'III-IV', metric: { value: 0.8 } },
      { name: 'V-VI', compared: true, positives: 0, metric: { value: null, low: null, reason } },
      { name: 'No value', ungrouped: true, compared: false },
    ])
    expect(gap).toMatchObject({ value: 0, low: 0, reason: expect.stringContaining('omits V-VI') })
    expect(disparity.omitted).toEqual([
      { name: 'V-VI', reason },
      { name: 'No value', reason: 'These images are in no group.' },
    ])
  })

  it('ranks logits, but does not calibrate them, and doubts their direction and threshold', async () => {
    const audit = await ask('logits', `metrics overall { calibration { n } } gap(metric: ECE) ${E} cautions { code }`)
    expect(audit.metrics).toEqual(['AUC', 'ACCURACY', 'BALANCED_ACCURACY', 'SENSITIVITY', 'SPECIFICITY'])
    expect(audit).toMatchObject({
      overall: { calibration: null },
      gap: { value: null, reason: expect.stringContaining('not probabilities') },
    })
    expect(codes(audit.cautions)).toEqual(expect.arrayContaining(['ONE_SIDED_THRESHOLD', 'REVERSED_SCORES']))
    expect(codes((await ask('m', 'cautions { code }')).cautions)).toEqual(['IMAGE_JUDGED_TYPE', 'SMALL_GROUP'])
  })

  it('gives accuracy alone for predicted classes', async () => {
    const fields = `metrics groups { positives metric(metric: ACCURACY) { value } } gap(metric: AUC) { reason }`
    expect(await ask('classes', fields)).toEqual({
      metrics: ['ACCURACY'],
      groups: [1, 0.75, 1, 1].map((value) => ({ positives: null, metric: { value } })),
      gap: { reason: 'Predicted classes give only accuracy.' },
    })
  })

  it('compares two models on the images where both predict the same truth', async () => {
    const of = '(metric: ACCURACY)'
    const fields = `a { n exclusions { reason count } } b { n gap${of} { value } } gapDifference${of} ${E}
      groups { difference${of} { value } } overall { difference${of} ${E} }`
    const { versus } = await ask('m', `versus(predictions: "perfect") { ${fields} }`)
    expect(versus).toMatchObject({
      a: {
        n: 59,
        exclusions: [{ count: 1 }, { count: 1 }, { reason: expect.stringContaining('different truths'), count: 1 }],
      },
      b: { n: 59, gap: { value: 0 } },
      groups: [-1 / 18, -0.2, -0.2, -1].map((value) => ({ difference: { value: near(value) } })),
      overall: { difference: { value: near(-10 / 59) } },
      gapDifference: { value: near(0.2 - 1 / 18) },
    })
    expect(versus.overall.difference.high).toBeLessThan(0)
    expect(versus.gapDifference.low).toBeLessThan(0)
    await expect(ask('m', 'versus(predictions: "classes") { a { n } }')).rejects.toThrow(/one holds scores/)
  })
})

it('counts subjects, not images, toward the size of a group and the width of an interval', async () => {
  const keys = keysOf(200)
  const right = keys.map((_, at) => Number(Math.floor(at / 10) % 3 > 0))
  const width = async (slug: string, subjects?: string[]) => {
    await seed(api.platform, slug, { keys, labels: { a: keys.map((_, at) => (at < 150 ? 1 : 6)) }, subjects })
    await seedPredictions(api.operator, slug, 'm', { keys, truth: keys.map(() => 1), score: right })
    const fields = `groups { subjects compared metric(metric: ACCURACY) ${E} }`
    const { groups } = await askAudit(api, slug, 'predictions: "m", by: [{ source: "a" }]', fields)
    return { width: groups[0].metric.high - groups[0].metric.low, dark: groups[1] }
  }
  const alone = await width('alone')
  const together = await width(
    'together',
    keys.map((_, at) => `s${Math.floor(at / 10)}`),
  )
  expect([alone.dark, together.dark]).toMatchObject([
    { subjects: 50, compared: true },
    { subjects: 5, compared: false },
  ])
  expect(together.width / alone.width).toEqual(near(Math.sqrt(10), 0))
})

// Expected values: scikit-learn, on the public files of Pacheco et al. (2020) and of students at ITU Copenhagen.
it.skipIf(!hasPublicData)('reproduces the audit of a model on PAD-UFES-20', async () => {
  const file = (name: string) => ({ [name]: readFileSync(publicData('pad-ufes-20', name)) })
  const sources = [{ name: 'type', column: 'fitspatrick' }]
  await importLabels(api.operator, 'pad', file('metadata.csv'), { key: 'img_id', sources, method: 'IN_PERSON' })
  const columns = { key: 'img_id', score: 'probability_cancer', truth: 'true_label', subject: 'patient_id' }
  await importPredictions(api.operator, 'pad', file('elephant_predictions_extended.csv'), columns)
  const fields = `gap(metric: ACCURACY) ${E} cautions { code message } groups { name n positives
    auc: metric(metric: AUC) { value } balanced: metric(metric: BALANCED_ACCURACY) { value } brier: metric(metric: BRIER) { value } }`
  const audit = await askAudit(api, 'pad', 'predictions: "m", by: [{ source: "type" }]', fields)
  const figures = (auc: number, balanced: number, brier: number) => ({
    auc: { value: near(auc) },
    balanced: { value: near(balanced) },
    brier: { value: near(brier) },
  })
  expect(audit.groups).toMatchObject([
    { name: 'I-II', n: 218, ...figures(0.71142, 0.650243, 0.221787) },
    { name: 'III-IV', n: 80, ...figures(0.810484, 0.802867, 0.20917) },
    { name: 'V-VI', n: 1, auc: { value: null } },
    { name: 'No value', n: 111, positives: 0 },
  ])
  expect(audit.gap).toMatchObject({ value: near(0.027752), low: 0 })
  expect(codes(audit.cautions)).toEqual(['SMALL_GROUP', 'UNEVEN_MISSING'])
  expect(audit.cautions[1].message).toContain('111 images without a group, 0.0% are positive')
})
