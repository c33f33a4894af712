import { Piscina } from 'piscina'
import { beforeAll, describe, expect, it, vi } from 'vitest'
import { useApi } from '../../test/api.ts'
import { seed } from '../../test/seed.ts'
import { Workload } from '../analysis/workload.ts'

const api = useApi()

const ask = async (slug: string, fields: string, client = api.operator) =>
  (await client.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const one = async (slug: string, field: string) => (await ask(slug, `it: ${field}`)).it
const keysOf = ({ nodes }) => nodes.map(({ key }) => key).join(' ')
const codesOf = ({ cautions }) => cautions.map(({ code }) => code)
const times = <T>(count: number, make: (at: number) => T) => Array.from({ length: count }, (_, at) => make(at))

async function pair(slug: string, a: (number | null)[], b: (number | null)[], more = {}) {
  await seed(api.platform, slug, { keys: times(a.length, (at) => `k${at}`), labels: { a, b }, ...more })
}

const AB = 'a: "a", b: "b"'
const ESTIMATE = '{ value low high reason }'

beforeAll(async () => {
  await pair('d', [1, 2, 2, 3, 5, 6, -1, 4, null, -1], [1, 3, 3, 2, 2, 6, 2, null, null, -1], {
    attributes: { site: ['arm', 'arm', 'leg', 'leg', 'leg', null, 'arm', 'arm', 'ear', 'leg'] },
    subjects: ['p1', 'p1', 'p2', 'p2', 'p3', null, 'p4', 'p4', 'p4', 'p4'],
  })
  const subjects = { unit: 'SUBJECT' as const, keys: ['p1', 'p2', 'p3', 'p4'] }
  await seed(api.platform, 'd', { ...subjects, labels: { said: [1, 2, 5, null], seen: [1, 4, 6, 3] } })
  const keys = times(6, (at) => `k${at}`)
  await seed(api.platform, 'd', { keys, scale: 'fitzpatrick-pairs', labels: { pairs: [12, 12, 34, 34, 56, 34] } })
  await seed(api.platform, 'd', { keys, scale: 'monk', labels: { monk: [1, 2, 3, 4, 5, 6] } })
  const eyes = {
    left: ['blue', 'brown', 'green', 'blue', null, null],
    right: ['blue', 'black', 'green', 'blue', null, null],
  }
  await seed(api.platform, 'd', { keys, scale: 'iris', labels: eyes })
})

describe('agreement', () => {
  it('counts the whole scale, and says what it left out', async () => {
    const fields = `unit n excluded exclusions { reason count } categories confusion
      exact { value } within(steps: 1) { value } meanDifference { value }`
    expect(await one('d', `agreement(${AB}) { ${fields} }`)).toEqual({
      unit: 'IMAGE',
      n: 6,
      excluded: 4,
      exclusions: ['Not labelled in both sources', 'Unknown in both sources', 'Unknown in a', 'Not labelled in b'].map(
        (reason) => ({ reason, count: 1 }),
      ),
      categories: ['I', 'II', 'III', 'IV', 'V', 'VI'],
      confusion: [
        [1, 0, 0, 0, 0, 0],
        [0, 0, 2, 0, 0, 0],
        [0, 1, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 0],
        [0, 1, 0, 0, 0, 0],
        [0, 0, 0, 0, 0, 1],
      ],
      exact: { value: 2 / 6 },
      within: { value: 5 / 6 },
      meanDifference: { value: -2 / 6 },
    })
  })

  it('lists the images of a cell, a page at a time', async () => {
    const cell = (more: string) =>
      one(
        'd',
        `agreement(${AB}) { cellImages(row: 1, column: 2, ${more}) { totalCount nodes { key } pageInfo { endCursor } } }`,
      )
    const first = (await cell('first: 1')).cellImages
    expect([first.totalCount, keysOf(first)]).toEqual([2, 'k1'])
    expect(keysOf((await cell(`after: "${first.pageInfo.endCursor}"`)).cellImages)).toBe('k2')
    expect(keysOf((await cell('orderBy: { descending: true }')).cellImages)).toBe('k2 k1')
  })

  it('counts unknown as an answer on request', async () => {
    const fields = `n categories exact { value } kappa(weights: LINEAR) ${ESTIMATE} cellImages(row: 6, column: 1) { nodes { key } }`
    expect(await one('d', `agreement(${AB}, unknown: AS_ANSWER) { ${fields} }`)).toMatchObject({
      n: 8,
      categories: ['I', 'II', 'III', 'IV', 'V', 'VI', 'Unknown'],
      exact: { value: 3 / 8 },
      kappa: { value: null, low: null, reason: expect.stringContaining('Unknown') },
      cellImages: { nodes: [{ key: 'k6' }] },
    })
  })

  it('compares buckets under a grouping', async () => {
    expect(await one('d', `agreement(${AB}, grouping: "1-3,4-6") { categories confusion }`)).toEqual({
      categories: ['I-III', 'IV-VI'],
      confusion: [
        [4, 0],
        [1, 1],
      ],
    })
  })

  it("lets a subject's label hold for their images, and compares two such sources by subject", async () => {
    expect(await one('d', 'agreement(a: "said", b: "a") { unit n exact { value } }')).toEqual({
      unit: 'IMAGE',
      n: 5,
      exact: { value: 3 / 5 },
    })
    const fields = 'unit n excluded exact { value } cellImages(row: 1, column: 3) { nodes { key } }'
    const bySubject = await one('d', `agreement(a: "said", b: "seen") { ${fields} }`)
    expect(bySubject).toMatchObject({ unit: 'SUBJECT', n: 3, excluded: 1, exact: { value: 1 / 3 } })
    expect(keysOf(bySubject.cellImages)).toBe('k2 k3')
  })

  it('has no steps, boundaries or sweep on an unordered scale', async () => {
    const eyes = 'a: "left", b: "right"'
    const answer = await ask(
      'd',
      `agreement(${eyes}) { exact { value } within(steps: 1) ${ESTIMATE} } bucketShift(${eyes}) { moved boundaries { up } sweep { moved } }`,
    )
    expect(answer).toMatchObject({
      agreement: { exact: { value: 0.75 }, within: { value: null, reason: expect.stringContaining('no order') } },
      bucketShift: { moved: 1, boundaries: [], sweep: null },
    })
  })
})

describe('bucket shift', () => {
  it('gives transitions, shares and the flow across each boundary', async () => {
    const fields = `grouping n moved movedShare { value } transitions
      buckets { name countA countB shareA shareB } boundaries { lower upper up down }`
    expect(await one('d', `bucketShift(${AB}) { ${fields} }`)).toEqual({
      grouping: 'I-II,III-IV,V-VI',
      n: 6,
      moved: 4,
      movedShare: { value: 4 / 6 },
      transitions: [
        [1, 2, 0],
        [1, 0, 0],
        [1, 0, 1],
      ],
      buckets: [
        { name: 'I-II', countA: 3, countB: 3, shareA: 3 / 6, shareB: 3 / 6 },
        { name: 'III-IV', countA: 1, countB: 2, shareA: 1 / 6, shareB: 2 / 6 },
        { name: 'V-VI', countA: 2, countB: 1, shareA: 2 / 6, shareB: 1 / 6 },
      ],
      boundaries: [
        { lower: 'I-II', upper: 'III-IV', up: 2, down: 2 },
        { lower: 'III-IV', upper: 'V-VI', up: 0, down: 1 },
      ],
    })
  })

  it.each([
    ['first: 9', 'k1 k2 k3 k4'],
    ['from: 0', 'k1 k2'],
    ['to: 0', 'k3 k4'],
    ['from: 2, to: 0', 'k4'],
    ['from: 2, to: 2', 'k5'],
  ])('movedImages(%s) lists %s', async (args, expected) => {
    const { movedImages } = await one('d', `bucketShift(${AB}) { movedImages(${args}) { nodes { key } } }`)
    expect(keysOf(movedImages)).toBe(expected)
  })

  it('sweeps groupings that can each be passed back', async () => {
    const { sweep } = await one('d', `bucketShift(${AB}) { sweep { grouping moved movedShare ${ESTIMATE} } }`)
    expect(sweep).toHaveLength(31)
    const each = sweep.map(
      ({ grouping }, at) => `g${at}: bucketShift(${AB}, grouping: "${grouping}") { moved movedShare ${ESTIMATE} }`,
    )
    expect(sweep).toMatchObject(Object.values(await ask('d', each.join(' '))))
  })

  it('meets another scale through the buckets that they share, in either order', async () => {
    const answer = await ask(
      'd',
      `agreement(a: "a", b: "pairs") { categories confusion }
       bucketShift(a: "pairs", b: "a") { transitions sweep { buckets moved } }
       merged: bucketShift(a: "a", b: "pairs", grouping: "1-2,3-6") { moved }`,
    )
    expect(answer.agreement.categories).toEqual(['I-II', 'III-IV', 'V-VI'])
    expect(answer.agreement.confusion.join(' ')).toBe('2,1,0 0,1,0 0,1,1')
    expect(answer.bucketShift.transitions.join(' ')).toBe('2,0,0 1,1,1 0,0,1')
    expect(answer.bucketShift.sweep).toEqual([
      { buckets: ['I-II', 'III-VI'], moved: 1 },
      { buckets: ['I-IV', 'V-VI'], moved: 1 },
      { buckets: ['I-II', 'III-IV', 'V-VI'], moved: 2 },
    ])
    expect(answer.merged.moved).toBe(1)
  })
})

describe('filters and breakdowns', () => {
  const LEG = 'where: { attributes: [{ name: "site", in: ["leg"] }] }'

  it('count only what passes the filter, in figures and in lists of images', async () => {
    const shift = await one('d', `bucketShift(${AB}, ${LEG}) { n excluded movedImages { nodes { key } } }`)
    expect([shift.n, shift.excluded, keysOf(shift.movedImages)]).toEqual([3, 1, 'k2 k3 k4'])
  })

  it('give a group what the same filter gives, and keep empty and ungrouped ones', async () => {
    const fields = `{ n excluded confusion exact ${ESTIMATE} cellImages(row: 1, column: 2) { nodes { key } } }`
    const { breakdown } = await one(
      'd',
      `agreement(${AB}) { breakdown(by: [{ attribute: "site" }]) { name ungrouped agreement ${fields} } }`,
    )
    expect(
      breakdown.map(({ name, ungrouped, agreement }) => [name, ungrouped, agreement.n, agreement.excluded]),
    ).toEqual([
      ['arm', false, 2, 2],
      ['ear', false, 0, 1],
      ['leg', false, 3, 1],
      ['No value', true, 1, 0],
    ])
    expect(breakdown[2].agreement).toEqual(await one('d', `agreement(${AB}, ${LEG}) ${fields}`))
  })

  it('cross groups within a filter', async () => {
    const by = '[{ attribute: "site" }, { source: "said" }]'
    const { breakdown } = await one(
      'd',
      `bucketShift(${AB}, ${LEG}) { breakdown(by: ${by}) { name bucketShift { moved } } }`,
    )
    expect(breakdown.map(({ name, bucketShift }) => `${name}: ${bucketShift.moved}`)).toEqual([
      'leg × I-II: 2',
      'leg × V-VI: 1',
      'No value: 0',
    ])
  })
})

describe('awkward labels', () => {
  it('gives no kappa where both sources always say 1', async () => {
    await pair(
      'ones',
      times(40, () => 1),
      times(40, () => 1),
    )
    expect(await one('ones', `agreement(${AB}) { exact ${ESTIMATE} kappa ${ESTIMATE} }`)).toEqual({
      // SciPy 1.17.1: binomtest(40, 40).proportion_ci()
      exact: { value: 1, low: expect.closeTo(0.9119027, 6), high: 1, reason: null },
      kappa: { value: null, low: null, high: null, reason: expect.stringContaining('same answer') },
    })
  })

  it('keeps unused categories between their neighbours', async () => {
    await pair('gaps', [1, 2, 6, 6, 1, 2], [2, 6, 6, 2, 1, 2])
    expect((await one('gaps', `agreement(${AB}) { kappa(weights: QUADRATIC) { value } }`)).kappa.value).toBeCloseTo(
      0.377358,
      6,
    )
  })

  it('gives null and the reason for sources that share no image', async () => {
    await pair('apart', [1, 2, null, null], [null, null, 3, 4])
    const none = { value: null, low: null, high: null, reason: expect.stringContaining('both sources') }
    const fields = `agreement(${AB}) { n excluded exact ${ESTIMATE} kappa ${ESTIMATE} }
      bucketShift(${AB}) { movedShare ${ESTIMATE} buckets { shareA } }`
    expect(await ask('apart', fields)).toEqual({
      agreement: { n: 0, excluded: 4, exact: none, kappa: none },
      bucketShift: { movedShare: none, buckets: times(3, () => ({ shareA: null })) },
    })
  })

  it('gives intervals for 99 light images and 1 dark, and flags the small group', async () => {
    await pair('lopsided', [...times(99, (at) => 1 + (at % 2)), 6], [...times(99, (at) => (at % 3 ? 1 : 2)), 6])
    const { kappa, cautions } = await one(
      'lopsided',
      `agreement(${AB}) { kappa ${ESTIMATE} cautions { code message } }`,
    )
    expect(kappa.low).toBeLessThan(kappa.value)
    expect(kappa.high).toBeGreaterThan(kappa.value)
    expect(cautions).toContainEqual({ code: 'SMALL_GROUP', message: expect.stringContaining('V-VI (1)') })
  })

  it('cautions where labels are missing unevenly, and not where they are missing evenly', async () => {
    const a = times(200, (at) => (at < 100 ? 1 : 6))
    await pair(
      'uneven',
      a,
      a.map((label, at) => (at >= 160 ? -1 : label)),
    )
    await pair(
      'even',
      a,
      a.map((label, at) => (at % 5 ? label : -1)),
    )
    const shift = `bucketShift(${AB}) { cautions { code message } }`
    const uneven = await one('uneven', shift)
    expect(codesOf(uneven)).toEqual(['IMAGE_JUDGED_TYPE', 'UNEVEN_MISSING'])
    expect(uneven.cautions[1].message).toMatch(/"b" gives no category for 40.0% .* V-VI, but for 0.0% in I-II/)
    expect(codesOf(await one('even', shift))).toEqual(['IMAGE_JUDGED_TYPE'])
  })
})

describe('intervals', () => {
  const a = times(400, () => 1)
  // Forty runs of ten images, which all agree or all differ.
  const b = times(400, (at) => 1 + (Math.floor(at / 10) % 2))
  const exact = async (slug: string, resampling = '{}') =>
    (await one(slug, `agreement(${AB}, resampling: ${resampling}) { exact ${ESTIMATE} }`)).exact

  beforeAll(async () => {
    await pair('images', a, b)
    await pair('people', a, b, { subjects: times(400, (at) => `p${Math.floor(at / 10)}`) })
  })

  it('resample subjects where images have them', async () => {
    // The normal approximation of a share of 0.5 is ±0.98 / √n.
    const halfWidth = ({ low, high }) => (high - low) / 2
    expect(halfWidth(await exact('images', '{ resamples: 5000 }'))).toBeCloseTo(0.98 / Math.sqrt(400), 2)
    expect(halfWidth(await exact('people', '{ resamples: 5000 }'))).toBeCloseTo(0.98 / Math.sqrt(40), 1)
  })

  it('follow the seed and the level, whatever the order of the rows', async () => {
    await pair('reversed', a, b.toReversed())
    expect(await exact('reversed', '{ seed: 7 }')).toEqual(await exact('images', '{ seed: 7 }'))
    expect(await exact('images', '{ seed: 1, resamples: 20 }')).not.toEqual(await exact('images', '{ resamples: 20 }'))
    expect((await exact('images', '{ level: 0.5 }')).low).toBeGreaterThan((await exact('images')).low)
  })

  it('are resampled only if selected, together, and once', async () => {
    const run = vi.spyOn(Workload.prototype, 'run')
    const resamplings = async (parts: string) => {
      run.mockClear()
      await one(
        'images',
        `agreement(${AB}, resampling: { seed: 99 }) { exact { ${parts} } meanDifference { ${parts} } }`,
      )
      return run.mock.calls.filter(([{ name }]) => name === 'estimateFigures').length
    }
    expect(await resamplings('value reason')).toBe(0)
    expect(await resamplings('low high')).toBe(1)
    expect(await resamplings('low')).toBe(0)
    run.mockRestore()
  })

  it('are the same from a worker thread', async () => {
    const inThread = vi.spyOn(Piscina.prototype, 'run')
    // A sweep's 31 figures are too much for the serving thread; one figure is not.
    const light = await exact('images', '{ resamples: 10000 }')
    expect(inThread).not.toHaveBeenCalled()
    const sweep = `sweep { grouping movedShare { low } }`
    const heavy = await one(
      'images',
      `bucketShift(${AB}, grouping: "1,2-6", resampling: { resamples: 10000 }) { movedShare { low high } ${sweep} }`,
    )
    expect(inThread).toHaveBeenCalledOnce()
    expect(heavy.movedShare).toEqual({
      low: expect.closeTo(1 - light.high, 12),
      high: expect.closeTo(1 - light.low, 12),
    })
  })

  it('change when an import changes the labels', async () => {
    await pair('revised', [1, 2, 3, 4], [1, 2, 3, 3])
    const before = await exact('revised')
    await seed(api.platform, 'revised', { keys: ['k0', 'k1'], labels: { b: [6, 6] } }, { replace: true })
    const after = await exact('revised')
    expect([before.value, after.value, after.low]).toEqual([0.75, 0.25, 0])
    expect(before.low).toBeGreaterThan(0)
  })
})

it('makes no more queries for more rows or groups, and reads no labels twice', async () => {
  await api.server.stopChores()
  const queriesFor = async (slug: string) => {
    const sql = vi.spyOn(api.platform.database, 'sql')
    const breakdown = 'breakdown(by: [{ attribute: "site" }]) { bucketShift { moved movedImages { nodes { key } } } }'
    await ask(slug, `agreement(${AB}) { kappa ${ESTIMATE} } bucketShift(${AB}) { ${breakdown} }`)
    const { length } = sql.mock.calls
    sql.mockRestore()
    return length
  }
  for (const rows of [10, 1000]) {
    const attributes = { site: times(rows, (at) => `s${Math.floor(at / 10)}`) }
    const subjects = times(rows, (at) => `p${Math.floor(at / 2)}`)
    await pair(
      `rows${rows}`,
      times(rows, (at) => 1 + (at % 6)),
      times(rows, (at) => 1 + (at % 5)),
      { attributes, subjects },
    )
  }
  const few = await queriesFor('rows10')
  expect(few).toBeGreaterThan(0)
  expect([await queriesFor('rows1000'), await queriesFor('rows1000')]).toEqual([few, 0])
})

describe('refusals', () => {
  it.each([
    ['agreement(a: "a", b: "nobody") { n }', 'NOT_FOUND', 'b', 'It has: a, b'],
    ['agreement(a: "a", b: "monk") { n }', 'BAD_INPUT', undefined, 'do not match'],
    [`bucketShift(${AB}, grouping: "1-2,4-6") { n }`, 'BAD_INPUT', undefined, 'Without one: 3'],
    [`agreement(${AB}) { within(steps: -1) { value } }`, 'BAD_INPUT', 'steps', '0 or more'],
    [`agreement(${AB}) { cellImages(row: 6, column: 0) { totalCount } }`, 'BAD_INPUT', 'row', '0 to 5'],
    [`bucketShift(${AB}) { movedImages(to: -1) { totalCount } }`, 'BAD_INPUT', 'to', '0 to 2'],
    [`agreement(${AB}, resampling: { resamples: 10001 }) { n }`, 'LIMIT_EXCEEDED', 'resampling.resamples', '10,000'],
    [`agreement(${AB}, resampling: { level: 95 }) { n }`, 'BAD_INPUT', 'resampling.level', '0.999'],
  ])('%s', async (field, code, argument, words) => {
    const { data, errors } = await api.operator.execute(`{ dataset(slug: "d") { imageCount it: ${field} } }`)
    expect(data).toEqual({ dataset: { imageCount: 10, it: null } })
    expect(errors).toHaveLength(1)
    expect([errors![0].extensions?.code, errors![0].extensions?.field]).toEqual([code, argument])
    expect(errors![0].message).toContain(words)
  })

  it('refuse a sweep in each of hundreds of groups', async () => {
    const tones = times(400, (at) => 1 + (at % 10))
    await pair('many', tones, tones, { scale: 'monk', attributes: { id: times(400, String) } })
    const query = `bucketShift(${AB}) { breakdown(by: [{ attribute: "id" }]) { bucketShift { sweep { moved } } } }`
    await expect(one('many', query)).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  })
})

describe('access', () => {
  const BOTH = `agreement(${AB}) { n } bucketShift(${AB}) { n }`

  it.each(['OWNER', 'CURATOR', 'ANALYST'] as const)('is given to the role %s', async (role) => {
    expect(await ask('d', BOTH, await api.user({ d: role }))).toEqual({ agreement: { n: 6 }, bucketShift: { n: 6 } })
  })

  it('is refused to an annotator, an outsider and a stranger', async () => {
    const { data, errors } = await (await api.user({ d: 'ANNOTATOR' })).execute(`{ dataset(slug: "d") { ${BOTH} } }`)
    expect(data).toEqual({ dataset: { agreement: null, bucketShift: null } })
    expect(errors!.map(({ extensions }) => extensions?.code)).toEqual(['FORBIDDEN', 'FORBIDDEN'])
    expect(await ask('d', BOTH, await api.user())).toBeNull()
    await expect(ask('d', BOTH, api.stranger)).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
  })
})
