import { readFileSync } from 'node:fs'
import { sortedScores, syntheticComparisons } from '@tonemark/core'
import { beforeAll, describe, expect, it } from 'vitest'
import fixture from '../../../../../packages/core/fixtures/biometrics.json' with { type: 'json' }
import { hasPublicData, publicData } from '../../../../../test/support/requirements.ts'
import { useApi } from '../../../test/api.ts'
import { E } from '../../../test/audits.ts'
import { importScores, PAIR_COLUMNS } from '../../../test/score-imports.ts'
import { imageKey, seedScoreLists, seedScores, subjectKey } from '../../../test/scores.ts'
import { seed } from '../../../test/seed.ts'

const api = useApi()
const near = (value: number) => expect.closeTo(value, 10)
const codes = (cautions: { code: string }[]) => cautions.map(({ code }) => code)
const query = (slug: string, args: string, fields: string) =>
  `{ dataset(slug: "${slug}") { scoreAnalysis(${args}) { ${fields} } } }`
const ask = async (slug: string, args: string, fields: string) =>
  (await api.operator.query(query(slug, args, fields))).dataset.scoreAnalysis
const refusal = (slug: string, args: string, fields = 'n') =>
  api.operator.execute(query(slug, args, fields)).then(({ errors }) => errors?.[0]?.extensions)

describe.each([
  { name: 'similar', direction: 'SIMILARITY', sign: 1 },
  { name: 'distant', direction: 'DISTANCE', sign: -1 },
] as const)('beside scikit-learn and bob.measure, as a $direction', ({ name, direction, sign }) => {
  const plan = { seed: 1, groups: [{ subjects: 45 }], captures: fixture.captures }
  const BY_SITE = 'scores: "m", by: [{ attribute: "site" }]'
  const AT = `at(threshold: ${sign * fixture.threshold})`

  beforeAll(async () => {
    const pairs = [...syntheticComparisons(plan)].map((pair, at) => ({ ...pair, similarity: fixture.scores[at]! }))
    await seedScores(api.platform, name, plan, { direction, scores: sortedScores(pairs) })
    const keys = Array.from({ length: 45 }, (_, at) => subjectKey(at))
    await seed(api.platform, name, { unit: 'SUBJECT', keys, attributes: { site: keys.map((_, at) => String(at % 3)) } })
  })

  it('gives the same distributions, EER, d′, FNMR at an FMR and CMC, overall and by group', async () => {
    const fields = `mated { count mean sd } nonMated { count mean sd } eer ${E} dPrime ${E} fnmrAt(fmr: ${fixture.fmr}) ${E}
      identification { rank(k: 2) ${E} cmc { rate } candidates cautions { code } }`
    const { n, eitherWay, overall, groups } = await ask(
      name,
      BY_SITE,
      `n eitherWay overall { ${fields} } groups { ${fields} }`,
    )
    expect([n, eitherWay]).toEqual([fixture.scores.length, true])
    const expected = [fixture.overall, ...fixture.groups]
    expect([overall, ...groups]).toMatchObject(
      expected.map(({ mated, nonMated, figures, cmc }) => ({
        mated: { count: mated.count, mean: near(sign * mated.mean), sd: near(mated.sd) },
        nonMated: { count: nonMated.count, mean: near(sign * nonMated.mean), sd: near(nonMated.sd) },
        eer: { value: near(figures.eer) },
        dPrime: { value: near(figures.dPrime) },
        fnmrAt: { value: near(figures.fnmrAt) },
        identification: {
          rank: { value: near(cmc[1]!) },
          cmc: cmc.map((rate) => ({ rate: near(rate) })),
          candidates: 134,
          cautions: [],
        },
      })),
    )
    for (const { eer, dPrime, fnmrAt, identification } of [overall, ...groups]) {
      for (const { low, value, high } of [eer, dPrime, fnmrAt, identification.rank])
        expect(low < value && value < high).toBe(true)
    }
  })

  it('gives the same DET curve, and thresholds in its own direction', async () => {
    const { overall, at, strict } = await ask(
      name,
      'scores: "m"',
      `at { threshold } strict: at(fmr: 0.01) { threshold overall { fmr { value } } }
      overall { eerThreshold thresholdAt(fmr: 0.01) curve(points: 2000) { threshold fmr fnmr } }`,
    )
    const [fmr, fnmr, thresholds] = fixture.det as [number[], number[], number[]]
    thresholds.forEach((threshold, point) =>
      expect(overall.curve).toContainEqual({
        threshold: near(sign * threshold),
        fmr: near(fmr[point]!),
        fnmr: near(fnmr[point]!),
      }),
    )
    expect([at.threshold, strict.threshold]).toEqual([overall.eerThreshold, overall.thresholdAt])
    expect(sign * strict.threshold).toBeGreaterThan(sign * at.threshold)
    expect(strict.overall.fmr.value).toBe(overall.curve.find((point) => point.fmr <= 0.01).fmr)
  })

  it('gives the same rates, matrix and summaries at a shared threshold', async () => {
    const summaries = Object.keys(fixture.differentials).map(
      (own) => `${own}(${own.startsWith('max') ? 'rate: FMR' : `weight: ${fixture.weight}`}) ${E}`,
    )
    const { at } = await ask(
      name,
      BY_SITE,
      `${AT} { groups { fmr ${E} fnmr ${E} } fmrMatrix { fmr ${E} } ${summaries.join(' ')} }`,
    )
    expect(at.groups).toMatchObject(
      fixture.groups.map(({ figures }) => ({ fmr: { value: near(figures.fmr) }, fnmr: { value: near(figures.fnmr) } })),
    )
    expect(at.fmrMatrix).toMatchObject(fixture.matrix.eitherWay.map((value) => ({ fmr: { value: near(value) } })))
    expect(at.fmrMatrix[4].fmr).toEqual(at.groups[1].fmr)
    for (const [summary, expected] of Object.entries(fixture.differentials)) {
      const { low, value, high } = at[summary]
      expect([value, low < value, value < high]).toEqual([near(expected), true, true])
    }
    const asGiven = await ask(
      name,
      `${BY_SITE}, eitherWay: false`,
      `${AT} { fmrMatrix { fmr { value } } } overall { identification { probesWithoutMate cautions { code } } }`,
    )
    expect(asGiven.at.fmrMatrix).toEqual(fixture.matrix.asGiven.map((value) => ({ fmr: { value: near(value) } })))
    expect(asGiven.overall.identification).toEqual({
      probesWithoutMate: 44,
      cautions: [{ code: 'ASSUMPTION_IN_DOUBT' }],
    })
  })

  it('gives the Z of each pair, and histograms with shared edges', async () => {
    const bars = 'histogram(bins: 17) { from count }'
    const { zPairs, overall, groups } = await ask(
      name,
      BY_SITE,
      `zPairs { a b mated nonMated } overall { mated { ${bars} } nonMated { ${bars} } } groups { mated { ${bars} } }`,
    )
    const [a, , b] = fixture.groups.map(({ mated }) => mated)
    expect(zPairs).toHaveLength(3)
    expect(zPairs[1]).toMatchObject({
      a: '0',
      b: '2',
      mated: near(Math.abs(a!.mean - b!.mean) / Math.sqrt(a!.sd ** 2 + b!.sd ** 2)),
    })
    const counts = overall.mated.histogram.map(
      ({ count }, bin: number) => count + overall.nonMated.histogram[bin].count,
    )
    expect(sign > 0 ? counts : counts.reverse()).toEqual(fixture.histogram)
    expect(groups[2].mated.histogram.map(({ from }) => from)).toEqual(
      overall.nonMated.histogram.map(({ from }) => from),
    )
  })

  it('gives under a filter what it gives for that group', async () => {
    const fields = 'subjects samples eer { value } nonMated { count }'
    const { groups } = await ask(name, BY_SITE, `groups { ${fields} }`)
    const { overall } = await ask(
      name,
      'scores: "m", where: { attributes: [{ name: "site", in: ["1"] }] }',
      `overall { ${fields} }`,
    )
    expect(overall).toEqual({ ...groups[1], subjects: 15, samples: 45 })
  })
})

describe('a synthetic matcher that is worse for one group', () => {
  const groups = [
    { subjects: 60 },
    { subjects: 60 },
    { subjects: 60, matedShift: -1, nonMatedShift: 0.8 },
    { subjects: 3 },
  ]
  const BY_GROUP = 'scores: "m", by: [{ attribute: "group" }], resampling: { resamples: 300 }'

  beforeAll(async () => {
    await seedScores(api.platform, 'planted', { seed: 2, groups, captures: 3 })
    const keys = Array.from({ length: 180 }, (_, subject) =>
      [0, 1, 2].map((capture) => imageKey(subject, capture)),
    ).flat()
    await seed(api.platform, 'planted', {
      keys,
      attributes: { session: keys.map((_, at) => (at % 3 ? 'later' : 'first')) },
    })
  })

  it('finds that group apart, the others alike, and leaves out the small one', async () => {
    const gaps = `gap ${E} highest omitted { name } pairs { a b difference ${E} }`
    const { at, eerDisparity, cautions } = await ask(
      'planted',
      BY_GROUP,
      `cautions { code } eerDisparity { ${gaps} }
      at(fmr: 0.02) { fmr: disparity(rate: FMR) { ${gaps} } fnmr: disparity(rate: FNMR) { ${gaps} } garbe ${E} }`,
    )
    for (const { gap, highest, omitted, pairs } of [at.fmr, at.fnmr, eerDisparity]) {
      expect([gap.low > 0, highest, omitted]).toEqual([true, 'C', [{ name: 'D' }]])
      expect(pairs.map(({ difference: { low, high } }) => low < 0 && high > 0)).toEqual([true, false, false])
    }
    expect(at.garbe).toMatchObject({ reason: expect.stringContaining('omits D') })
    expect(at.garbe.low).toBeGreaterThan(0)
    expect(codes(cautions)).toEqual(['SMALL_GROUP'])
  })

  it('bounds a rate without errors from above, and has no ratio to it', async () => {
    const { at } = await ask(
      'planted',
      BY_GROUP,
      `at(threshold: 7) { groups { falseMatches fmr ${E} }
      inequityRate ${E} onlyFnmr: inequityRate(weight: 0) { value } maxOverGeometricMean(rate: FMR) { value } garbe(weight: 1) ${E} }`,
    )
    // SciPy's exact interval of 0 in 1,770 pairs of subjects.
    expect(at.groups[0]).toEqual({
      falseMatches: 0,
      fmr: { value: 0, low: 0, high: expect.closeTo(0.002082, 6), reason: null },
    })
    expect(at.inequityRate).toMatchObject({ value: null, reason: 'The FMR of A is 0, so a ratio to it is undefined.' })
    expect(at).toMatchObject({
      onlyFnmr: { value: expect.closeTo(1, 1) },
      maxOverGeometricMean: { value: null },
      garbe: { value: 0, low: 0, high: 1 },
    })
  })

  it('says when an FMR is too low to be seen', async () => {
    const { groups } = await ask('planted', BY_GROUP, `groups { fnmrAt(fmr: 0.001) ${E} }`)
    expect(groups[0].fnmrAt.reason).toBeNull()
    expect(groups[3].fnmrAt).toMatchObject({ low: null, reason: expect.stringContaining('27 non-mated comparisons') })
  })

  it('counts mated comparisons across groups only overall, and says so', async () => {
    const answer = await ask(
      'planted',
      'scores: "m", by: [{ attribute: "session" }]',
      'matedAcrossGroups cautions { code } groups { name ungrouped mated { count mean } eer { reason } }',
    )
    expect(answer.matedAcrossGroups).toBe(360)
    expect(codes(answer.cautions)).toEqual(['UNEVEN_MISSING'])
    expect(answer.groups).toMatchObject([
      { name: 'first', mated: { count: 0, mean: null }, eer: { reason: 'There is no mated comparison.' } },
      { name: 'later', mated: { count: 180 } },
      { ungrouped: true, mated: { count: 9 } },
    ])
  })

  it('gives reasons, not errors, when nothing passes the filter', async () => {
    const answer = await ask(
      'planted',
      `${BY_GROUP}, where: { keyContains: "none" }`,
      `n cautions { code } zPairs { a } at { threshold }
      overall { eer { value } curve { fmr } mated { histogram { count } } identification { rank { value } } }
      fixed: at(threshold: 1) { fmrMatrix { probe } garbe { value } }`,
    )
    expect(answer).toEqual({
      ...{ n: 0, cautions: [], zPairs: [], at: null, fixed: { fmrMatrix: [], garbe: { value: null } } },
      overall: { eer: { value: null }, curve: [], mated: { histogram: [] }, identification: { rank: { value: null } } },
    })
  })

  it.each([
    ['at(threshold: 1, fmr: 0.1) { threshold }', 'fmr'],
    ['at(fmr: 5) { threshold }', 'fmr'],
    ['at { garbe(weight: -1) { value } }', 'weight'],
    ['overall { curve(points: 1000000) { fmr } }', 'points'],
    ['overall { mated { histogram(bins: 0) { count } } }', 'bins'],
    ['overall { identification { rank(k: 0) { value } } }', 'k'],
  ])('refuses %s', async (fields, field) => {
    expect(await refusal('planted', BY_GROUP, fields)).toMatchObject({ code: 'BAD_INPUT', field })
  })
})

describe('who is a probe', () => {
  type Row = [probe: number, reference: number, score: number | string]
  const plan = { seed: 3, groups: [{ subjects: 12 }], captures: 2, separation: 1.5 }
  const once = [...syntheticComparisons(plan)].map(({ probe, reference, similarity }): Row => [
    probe,
    reference,
    similarity,
  ])
  const matrix = [...once, ...once.map(([probe, reference, score]): Row => [reference, probe, score])]
  const neverScored = (references: number[]) => references.map((reference): Row => [99, reference, 'NaN'])
  const everyone = [...Array(24).keys()]
  const RANKS = 'eitherWay overall { identification { probes cmc { rate } cautions { message } } }'

  async function store(slug: string, rows: Row[], args = {}) {
    const lines = rows.map(([a, b, score]) => [`i${a}`, `i${b}`, score, Number(a >> 1 === b >> 1)].join())
    const file = ['probe,reference,score,mated', ...lines].join('\n')
    await importScores(api.operator, slug, file, { ...PAIR_COLUMNS, mated: 'mated', ...args })
  }

  beforeAll(() => store('matrix', matrix))

  it.each([
    ['a sample that failed against all others', [...once, ...neverScored(everyone)], {}],
    ['a failure that was tried again', [[1, 0, 'NaN'] as Row, ...once], {}],
    ['a failure, from a matrix without its repeats', [[1, 0, 'NaN'] as Row, ...matrix], { dropRepeats: true }],
  ])('each pair once, with %s, ranks as the full matrix does', async (name, rows, args) => {
    const slug = name.replace(/\W+/g, '-').slice(0, 30).replace(/-$/, '')
    await store(slug, rows, args)
    const full = await ask('matrix', 'scores: "m"', RANKS)
    expect(full).toMatchObject({ eitherWay: false, overall: { identification: { probes: 24, cautions: [] } } })
    expect(await ask(slug, 'scores: "m"', RANKS)).toEqual({ ...full, eitherWay: true })
  })

  it.each([
    ['lacks-one', once.slice(0, -1), true],
    ['repeats-one', [...once, once[0]!], true],
    ['search', matrix.filter(([a, b]) => a % 2 === 1 && b % 2 === 0), false],
    [
      'failing-search',
      [...matrix.filter(([a, b]) => a % 2 > b % 2), ...Array(9).fill(neverScored(everyone)).flat()],
      false,
    ],
    ['gallery-also-probes', matrix.filter(([, reference]) => reference % 2 === 0), false],
  ])('follows from the design: %s', async (slug, rows, eitherWay) => {
    await store(slug, rows)
    expect(await ask(slug, 'scores: "m"', 'eitherWay')).toEqual({ eitherWay })
  })

  it('cautions that a full matrix taken either way counts each reference twice, under a filter too', async () => {
    const args = 'scores: "m", eitherWay: true, where: { keys: ["i0", "i1", "i2", "i3"] }'
    expect((await ask('matrix', args, RANKS)).overall.identification.cautions).toEqual([
      { message: expect.stringContaining('the same reference more than once') },
    ])
  })
})

describe('plain lists', () => {
  const EER = `cautions { code } overall { eer ${E} subjects identification { probes } }`

  it('have an EER of a half if all scores are equal, and cannot be grouped', async () => {
    await seedScoreLists(api.platform, 'equal', { mated: [0.5, 0.5], nonMated: [0.5, 0.5] })
    const { overall, cautions } = await ask('equal', 'scores: "m", where: {}', EER)
    expect(overall).toMatchObject({ eer: { value: 0.5 }, subjects: null, identification: null })
    expect(codes(cautions)).toEqual(['ASSUMPTION_IN_DOUBT'])
    expect(await refusal('equal', 'scores: "m", by: [{ attribute: "sex" }]')).toMatchObject({
      code: 'BAD_INPUT',
      field: 'by',
    })
  })

  it('get a caution if distances were imported as similarities', async () => {
    await seedScoreLists(api.platform, 'reversed', { mated: [0.1, 0.2, 0.3], nonMated: [0.25, 0.8, 0.9] })
    expect(codes((await ask('reversed', 'scores: "m"', EER)).cautions)).toContain('REVERSED_SCORES')
  })

  it.skipIf(!hasPublicData).each([
    ['exp1', 0.080963],
    ['exp2', 0.044466],
  ])("give the EER of pyeer's %s", async (name, eer) => {
    const list = (kind: string) =>
      readFileSync(publicData('scores', 'pyeer', `${name}_${kind}.txt`), 'utf8')
        .trim()
        .split('\n')
        .map(Number)
    await seedScoreLists(api.platform, name, { mated: list('true'), nonMated: list('false') })
    const { low, value, high } = (await ask(name, 'scores: "m"', EER)).overall.eer
    expect([value, low < value, value < high]).toEqual([expect.closeTo(eer, 6), true, true])
  })
})
