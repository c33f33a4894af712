import { beforeAll, describe, expect, it } from 'vitest'
import { syntheticAudit } from '../../../../../packages/core/src/fairness/synthetic-audits.ts'
import { syntheticVerdict } from '../../../../../packages/core/src/fairness/synthetic-verdict.ts'
import { useApi } from '../../../test/api.ts'
import { askAudit, E, seedAudit } from '../../../test/audits.ts'
import { seedPredictions } from '../../../test/predictions.ts'
import { seed } from '../../../test/seed.ts'
import { importRatings, tableFile } from '../../../test/tables.ts'

const api = useApi()
const QUICK = 'predictions: "m", resampling: { resamples: 200 }'
const VERDICT = 'verdict { kind message checks { name result } }'
const text = (part: string) => expect.stringContaining(part)

async function study(slug: string, args: string, fields: string, by = '[{ source: "a" }]') {
  const metric = args.includes('metric:') ? '' : 'metric: ACCURACY'
  return (await askAudit(api, slug, `${QUICK}, by: ${by}`, `it: labelSensitivity(${metric} ${args}) { ${fields} }`)).it
}

/** Counted directly. */
function accuracy(correct: Uint8Array, inGroup: (image: number) => boolean) {
  const own = correct.filter((_, image) => inGroup(image))
  return own.reduce((sum, right) => sum + right, 0) / own.length
}
const gapBetweenEnds = (correct: Uint8Array, buckets: Int16Array) =>
  accuracy(correct, (at) => buckets[at] === 0) - accuracy(correct, (at) => buckets[at] === 2)

describe('a planted gap of 0.3', () => {
  const OTHERS = 'sources: ["b", "c"]'
  let planted: Awaited<ReturnType<typeof seedAudit>>

  beforeAll(async () => {
    planted = await seedAudit(api, 'gap', { seed: 1, images: 4000, accuracies: [0.9, 0.75, 0.6] })
    const { keys, types } = planted
    const rows = keys.map((key, at) => [key, ...types.map((labels) => labels[at]!)])
    const wide = ['x', 'y', 'z']
    await importRatings(api.operator, 'gap', await tableFile('csv', [['id', ...wide], ...rows]), { wide })
    await api.operator.runJob(
      `mutation { publishPanel(dataset: "gap", panel: "p", source: "agreed", model: POOLED_DAWID_SKENE) { id } }`,
    )
    const pairs = ['I-II', 'III-IV', 'V-VI']
    await seed(api.platform, 'gap', {
      keys,
      scale: 'fitzpatrick-pairs',
      labels: { pairs: Array.from(planted.labels[1]!, (at) => pairs[at]!) },
    })
    await seed(api.platform, 'gap', {
      keys,
      scale: 'monk',
      labels: { monk: Array.from(planted.group, (at) => 1 + 4 * at) },
    })
    const labels = { shuffled: types[0]!.toReversed(), few: types[1]!.map((type, at) => (at < 150 ? type : null)) }
    await seed(api.platform, 'gap', { keys, labels })
  })

  const gapUnder = (buckets: Int16Array) => gapBetweenEnds(planted.correct, buckets)

  it('holds under other sources, drawn labels and the correction', async () => {
    const { verdict, pair, bySource } = await study(
      'gap',
      OTHERS,
      `${VERDICT} pair { a b } bySource { source difference { value } }`,
    )
    expect(verdict).toMatchObject({ kind: 'HOLDS', message: text('accuracy is higher for I-II than for V-VI') })
    expect(verdict.checks).toEqual(
      ['Under "b"', 'Under "c"', 'With drawn labels', 'Corrected for label noise'].map((name) => ({
        name,
        result: 'PASSED',
      })),
    )
    expect(pair).toEqual({ a: 'I-II', b: 'V-VI' })
    expect(bySource).toEqual(
      planted.labels.map((labels, at) => ({
        source: 'abc'[at],
        difference: { value: expect.closeTo(gapUnder(labels), 9) },
      })),
    )
  })

  it('depends on the labels when a source does not show it, whichever of the two is audited', async () => {
    expect((await study('gap', 'sources: ["shuffled"]', VERDICT)).verdict).toMatchObject({
      kind: 'DEPENDS_ON_LABELS',
      message: text('not confirmed under "shuffled"'),
    })
    expect((await study('gap', 'sources: ["a"]', VERDICT, '[{ source: "shuffled" }]')).verdict).toMatchObject({
      kind: 'DEPENDS_ON_LABELS',
      message: text('there is a gap under "a"'),
    })
  })

  it("quotes the audit's own interval, though some images have no group", async () => {
    const fields = `disparity(metric: ACCURACY) { gap { high } pairs { difference { high } } } it: labelSensitivity(metric: ACCURACY) {
      pair { difference { high } } sweep(buckets: 3) { audited disparity { gap { high } } } }`
    const { disparity, it } = await askAudit(api, 'gap', `${QUICK}, by: [{ source: "few" }]`, fields)
    expect(disparity.pairs).toContainEqual(it.pair)
    expect(it.sweep).toContainEqual({ audited: true, disparity: { gap: disparity.gap } })
  })

  it('is not said to hold without a second labelling, or on too few shared images', async () => {
    const fields = `${VERDICT} draws { reason } tippingPoint { count message } correction { reason } keyImages { totalCount }`
    expect(await study('gap', '', fields)).toMatchObject({
      verdict: { kind: 'TOO_LITTLE_DATA', message: text('no second labelling'), checks: [] },
      draws: { reason: text('second label') },
      tippingPoint: { count: null, message: text('second label') },
      correction: { reason: expect.any(String) },
      keyImages: { totalCount: 0 },
    })
    const { verdict, bySource } = await study('gap', 'sources: ["few"]', `${VERDICT} bySource { audit { n excluded } }`)
    expect(verdict).toMatchObject({ kind: 'TOO_LITTLE_DATA', checks: [{ result: 'INCONCLUSIVE' }, {}] })
    expect(bySource).toEqual(Array(2).fill({ audit: { n: 150, excluded: 3850 } }))
  })

  it('folds a source on another scale into its buckets, or else keeps its own', async () => {
    const fields = `${VERDICT} bySource { sameGroups difference { value } disparity { gap { value } } } correction { witnesses }`
    const { verdict, bySource, correction } = await study('gap', 'sources: ["pairs", "monk"]', fields)
    expect(bySource.slice(1)).toMatchObject([
      { sameGroups: true, difference: { value: expect.closeTo(gapUnder(planted.labels[1]!), 9) } },
      {
        sameGroups: false,
        difference: { value: null },
        disparity: { gap: { value: expect.closeTo(gapUnder(planted.group), 9) } },
      },
    ])
    expect([verdict.kind, correction.witnesses]).toEqual(['HOLDS', ['a', 'pairs']])
  })

  it('is restored by the correction, from sources and from a panel alike', async () => {
    const fields = `correction { reason witnesses gap ${E} groups { name value { value } } cautions { code } }`
    const { correction } = await study('gap', OTHERS, fields)
    const truth = gapUnder(planted.group)
    expect(correction).toMatchObject({ reason: null, witnesses: ['a', 'b', 'c'], cautions: [] })
    expect(Math.abs(correction.gap.value - truth)).toBeLessThan(Math.abs(gapUnder(planted.labels[0]!) - truth) / 2)
    expect([correction.gap.low < 0.3, correction.gap.high > 0.3]).toEqual([true, true])

    // The consensus and the rater say nothing that the panel does not.
    const ofPanel = (await study('gap', 'sources: ["p/x"]', fields, '[{ source: "agreed" }]')).correction
    expect(ofPanel).toMatchObject({ witnesses: ['p'], gap: { value: expect.closeTo(correction.gap.value, 2) } })
  })

  it('is corrected within each class, and each group of a crossing', async () => {
    const fields = 'correction { groups { name value { value } } }'
    const by = '[{ attribute: "half" }, { source: "a" }]'
    const { groups } = (await study('gap', `metric: SENSITIVITY ${OTHERS}`, fields, by)).correction
    const truths = [0, 1].flatMap((half) =>
      [0, 1, 2].map((group) =>
        accuracy(
          planted.correct,
          (at) => planted.truth[at] === 1 && ((at >> 1) & 1) === half && planted.group[at] === group,
        ),
      ),
    )
    expect(groups[5].name).toBe('second × V-VI')
    groups.forEach(({ value }: { value: { value: number } }, at: number) =>
      expect(Math.abs(value.value - truths[at]!)).toBeLessThan(0.03),
    )
    expect((await study('gap', `metric: AUC ${OTHERS}`, 'correction { reason }')).correction.reason).toMatch(
      /Only accuracy/,
    )
  })

  it('does not take a source that it is crossed with as a witness', async () => {
    const by = '[{ source: "a" }, { source: "b" }]'
    expect(await study('gap', OTHERS, 'bySource { source } correction { witnesses }', by)).toEqual({
      bySource: [{ source: 'a' }, { source: 'c' }],
      correction: { witnesses: ['a', 'c'] },
    })
  })

  it('says that a higher loss is worse', async () => {
    const { verdict } = await study('gap', 'metric: BRIER, sources: ["b"]', VERDICT)
    expect(verdict.message).toContain('Brier score is higher, and so worse, for V-VI than for I-II')
  })

  it("draws from a consensus's stored probabilities, and otherwise from the sources", async () => {
    const fields = 'draws { basis spread { draws low high sd sameDirection } }'
    const { draws } = await study('gap', '', fields, '[{ source: "agreed" }]')
    expect(draws).toMatchObject({
      basis: 'the probabilities stored with "agreed"',
      spread: { draws: 200, sameDirection: 1 },
    })
    expect(draws.spread.sd).toBeGreaterThan(0.001)
    expect((await study('gap', OTHERS, fields)).draws.basis).toBe('the ordinal model, fitted to "a", "b" and "c"')
    expect((await study('gap', 'sources: ["b"]', fields)).draws.basis).toBe('the shares of the votes of "a" and "b"')
  })

  it('is too wide for the labels that were given to erase', async () => {
    const { tippingPoint } = await study('gap', OTHERS, 'tippingPoint { count exact relabellings { totalCount } }')
    expect(tippingPoint).toEqual({ count: null, exact: true, relabellings: { totalCount: 0 } })
  })

  it("ranks labels without regard to the model's errors, unless it is asked to", async () => {
    const errorsAmongTop = async (args: string) => {
      const { nodes } = (await study('gap', OTHERS, `keyImages(first: 50 ${args}) { nodes { key } }`)).keyImages
      return nodes.filter(({ key }: { key: string }) => !planted.correct[planted.keys.indexOf(key)]).length
    }
    expect(await errorsAmongTop('')).toBeLessThan(25)
    expect(await errorsAmongTop('useOutcomes: true')).toBeGreaterThan(40)
  })

  it('sends the images that matter most to the top of a queue', async () => {
    const ranked = async (page: string) =>
      (await study('gap', '', `keyImages(${page}) { nodes { key } pageInfo { endCursor } }`, '[{ source: "agreed" }]'))
        .keyImages
    const first = await ranked('first: 3')
    const top = [...first.nodes, ...(await ranked(`first: 2, after: "${first.pageInfo.endCursor}"`)).nodes]
    for (const { key } of top) {
      expect(new Set(planted.labels.map((labels) => labels[planted.keys.indexOf(key)])).size).toBeGreaterThan(1)
    }
    const send = (where: string) =>
      api.operator.query(`mutation { it: sendForRelabelling(dataset: "gap", count: 5, ${where},
        audit: { predictions: "m", by: [{ source: "agreed" }] }, sensitivity: { metric: ACCURACY }) { sent skipped { count } } }`)
    expect((await send('panel: "p"')).it).toEqual({ sent: 5, skipped: [] })
    const { dataset } = await api.operator.query(
      '{ dataset(slug: "gap") { adjudication(panel: "p") { queue(first: 5) { nodes { image { key } } } } } }',
    )
    expect(dataset.adjudication.queue.nodes).toEqual(top.map((image) => ({ image })))
    await expect(send('campaign: { name: "again" }')).rejects.toThrow(/has pixels/)
    await expect(send('panel: "p", campaign: { name: "again" }')).rejects.toThrow(/exactly one/)
  })

  it.each([
    ['', '[{ attribute: "half" }]', /needs an audit by a label source/],
    ['sources: ["nobody"]', undefined, /no label source "nobody"/],
    ['panels: ["p"]', '[{ source: "monk" }]', /panel "p" is on fitzpatrick/],
    ['margin: 0', undefined, /margin: must be above 0/],
  ])('refuses %s %s', (args, by, message) => expect(study('gap', args, 'source', by)).rejects.toThrow(message))

  it('refuses a verdict from too few resamples to reach the level', async () => {
    const args = 'predictions: "m", by: [{ source: "a" }], resampling: { resamples: 10 }'
    await expect(askAudit(api, 'gap', args, `labelSensitivity(metric: AUC) { ${VERDICT} }`)).rejects.toThrow(
      /at least 100 resamples/,
    )
  })
})

it('erases a smaller gap by the relabellings of its tipping point, and not by one fewer', async () => {
  const planted = await seedAudit(api, 'slight', { seed: 1, images: 2000 })
  const fields = 'tippingPoint { count exact message relabellings(first: 1000) { nodes { image { key } from to } } }'
  const { count, exact, message, relabellings } = (await study('slight', 'sources: ["b", "c"]', fields)).tippingPoint
  expect([exact, relabellings.nodes.length, message]).toEqual([true, count, text('This count is exact.')])
  const gapAfter = (moves: { image: { key: string }; from: string; to: string }[]) => {
    const buckets = planted.labels[0]!.slice()
    for (const { image, from, to } of moves) {
      const at = planted.keys.indexOf(image.key)
      const [before, after] = [from, to].map((label) => ['I', 'II', 'III', 'IV', 'V', 'VI'].indexOf(label) + 1)
      expect([planted.types[0]![at], Math.abs(before! - after!)]).toEqual([before, 1])
      expect([planted.types[1]![at], planted.types[2]![at]]).toContain(after)
      buckets[at] = (after! - 1) >> 1
    }
    return gapBetweenEnds(planted.correct, buckets)
  }
  expect(gapAfter(relabellings.nodes)).toBeLessThanOrEqual(0)
  expect(gapAfter(relabellings.nodes.slice(1))).toBeGreaterThan(0)
})

it('says why a ratio of 0 has no interval, and that no label is one step away', async () => {
  const keys = Array.from({ length: 20 }, (_, at) => `k${at}`)
  const a = keys.map((_, at) => 1 + 5 * (at & 1))
  await seed(api.platform, 'zero', { keys, labels: { a, b: a } })
  await seedPredictions(api.operator, 'zero', 'm', { keys, score: a.map((type) => type & 1), truth: keys.map(() => 1) })
  const fields = `disparity(metric: ACCURACY) { ratio ${E} }
    labelSensitivity(metric: ACCURACY, sources: ["b"]) { tippingPoint { message } }`
  expect(await askAudit(api, 'zero', `${QUICK}, by: [{ source: "a" }]`, fields)).toEqual({
    disparity: { ratio: { value: 0, low: null, high: null, reason: 'A ratio of 0 has no interval.' } },
    labelSensitivity: { tippingPoint: { message: text('Nobody gave a label one step away') } },
  })
})

it('finds no gap in a fair model, and does not claim so from few images', async () => {
  await seedAudit(api, 'fair', { seed: 2, images: 3000, accuracies: [0.9, 0.9, 0.9] })
  const verdict = async (args: string) => (await study('fair', `sources: ["b", "c"] ${args}`, VERDICT)).verdict
  expect(await verdict('')).toMatchObject({ kind: 'NO_GAP_FOUND', checks: Array(2).fill({ result: 'PASSED' }) })
  expect(await verdict('margin: 0.01')).toMatchObject({ kind: 'TOO_LITTLE_DATA', message: text('not ruled out') })
})

it('shows a gap that a coarser grouping hides', async () => {
  const keys = Array.from({ length: 1200 }, (_, at) => `k${at}`)
  // Every pair of types has an accuracy of 0.8, but V has 1 and VI has 0.6.
  const score = keys.map((_, at) => Number(Math.floor(at / 6) % 5 >= [1, 1, 1, 1, 0, 2][at % 6]!))
  await seed(api.platform, 'hidden', { keys, labels: { a: keys.map((_, at) => 1 + (at % 6)) } })
  await seedPredictions(api.operator, 'hidden', 'm', { keys, score, truth: keys.map(() => 1) })
  const fields = `${VERDICT} sweep { grouping audited disparity { gap { value } } hides { a b difference { value } } }`
  const { verdict, sweep } = await study('hidden', '', fields)
  const row = (name: string) => sweep.find(({ grouping }: { grouping: string }) => grouping === name)
  expect(sweep).toHaveLength(31)
  expect(row('1-2,3-4,5-6')).toMatchObject({
    audited: true,
    disparity: { gap: { value: 0 } },
    hides: { a: 'V', b: 'VI', difference: { value: expect.closeTo(0.4) } },
  })
  expect(row('1-4,5,6')).toMatchObject({
    audited: false,
    disparity: { gap: { value: expect.closeTo(0.4) } },
    hides: null,
  })
  expect(verdict).toMatchObject({ kind: 'NO_GAP_FOUND', message: text('hides a gap: it merges V and VI') })
})

it('gives the verdicts that the simulations count', async () => {
  const [RUNS, IMAGES] = [20, 400]
  const runs = Array.from({ length: RUNS }, (_, seed) =>
    syntheticAudit({ seed, images: IMAGES, accuracies: [0.99, 0.99 - 0.008 * seed, 0.99 - 0.016 * seed] }),
  )
  const keys = Array.from({ length: RUNS * IMAGES }, (_, at) => String(at).padStart(5, '0'))
  const source = (at: number) =>
    runs.flatMap(({ labels }) => Array.from(labels[at]!, (bucket) => ['I-II', 'III-IV', 'V-VI'][bucket]!))
  const attributes = { run: keys.map((_, at) => String(Math.floor(at / IMAGES))) }
  await seed(api.platform, 'runs', {
    keys,
    attributes,
    scale: 'fitzpatrick-pairs',
    labels: { a: source(0), b: source(1), c: source(2) },
  })
  await seedPredictions(api.operator, 'runs', 'm', {
    keys,
    truth: keys.map(() => 1),
    score: runs.flatMap(({ correct }) => [...correct]),
  })

  const kinds = []
  for (const run of runs.keys()) {
    const by = `[{ source: "a" }], where: { attributes: [{ name: "run", in: ["${run}"] }] }`
    kinds.push((await study('runs', 'sources: ["b", "c"]', 'verdict { kind }', by)).verdict.kind)
  }
  expect(kinds).toEqual(runs.map((audit) => syntheticVerdict(audit, { resamples: 200, seed: 0, level: 0.95 })))
  expect(new Set(kinds).size).toBe(4)
})
