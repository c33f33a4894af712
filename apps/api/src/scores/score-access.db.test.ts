// All data here are synthetic.
import { beforeAll, expect, test } from 'vitest'
import { type TestClient, useApi } from '../../test/api.ts'
import { importLists, storedScores } from '../../test/score-imports.ts'
import { seedScores } from '../../test/scores.ts'

const api = useApi()
const plan = { groups: [{ subjects: 12 }, { subjects: 12 }], captures: 2 }
const FIELDS = [
  'scoreSets { name }',
  'scoreSet(name: "m") { comparisons(first: 2) { nodes { score } } }',
  'scoreAnalysis(scores: "m") { overall { mated { mean } } }',
  'explainScores(scores: "m", terms: [{ attribute: "group" }]) { summary }',
  'zSummary(each: [{ attribute: "group" }]) { attributes { mated { max } } }',
]
const read = (client: TestClient, slug: string, field: string) =>
  client.execute(`{ dataset(slug: "${slug}") { ${field} } }`)
const exportStatus = async (client: TestClient) =>
  (await client.request('/datasets/theirs/exports/scores?name=m')).status
let neighbour, analyst, annotator

beforeAll(async () => {
  await seedScores(api.platform, 'ours', { ...plan, seed: 1 })
  await seedScores(api.platform, 'theirs', { ...plan, seed: 2 })
  neighbour = await api.user({ ours: 'OWNER' }, 'MEMBER')
  analyst = await api.user({ theirs: 'ANALYST' }, 'MEMBER')
  annotator = await api.user({ theirs: 'ANNOTATOR' })
})

test.each(FIELDS)('only its readers get %s', async (field) => {
  expect((await read(analyst, 'theirs', field)).errors).toBeUndefined()
  expect((await read(neighbour, 'theirs', field)).data).toEqual({ dataset: null })
  expect((await read(annotator, 'theirs', field)).errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }])
})

test.each(FIELDS.slice(1))('two sets of one name and design share no answer to %s', async (field) => {
  const [theirs, ours] = [await read(analyst, 'theirs', field), await read(neighbour, 'ours', field)]
  expect(ours.errors).toBeUndefined()
  expect(ours.data).not.toEqual(theirs.data)
})

test("a cursor leads into no other dataset's set", async () => {
  const { data } = await read(
    analyst,
    'theirs',
    'scoreSet(name: "m") { comparisons(first: 1) { pageInfo { endCursor } } }',
  )
  const after = data.dataset.scoreSet.comparisons.pageInfo.endCursor
  const { errors } = await read(
    neighbour,
    'ours',
    `scoreSet(name: "m") { comparisons(after: "${after}") { nodes { score } } }`,
  )
  expect(errors).toMatchObject([{ extensions: { code: 'CONFLICT' } }])
})

test('only its readers export a set, and only its curators replace it', async () => {
  expect(await Promise.all([analyst, annotator, neighbour, api.clientWith('')].map(exportStatus))).toEqual([
    200, 403, 404, 401,
  ])
  const before = await storedScores(analyst, 'theirs')
  const replace = (client: TestClient) => importLists(client, 'theirs', '1', '0', { replace: true })
  await expect(replace(neighbour)).rejects.toMatchObject({ code: 'CONFLICT' })
  await expect(replace(analyst)).rejects.toMatchObject({ code: 'FORBIDDEN' })
  expect(await storedScores(analyst, 'theirs')).toEqual(before)
  await replace(await api.user({ theirs: 'CURATOR' }))
  expect(await storedScores(analyst, 'theirs')).toEqual(['1,1', '0,0'])
})
