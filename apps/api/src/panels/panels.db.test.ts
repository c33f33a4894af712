import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { useApi } from '../../test/api.ts'
import { importLabels, importRatings } from '../../test/tables.ts'
import { RATING_CHUNK } from './read-ratings.ts'

const api = useApi()

// Raters x and "y/z" give the two vectors whose quadratic kappa scikit-learn puts at 0.377358.
const WIDE = 'id,x,y/z,w\na,1,2,\nb,2,6,6\nc,6,6,6\nd,6,2,-1\ne,1,1,\nf,2,2,3\ng,,,4\nh,,,\n'
const seeded = async (slug) => {
  await importRatings(api.operator, slug, { 'r.csv': WIDE }, { wide: ['x', 'y/z', 'w'] })
  await importLabels(api.operator, slug, { 'l.csv': 'id,type\na,1\nb,2\n' })
}
const ask = async (fields, slug = 'study') =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const panel = async (fields, slug?) => (await ask(`panel(name: "p") { ${fields} }`, slug)).panel
const download = (path, client = api.operator, slug = 'study') => client.request(`/datasets/${slug}/exports/${path}`)

beforeAll(() => seeded('study'))

test('a rater is a label source in comparisons, filters, groups and orders', async () => {
  expect(
    await ask(`
      sources { name }
      source(name: "p/w") { labelled unknown provenance { method derivedFrom } cautions { code } }
      raters: agreement(a: "p/x", b: "p/y/z") { n kappa(weights: QUADRATIC) { value } }
      stored: bucketShift(a: "a", b: "p/y/z") { n moved }
      images(where: { labels: [{ source: "p/x", in: ["VI"] }] }, orderBy: { source: "p/y/z" }) {
        nodes { key labels(sources: ["p/w"]) { category { value } } }
      }`),
  ).toEqual({
    sources: [{ name: 'a' }],
    source: {
      labelled: 4,
      unknown: 1,
      provenance: { method: 'IMAGE_CROWD', derivedFrom: ['p'] },
      cautions: [{ code: 'IMAGE_JUDGED_TYPE' }],
    },
    raters: { n: 6, kappa: { value: expect.closeTo(0.377358, 6) } },
    stored: { n: 2, moved: 1 },
    images: {
      nodes: [
        { key: 'd', labels: [{ category: null }] },
        { key: 'c', labels: [{ category: { value: '6' } }] },
      ],
    },
  })
  await expect(ask('agreement(a: "p/x", b: "p/nobody") { n }')).rejects.toMatchObject({ code: 'NOT_FOUND' })
})

test("a panel's provenance can be completed later, and its raters' follows", async () => {
  const describe = (provenance) =>
    api.operator.query(`mutation { describePanel(dataset: "study", panel: "p", provenance: ${provenance}) { name } }`)
  await describe('{ labelledBy: "a generator", note: "draft" }')
  await describe('{ labelledOn: "2024", note: "" }')
  expect((await ask('source(name: "p/x") { provenance { labelledBy labelledOn note } }')).source.provenance).toEqual({
    labelledBy: 'Rater x (a generator)',
    labelledOn: '2024',
    note: null,
  })
})

test('an export of labels holds raters only on request', async () => {
  const header = async (query) => (await (await download(`labels${query}`)).text()).split('\n')[0]
  expect(await header('')).toBe('key,a')
  expect(await header('?raters=p')).toBe('key,a,p/w,p/x,p/y/z')
  expect(await (await download('labels?raters=p/w')).text()).toBe(
    'key,a,p/w\na,1,\nb,2,6\nc,,6\nd,,-1\ne,,\nf,,3\ng,,4\nh,,\n',
  )
  const statuses = ['labels?raters=q', 'labels?raters=p&per=subject', 'ratings', 'ratings?panel=q']
  expect(await Promise.all(statuses.map(async (path) => (await download(path)).status))).toEqual([404, 400, 400, 404])
})

test('analysts export ratings, and annotators and strangers cannot', async () => {
  const clients = [
    await api.user({ study: 'ANALYST' }),
    await api.user({ study: 'ANNOTATOR' }),
    await api.user(),
    api.stranger,
  ]
  const responses = await Promise.all(clients.map((client) => download('ratings?panel=p', client)))
  expect(responses.map(({ status }) => status)).toEqual([200, 403, 404, 401])
})

test.each([
  ['orderBy: KEY, descending: true', 'gfedcba'],
  ['orderBy: RATINGS, descending: true', 'bcfadeg'],
  ['orderBy: ABSTENTIONS, descending: true', 'dabcefg'],
  ['orderBy: AGREEMENT', 'adbfceg'],
  ['orderBy: AGREEMENT, descending: true', 'cebfadg'],
  ['orderBy: AGREEMENT, where: { keys: ["c", "d", "f", "g", "h"] }', 'dfcg'],
])('the rated images page through %s', async (args, keys) => {
  let seen = ''
  for (let after = '', more = true; more;) {
    const { images } = await panel(
      `images(${args}, first: 3, after: "${after}") { totalCount nodes { image { key } } pageInfo { hasNextPage endCursor } }`,
    )
    expect(images.totalCount).toBe(keys.length)
    seen += images.nodes.map(({ image }) => image.key).join('')
    ;({ endCursor: after, hasNextPage: more } = images.pageInfo)
  }
  expect(seen).toBe(keys)
})

test('raters page in the order of their work', async () => {
  const page = (after) =>
    panel(
      `raters(orderBy: RATINGS, first: 2, after: "${after}") { nodes { source ratings abstentions } pageInfo { endCursor } }`,
    )
  const { raters } = await page('')
  expect([...raters.nodes, ...(await page(raters.pageInfo.endCursor)).raters.nodes]).toEqual([
    { source: 'p/w', ratings: 4, abstentions: 1 },
    { source: 'p/x', ratings: 6, abstentions: 0 },
    { source: 'p/y/z', ratings: 6, abstentions: 0 },
  ])
  await expect(page('bm8')).rejects.toMatchObject({ code: 'BAD_INPUT' })
})

test("an excluded rater's ratings leave the votes and the export at once, and come back", async () => {
  await seeded('excluding')
  const [{ id }] = (await panel('raters { nodes { id } }', 'excluding')).raters.nodes
  const state = async () => ({
    ...(await panel('counts { ratings raters } images { totalCount }', 'excluding')),
    exported: await Promise.all(
      ['', '&all=true'].map(
        async (all) =>
          (await (await download(`ratings?panel=p${all}`, undefined, 'excluding')).text()).match(/,w,/g)?.length ?? 0,
      ),
    ),
  })
  const exclude = (excluded) =>
    api.operator.query(`mutation { updateRater(dataset: "excluding", rater: ${id}, excluded: ${excluded}) { id } }`)
  const before = await state()
  expect(before).toEqual({ counts: { ratings: 16, raters: 3 }, images: { totalCount: 7 }, exported: [5, 5] })
  await exclude(true)
  expect(await state()).toEqual({ counts: { ratings: 12, raters: 2 }, images: { totalCount: 6 }, exported: [0, 5] })
  await exclude(false)
  expect(await state()).toEqual(before)
})

test('a rating and its correction may be read by different statements', async () => {
  await seeded('chunks')
  await importRatings(api.operator, 'chunks', { 'r.csv': 'id,x\na,5\nb,5\n' }, { wide: ['x'], replace: true })
  const { rows } = RATING_CHUNK
  RATING_CHUNK.rows = 1
  onTestFinished(() => void (RATING_CHUNK.rows = rows))
  expect((await panel('counts { categories }', 'chunks')).counts.categories).toEqual([2, 4, 1, 1, 2, 6])
})

test('no more statements are sent for more raters and images', async () => {
  await api.server.stopChores()
  const statements = async (first) => {
    const sql = vi.spyOn(api.platform.database, 'sql')
    await panel(`raters(first: ${first}) { nodes { counted attributes { name } } }
      images(first: ${first}) { nodes { votes image { url attributes { name } } } }`)
    const count = sql.mock.calls.filter(([text]) => !text.includes('pgboss')).length
    sql.mockRestore()
    return count
  }
  await statements(1)
  expect(await statements(7)).toBe(await statements(1))
})
