import { beforeAll, describe, expect, it, vi } from 'vitest'
import { useApi } from '../../test/api.ts'
import { seed } from '../../test/seed.ts'

const api = useApi()

beforeAll(async () => {
  await seed(api.platform, 'd', {
    keys: ['e', 'b', 'D', 'a', '007'],
    labels: { crowd: [6, 2, -1, 3, null] },
    attributes: { size: ['10', '9', null, '1.5', 'n/k'], site: ['arm', 'leg', 'arm', null, 'arm'] },
    subjects: ['p1', 'p1', 'p2', null, 'p3'],
  })
  await seed(api.platform, 'd', {
    unit: 'SUBJECT',
    keys: ['p1', 'p2'],
    labels: { said: [1, 5] },
    attributes: { age: ['30', '65'], site: ['Leeds', 'York'] },
  })
})

const PAGE = `query ($where: Filter, $orderBy: ImageOrder, $first: Int, $after: String, $slug: String! = "d") {
  dataset(slug: $slug) { images(where: $where, orderBy: $orderBy, first: $first, after: $after) {
    totalCount nodes { key } pageInfo { hasNextPage endCursor }
  } }
}`
const page = async (variables: object) => (await api.operator.query(PAGE, variables)).dataset.images
const keys = async (variables: object) => (await page(variables)).nodes.map(({ key }) => key).join(' ')

describe('filters', () => {
  it.each([
    [{}, '007 D a b e'],
    [{ attributes: [{ name: 'site', of: 'IMAGE', in: ['arm'] }] }, '007 D e'],
    [{ attributes: [{ name: 'site', of: 'IMAGE', notIn: ['arm'] }] }, 'a b'],
    [{ attributes: [{ name: 'site', of: 'IMAGE', in: [] }] }, ''],
    [{ attributes: [{ name: 'size', min: 1.5, max: 9 }] }, 'a b'],
    [{ attributes: [{ name: 'size', missing: true }] }, 'D'],
    [{ attributes: [{ name: 'age', min: 40 }] }, 'D'],
    [{ attributes: [{ name: 'age', missing: true }] }, '007 a'],
    [{ labels: [{ source: 'crowd', in: ['II', '3'] }] }, 'a b'],
    [{ labels: [{ source: 'crowd', grouping: '1-2,3-6', in: ['III-VI'] }] }, 'a e'],
    [{ labels: [{ source: 'crowd', missing: true }] }, '007 D'],
    [{ labels: [{ source: 'said', in: ['1'] }], attributes: [{ name: 'size', max: 9 }] }, 'b'],
    [{ keys: ['007', '7'] }, '007'],
    [{ keyContains: 'd' }, 'D'],
    [{ subjects: ['p1'] }, 'b e'],
    [{ hasPixels: true }, ''],
  ])('%j selects "%s"', async (where, expected) => {
    expect(await keys({ where })).toBe(expected)
  })

  it.each([
    [{ attributes: [{ name: 'site' }] }, 'BAD_INPUT', /both have "site"/],
    [{ attributes: [{ name: 'colour' }] }, 'NOT_FOUND', /It has: size, site, age/],
    [{ labels: [{ source: 'crowd', in: ['7'] }] }, 'BAD_INPUT', /"7" is not one of I, II/],
    [{ keyContains: '\0' }, 'BAD_INPUT', /NUL/],
  ])('refuses %j', async (where, code, message) => {
    await expect(keys({ where })).rejects.toMatchObject({ code, message: expect.stringMatching(message) })
  })
})

describe('order', () => {
  it.each([
    [{ descending: true }, 'e b a D 007'],
    [{ source: 'crowd' }, 'b a e 007 D'],
    [{ source: 'crowd', descending: true }, 'e a b 007 D'],
    [{ attribute: 'size' }, 'a b e 007 D'],
    [{ attribute: 'age', descending: true }, 'D b e 007 a'],
    [{ subject: true }, 'b e D 007 a'],
  ])('%j gives "%s", page by page', async (orderBy, expected) => {
    const seen: string[] = []
    for (let after, more = true; more;) {
      const { nodes, pageInfo, totalCount } = await page({ orderBy, first: 2, after })
      expect(totalCount).toBe(5)
      seen.push(...nodes.map(({ key }) => key))
      ;({ endCursor: after, hasNextPage: more } = pageInfo)
    }
    expect(seen.join(' ')).toBe(expected)
  })

  it('keeps its place while images are added', async () => {
    await seed(api.platform, 'growing', { keys: ['b', 'd', 'f'] })
    const { pageInfo } = await page({ slug: 'growing', first: 2 })
    await seed(api.platform, 'growing', { keys: ['a', 'e'] })
    expect(await keys({ slug: 'growing', after: pageInfo.endCursor })).toBe('e f')
  })

  it('refuses a cursor that is not its own, and a page that is too large', async () => {
    await expect(keys({ after: 'nonsense' })).rejects.toMatchObject({ code: 'BAD_INPUT' })
    await expect(keys({ first: 1001 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  })
})

const DETAIL = `key url subject { key attributes { name value } } attributes { name value } labels { source category { label } }`

it("gives an image its subject's labels, and tells unknown from not labelled", async () => {
  const { dataset } = await api.operator.query(
    `{ dataset(slug: "d") { image(key: "D") { ${DETAIL} } other: image(key: "007") { labels { source } } } }`,
  )
  expect(dataset.image).toEqual({
    key: 'D',
    url: null,
    subject: {
      key: 'p2',
      attributes: [
        { name: 'age', value: '65' },
        { name: 'site', value: 'York' },
      ],
    },
    attributes: [{ name: 'site', value: 'arm' }],
    labels: [
      { source: 'crowd', category: null },
      { source: 'said', category: { label: 'V' } },
    ],
  })
  expect(dataset.other.labels).toEqual([])
})

it('sends no more queries for 300 images than for 2', async () => {
  const many = Array.from({ length: 300 }, (_, at) => `k${at}`)
  await seed(api.platform, 'many', {
    keys: many,
    subjects: many,
    attributes: { n: many },
    labels: { a: many.map(() => 1) },
  })
  await api.server.stopChores()
  const queriesFor = async (first: number) => {
    const sql = vi.spyOn(api.platform.database, 'sql')
    await api.operator.query(`{ dataset(slug: "many") { images(first: ${first}) { nodes { ${DETAIL} } } } }`)
    const { length } = sql.mock.calls
    sql.mockRestore()
    return length
  }
  await queriesFor(1)
  expect([await queriesFor(2), await queriesFor(300)]).toEqual([3, 3])
})

it('describes attributes and sources', async () => {
  const { dataset } = await api.operator.query(`{ dataset(slug: "d") {
    imageCount subjectCount sourceCount
    attributes { name of count distinctCount numeric min max values(first: 1) { value count } }
    source(name: "crowd") { variable labelled unknown counts cautions { code } provenance { method recordedBy } }
    subjects(first: 2) { totalCount nodes { key } }
  } }`)
  expect(dataset).toMatchObject({ imageCount: 5, subjectCount: 3, sourceCount: 2 })
  expect(dataset.attributes.slice(0, 3)).toMatchObject([
    { name: 'size', of: 'IMAGE', count: 4, numeric: false, min: null },
    { name: 'site', count: 4, distinctCount: 2, values: [{ value: 'arm', count: 3 }] },
    { name: 'age', of: 'SUBJECT', numeric: true, min: 30, max: 65 },
  ])
  expect(dataset.source).toEqual({
    variable: 'Apparent Fitzpatrick type',
    labelled: 3,
    unknown: 1,
    counts: [0, 1, 1, 0, 0, 1],
    cautions: [{ code: 'IMAGE_JUDGED_TYPE' }],
    provenance: { method: 'IMAGE_CROWD', recordedBy: 'Command line' },
  })
  expect(dataset.subjects).toEqual({ totalCount: 3, nodes: [{ key: 'p1' }, { key: 'p2' }] })
})
