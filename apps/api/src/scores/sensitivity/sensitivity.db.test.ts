// All data here are synthetic.
import { type Comparison, syntheticComparisons } from '@tonemark/core'
import { beforeAll, describe, expect, it } from 'vitest'
import {
  type LabelledPlan,
  labelledScores,
  scoreEvidence,
} from '../../../../../packages/core/src/biometrics/sensitivity/synthetic-verdict.ts'
import { useApi } from '../../../test/api.ts'
import { E } from '../../../test/audits.ts'
import { saveReport } from '../../../test/reports.ts'
import { imageKey, seedScores, seedScoreSet, subjectKey } from '../../../test/scores.ts'
import { seed } from '../../../test/seed.ts'
import { importRatings, tableFile } from '../../../test/tables.ts'

const api = useApi()
const THRESHOLD = 1.5
const RESAMPLING = { resamples: 100, seed: 0, level: 0.95 }
const BUCKETS = ['I-II', 'III-IV', 'V-VI']
const PLANTED = [{}, { matedShift: -0.8, nonMatedShift: 0.6 }, { matedShift: -2, nonMatedShift: 1.5 }]
const OTHERS = 'sources: ["b", "c"]'
const VERDICT = 'verdict { kind message checks { name result } }'
const text = (part: string) => expect.stringContaining(part)

async function point(
  slug: string,
  fields: string,
  { by = '[{ source: "a" }]', scores = 'm', threshold = THRESHOLD } = {},
) {
  const { dataset } = await api.operator.query(`{ dataset(slug: "${slug}") {
    scoreAnalysis(scores: "${scores}", by: ${by}, resampling: { resamples: 100 }) { at(threshold: ${threshold}) { ${fields} } } } }`)
  return dataset.scoreAnalysis.at
}

const study = async (slug: string, args: string, fields: string, options = {}) =>
  (await point(slug, `it: labelSensitivity(${args}) { ${fields} }`, options)).it

/** Sources a, b and c give types II, III or IV, and V, so that every bucket is one step from the next. */
async function seedLabelled(slug: string, plan: Omit<LabelledPlan, 'threshold'>) {
  const set = labelledScores({ ...plan, threshold: THRESHOLD })
  const { scores } = await seedScores(api.platform, slug, set.plan)
  const keys = Array.from(set.labelled.group, (_, at) =>
    plan.labelsByImage ? imageKey(Math.floor(at / plan.captures), at % plan.captures) : subjectKey(at),
  )
  const types = set.labelled.labels.map((labels) => Array.from(labels, (bucket, at) => [2, 3 + (at % 2), 5][bucket]!))
  const unit = plan.labelsByImage ? 'IMAGE' : 'SUBJECT'
  await seed(api.platform, slug, { unit, keys, labels: { a: types[0]!, b: types[1]!, c: types[2]! } })
  const rows = [...syntheticComparisons(set.plan)]
  /** Counted directly from the comparisons. */
  const rateAmong = (rate: string, has: (unit: number, sample: number) => boolean) => {
    const inside = (sample: number) => has(set.unitOf[sample]!, sample)
    const own = rows.filter(
      (row: Comparison) => row.mated === (rate === 'FNMR') && inside(row.probe) && inside(row.reference),
    )
    return own.filter((row) => row.similarity >= THRESHOLD !== row.mated).length / own.length
  }
  const gapUnder = (rate: string, buckets: ArrayLike<number>) =>
    rateAmong(rate, (unit) => buckets[unit] === 2) - rateAmong(rate, (unit) => buckets[unit] === 0)
  return { ...set, scores, keys, types, unit, rateAmong, gapUnder }
}

describe.each([
  ['subjects', false],
  ['images', true],
])('a planted differential, with labels of %s', (slug, labelsByImage) => {
  let planted: Awaited<ReturnType<typeof seedLabelled>>
  beforeAll(async () => {
    planted = await seedLabelled(slug, { seed: 1, subjects: 240, captures: 3, shifts: PLANTED, labelsByImage })
  })

  describe.each(['FNMR', 'FMR'])('in %s', (rate) => {
    it('holds, as it does in the simulations, with the rates of a direct count', async () => {
      const fields = `${VERDICT} pair { a b } bySource { source difference { value } rates { samples groups { name rate { value } } } }`
      const { verdict, pair, bySource } = await study(slug, `rate: ${rate} ${OTHERS}`, fields)
      expect(verdict).toMatchObject({
        kind: 'HOLDS',
        message: text(`${rate} is higher, and so worse, for V-VI than for I-II`),
      })
      expect(verdict.checks).toHaveLength(rate === 'FMR' ? 3 : 4)
      expect(scoreEvidence(planted, rate === 'FMR' ? 'nonMated' : 'mated', RESAMPLING).verdict()).toBe('HOLDS')
      expect(pair).toEqual({ a: 'V-VI', b: 'I-II' })
      expect(bySource).toEqual(
        planted.labelled.labels.map((labels, at) => ({
          source: 'abc'[at],
          difference: { value: expect.closeTo(planted.gapUnder(rate, labels), 12) },
          rates: {
            samples: 720,
            groups: BUCKETS.map((name, bucket) => ({
              name,
              rate: { value: planted.rateAmong(rate, (unit) => labels[unit] === bucket) },
            })),
          },
        })),
      )
    })

    it('gives the intervals of an analysis by that source or grouping', async () => {
      const fields = `bySource { disparity { gap ${E} } rates { groups { rate ${E} } } } sweep(buckets: 2) { grouping disparity { gap ${E} } }`
      const { bySource, sweep } = await study(slug, `rate: ${rate} sources: ["b"]`, fields)
      const afresh = (by: string) =>
        point(slug, `disparity(rate: ${rate}) { gap ${E} } groups { rate: ${rate.toLowerCase()} ${E} }`, { by })
      expect(await afresh('[{ source: "b" }]')).toEqual({ disparity: bySource[1].disparity, ...bySource[1].rates })
      expect(sweep).toHaveLength(5)
      expect((await afresh(`[{ source: "a", grouping: "${sweep[2].grouping}" }]`)).disparity).toEqual(
        sweep[2].disparity,
      )
    })
  })

  it('corrects FNMR toward the true groups, and says why it cannot correct FMR', async () => {
    const fields = `correction { reason witnesses gap ${E} }`
    const { correction } = await study(slug, `rate: FNMR ${OTHERS}`, fields)
    const [truth, plain] = [planted.labelled.group, planted.labelled.labels[0]!].map((labels) =>
      planted.gapUnder('FNMR', labels),
    )
    expect(correction).toMatchObject({ reason: null, witnesses: ['a', 'b', 'c'] })
    expect([correction.gap.low < truth!, correction.gap.high > truth!]).toEqual([true, true])
    if (!labelsByImage) expect(Math.abs(correction.gap.value - truth!)).toBeLessThan(Math.abs(plain! - truth!))
    expect((await study(slug, `rate: FMR ${OTHERS}`, fields)).correction).toMatchObject({
      reason: text('two subjects'),
      gap: { value: null },
    })
  })

  it('finds the grouping that hides it', async () => {
    const { sweep } = await study(slug, 'rate: FMR', 'sweep(buckets: 2) { buckets hides { a b } }')
    expect(sweep[0]).toMatchObject({ hides: { a: 'V', b: 'II' } })
  })
})

// Seeds at which the disputed labels are enough to erase the gap.
describe.each([
  ['fair-fnmr', false, 5, ['FNMR']],
  ['fair-fmr', false, 2, ['FMR']],
  ['fair-images', true, 2, ['FNMR', 'FMR']],
])('a chance gap of a fair matcher in %s', (slug, labelsByImage, seed, rates) => {
  let fair: Awaited<ReturnType<typeof seedLabelled>>
  beforeAll(async () => {
    fair = await seedLabelled(slug, { seed, subjects: 150, captures: 3, labelsByImage })
  })

  it.each(rates)('is erased in %s by the relabellings of the tipping point', async (rate) => {
    const { disparity, it } = await point(
      slug,
      `disparity(rate: ${rate}) { highest lowest } it: labelSensitivity(rate: ${rate} ${OTHERS}) { verdict { kind }
        tippingPoint { count atLeast labels message relabellings { nodes { unit key from to } } } }`,
    )
    const { count, atLeast, labels, message, relabellings } = it.tippingPoint
    expect([labels, relabellings.nodes.length, message]).toEqual([
      fair.keys.length,
      count,
      text(fair.unit.toLowerCase()),
    ])
    expect(atLeast).toBeGreaterThan(0)
    const buckets = [...fair.labelled.labels[0]!]
    const typeOf = (label: string) => ['I', 'II', 'III', 'IV', 'V'].indexOf(label) + 1
    for (const { unit, key, from, to } of relabellings.nodes) {
      const at = fair.keys.indexOf(key)
      expect([unit, typeOf(from)]).toEqual([fair.unit, fair.types[0]![at]])
      expect(fair.types.map((types) => types[at])).toContain(typeOf(to))
      buckets[at] = (typeOf(to) - 1) >> 1
    }
    const [high, low] = [disparity.highest, disparity.lowest].map((name) =>
      fair.rateAmong(rate, (unit) => BUCKETS[buckets[unit]!] === name),
    )
    expect(high).toBeLessThanOrEqual(low!)
    expect(it.verdict.kind).toBe(scoreEvidence(fair, rate === 'FMR' ? 'nonMated' : 'mated', RESAMPLING).verdict())
    expect(it.verdict.kind).not.toBe('HOLDS')
  })

  it('is no gap only within the margin, which is half the overall rate unless given', async () => {
    const { overall, usual, wide, narrow } = await point(
      slug,
      `overall { fmr { value } } usual: labelSensitivity(rate: FMR) { margin }
      wide: labelSensitivity(rate: FMR, margin: 0.5) { verdict { kind } } narrow: labelSensitivity(rate: FMR, margin: 0.001) { verdict { kind } }`,
    )
    expect([usual.margin, wide.verdict.kind, narrow.verdict.kind]).toEqual([
      overall.fmr.value / 2,
      'NO_GAP_FOUND',
      'TOO_LITTLE_DATA',
    ])
  })
})

describe('other kinds of labels and sets', () => {
  const slug = 'mixed'
  let planted: Awaited<ReturnType<typeof seedLabelled>>
  beforeAll(async () => {
    planted = await seedLabelled(slug, { seed: 3, subjects: 200, captures: 4, shifts: PLANTED })
    const { keys, types, unitOf, scores } = planted
    await seedScores(api.platform, slug, planted.plan, { name: 'far', direction: 'DISTANCE' })
    const bare = Array.from(unitOf, (subject, at) => ({ name: `t${at}`, isImage: false, subject: subjectKey(subject) }))
    await seedScoreSet(api.platform, slug, { name: 'bare', samples: bare, scores })
    const images = Array.from(unitOf, (subject, at) => imageKey(subject, at % 4))
    const firstOnly = images.map((_, at) => (at % 4 === 0 ? types[0]![at >> 2]! : null))
    const most = images.map((_, at) => (at % 4 === 3 ? null : types[1]![at >> 2]!))
    await seed(api.platform, slug, {
      keys: images,
      labels: { firstOnly, most },
      attributes: { hand: images.map((_, at) => 'LR'[at % 2]!) },
    })
    await seed(api.platform, slug, {
      unit: 'SUBJECT',
      keys,
      labels: { shuffled: keys.map((_, at) => types[0]![(at * 37) % 200]!) },
    })
    await seed(api.platform, slug, {
      unit: 'SUBJECT',
      keys,
      scale: 'monk',
      labels: { monk: Array.from(planted.labelled.group, (at) => 1 + 4 * at) },
    })
    const wide = ['x', 'y', 'z']
    const rows = images.map((key, at) => [key, ...types.map((labels) => labels[at >> 2]!)])
    await importRatings(api.operator, slug, await tableFile('csv', [['id', ...wide], ...rows]), { wide })
    await api.operator.runJob(
      `mutation { publishPanel(dataset: "${slug}", panel: "p", source: "agreed", model: POOLED_DAWID_SKENE) { id } }`,
    )
  })

  it('depends on the labels if a source does not show it, and needs a second labelling to hold', async () => {
    expect((await study(slug, 'rate: FMR sources: ["shuffled"]', VERDICT)).verdict).toMatchObject({
      kind: 'DEPENDS_ON_LABELS',
      message: text('not confirmed under "shuffled"'),
    })
    expect(await study(slug, 'rate: FMR', `${VERDICT} draws { reason }`)).toMatchObject({
      verdict: { kind: 'TOO_LITTLE_DATA' },
      draws: { reason: text('No sample has a second label') },
    })
  })

  it('is the same for distances, and for samples that have a subject but no image', async () => {
    const fields = `${VERDICT} draws { spread { mean sd } } tippingPoint { count candidates } correction { gap ${E} }`
    const [plain, far, bare] = await Promise.all(
      [{}, { scores: 'far', threshold: -THRESHOLD }, { scores: 'bare' }].map((options) =>
        study(slug, `rate: FNMR ${OTHERS}`, fields, options),
      ),
    )
    expect(plain.draws.spread.sd).toBeGreaterThan(0)
    expect([far, bare]).toEqual([plain, plain])
  })

  it("lets a subject's one labelled image speak for samples without any", async () => {
    const fields = 'draws { spread { mean sd } } tippingPoint { labels }'
    const byPortrait = await study(slug, `rate: FMR ${OTHERS}`, fields, {
      scores: 'bare',
      by: '[{ source: "firstOnly" }]',
    })
    expect(byPortrait).toEqual(await study(slug, `rate: FMR ${OTHERS}`, fields))
  })

  it('compares labels of subjects with labels of images on the samples that both have, and keeps a foreign scale', async () => {
    const { bySource } = await study(
      slug,
      'rate: FNMR sources: ["most", "monk"]',
      'bySource { sameGroups difference { value } rates { samples } }',
    )
    const gap = (labels: Int16Array) =>
      [2, 0]
        .map((bucket) => planted.rateAmong('FNMR', (unit, sample) => labels[unit] === bucket && sample % 4 < 3))
        .reduce((a, b) => a - b)
    const rates = { samples: 600 }
    expect(bySource).toEqual([
      ...planted.labelled.labels
        .slice(0, 2)
        .map((labels) => ({ sameGroups: true, difference: { value: gap(labels) }, rates })),
      { sameGroups: false, difference: { value: null }, rates },
    ])
  })

  it("takes a consensus's panel, and what it is crossed with as exact", async () => {
    const fields =
      'panels verdict { kind } draws { basis } correction { witnesses groups { name } } bySource { rates { groups { name rate { value } } } }'
    const found = await study(slug, 'rate: FNMR sources: ["b"]', fields, {
      by: '[{ attribute: "hand" }, { source: "agreed" }]',
    })
    expect(found).toMatchObject({ panels: ['p'], verdict: { kind: 'HOLDS' }, draws: { basis: text('stored with') } })
    expect(found.bySource[1].rates.groups).toEqual(
      ['L', 'R'].flatMap((hand, side) =>
        BUCKETS.map((name, bucket) => ({
          name: `${hand} × ${name}`,
          rate: {
            value: planted.rateAmong(
              'FNMR',
              (unit, sample) => planted.labelled.labels[1]![unit] === bucket && sample % 2 === side,
            ),
          },
        })),
      ),
    )
  })

  it('says so where no error is made, or no sample has a group', async () => {
    const fields = `${VERDICT} margin draws { spread { mean } } tippingPoint { count } correction { gap { value } } sweep(buckets: 2) { audited }`
    expect(await study(slug, `rate: FNMR ${OTHERS}`, fields, { threshold: -100 })).toMatchObject({
      verdict: { kind: 'TOO_LITTLE_DATA' },
      margin: 0,
      tippingPoint: { count: 0 },
    })
    const { dataset } = await api.operator
      .query(`{ dataset(slug: "${slug}") { scoreAnalysis(scores: "m", by: [{ source: "a" }], where: { keys: [] }) {
      at(threshold: 1) { labelSensitivity(rate: FNMR ${OTHERS}) { ${fields} } } } } }`)
    expect(dataset.scoreAnalysis.at.labelSensitivity.verdict).toMatchObject({
      kind: 'TOO_LITTLE_DATA',
      message: text('two groups'),
    })
  })

  it('refuses groups that rest on no labels, unknown sources and impossible margins', async () => {
    await expect(study(slug, 'rate: FMR', VERDICT, { by: '[{ attribute: "group" }]' })).rejects.toThrow(
      'by a label source',
    )
    await expect(study(slug, 'rate: FMR sources: ["nobody"]', VERDICT)).rejects.toThrow('no label source "nobody"')
    await expect(study(slug, 'rate: FMR margin: 0', VERDICT)).rejects.toThrow('above 0')
  })

  it('goes into a report as the query gives it', async () => {
    const save = (more: object) =>
      saveReport(api.operator, slug, [
        {
          scoreAnalysis: {
            scores: 'm',
            by: [{ source: 'a' }],
            threshold: THRESHOLD,
            resampling: { resamples: 100 },
            ...more,
          },
        },
      ])
    const report = await save({ labelSensitivity: ['FNMR', 'FMR'].map((rate) => ({ rate, sources: ['b', 'c'] })) })
    const fields = `${VERDICT} bySource { source difference ${E} } draws { spread { mean } } correction { gap ${E} } tippingPoint { count }`
    expect(report.document.sections[0].figures.labelSensitivity).toMatchObject([
      await study(slug, `rate: FNMR ${OTHERS}`, fields),
      await study(slug, `rate: FMR ${OTHERS}`, fields),
    ])
    for (const words of [
      'FNMR: The gap holds.',
      'Label sensitivity of FMR: the tipping point',
      'FMR cannot be corrected',
      'The threshold was held fixed',
    ]) {
      expect([report.markdown, report.html]).toEqual([text(words), text(words)])
    }
    expect((await save({ labelSensitivity: [] })).markdown).not.toContain('Label sensitivity')
    await expect(save({ labelSensitivity: [{ rate: 'FMR' }, { rate: 'FMR' }] })).rejects.toThrow('only once')
  })
})
