// Makes every call of test/access/matrix.ts as every kind of caller.
import 'reflect-metadata'
import { type GraphQLField, type GraphQLObjectType, getNamedType, isLeafType } from 'graphql'
import { afterEach, beforeAll, expect, test, vi } from 'vitest'
import { type Audience, type Caller, CALLERS, OK } from '../../test/access/audiences.ts'
import { type Line, OPERATIONS, ROUTES } from '../../test/access/matrix.ts'
import { buildWorld, NEIGHBOURING, type World } from '../../test/access/world.ts'
import { useApi } from '../../test/api.ts'
import { answer } from '../../test/campaigns.ts'
import { DESIGN } from '../../test/experiments.ts'
import { routes } from '../routes.ts'
import { schema } from '../schema.ts'

interface Outcome {
  code: string
  message?: string
}

/** Sends a call whose things are filled in, about one dataset. */
type Send = (call: string, caller: Caller, slug: string) => Promise<Outcome>

const api = useApi()
let world: World

beforeAll(async () => {
  world = await buildWorld(api)
  // Being let in is shown by the job's creation. Running them all would take minutes.
  await api.server.stopChores()
  vi.spyOn(api.server.jobs, 'deliver').mockResolvedValue()
  api.platform.config.signInProvider = { issuer: 'http://127.0.0.1', clientId: 'a', clientSecret: 'b', name: 'Unused' }
})
afterEach(() => api.platform.prisma.job.updateMany({ where: { state: 'QUEUED' }, data: { state: 'CANCELLED' } }))

const fieldsOf = (type: string) => (schema.getType(type) as GraphQLObjectType).getFields()

function fieldAt(path: string): GraphQLField<unknown, unknown> {
  const [type, name] = path.split('.') as [string, string]
  return fieldsOf(type)[name]!
}

const takesDataset = (path: string) =>
  path.startsWith('Dataset.') || fieldAt(path).args.some(({ name }) => name === 'dataset')
const idsOf = (path: string) =>
  fieldAt(path).args.flatMap(({ name, type }) => (getNamedType(type).name === 'ID' ? name : []))

/** Null counts as not found, which is how a query hides something. */
const operation =
  (path: string): Send =>
  async (call, caller, slug) => {
    const [type, name] = path.split('.') as [string, string]
    const lacksDataset = type !== 'Dataset' && takesDataset(path) && !call.startsWith('dataset:')
    const args = `${lacksDataset ? `dataset: "${slug}", ` : ''}${call}`
    const field = `it: ${name}${args && `(${args})`} ${isLeafType(getNamedType(fieldAt(path).type)) ? '' : '{ __typename }'}`
    const query =
      type === 'Dataset' ? `{ dataset(slug: "${slug}") { ${field} } }` : `${type.toLowerCase()} { ${field} }`
    const headers = { ...world.headers[caller], 'content-type': 'application/json' }
    const response = await api.stranger.request('/graphql', {
      method: 'POST',
      headers,
      body: JSON.stringify({ query }),
    })
    const { data, errors } = (await response.json()) as {
      data?: { it?: unknown; dataset?: { it: unknown } }
      errors?: { message: string; extensions: { code: string } }[]
    }
    if (errors) return { code: errors[0]!.extensions.code, message: errors[0]!.message }
    return { code: (data!.it ?? data!.dataset?.it ?? null) === null ? 'NOT_FOUND' : OK }
  }

const route =
  (key: string): Send =>
  async (call, caller, slug) => {
    const [method, path] = key.split(' ') as [string, string]
    const init = { headers: world.headers[caller], ...(method === 'post' && { method, body: 'id\n1' }) }
    const response = await api.stranger.request((call || path).replace(':slug', slug).replaceAll('"', ''), init)
    const text = await response.text()
    return response.ok ? { code: OK } : JSON.parse(text).error
  }

async function withThings(call: string, caller: Caller) {
  for (const [placeholder, name] of new Map([...call.matchAll(/<(\w+)>/g)].map(([all, name]) => [all, name!]))) {
    call = call.replaceAll(placeholder, `"${await world.things[name]!(caller)}"`)
  }
  return call
}

/** Everyone who must be refused asks for the very things that the next caller is then given. */
async function expectAudience(send: Send, [audience, call = '', then]: Line) {
  const granted = CALLERS.filter((caller) => audience[caller] === OK)
  const outcomes: Partial<Audience> = {}
  const messages: string[] = []
  async function ask(caller: Caller, filled: string) {
    const { code, message = '' } = await send(filled, caller, world.slug)
    const asForetold = then && granted.includes(caller) ? then.test(message) : code === OK
    outcomes[caller] = asForetold ? OK : code === OK ? `no refusal like ${then}` : code
    if (outcomes[caller] !== audience[caller]) messages.push(`${caller}: ${message}`)
  }

  for (const caller of granted) {
    const filled = await withThings(call, caller)
    if (caller === granted[0]) {
      const refused = CALLERS.filter((other) => !granted.includes(other))
      // An upload is its maker's alone, so with another's a refusal would say nothing about the dataset.
      await Promise.all(
        refused.map(async (other) => ask(other, call.includes('<upload>') ? await withThings(call, other) : filled)),
      )
    }
    await ask(caller, filled)
  }
  expect(outcomes, messages[0]).toEqual(audience)
}

test('every operation and route has a line, which gives every id that it takes', () => {
  const paths = ['Query', 'Mutation', 'Dataset'].flatMap((type) =>
    Object.keys(fieldsOf(type)).map((name) => `${type}.${name}`),
  )
  expect(Object.keys(OPERATIONS).sort()).toEqual(paths.sort())
  expect(Object.keys(ROUTES).sort()).toEqual(routes.map(({ method, path }) => `${method} ${path}`).sort())
  expect(paths.filter((path) => idsOf(path).some((id) => !OPERATIONS[path]![1]?.includes(`${id}: <`)))).toEqual([])
})

test.each(Object.keys(OPERATIONS))('%s', (path) => expectAudience(operation(path), OPERATIONS[path]!))

test.each(Object.keys(ROUTES))('%s', (key) => expectAudience(route(key), ROUTES[key]!))

const takingIds = [
  ...Object.keys(OPERATIONS).flatMap((path) =>
    takesDataset(path) && idsOf(path).length > 0 ? { name: path, send: operation(path), line: OPERATIONS[path]! } : [],
  ),
  ...Object.keys(ROUTES).flatMap((key) =>
    /:slug.*:id/.test(key) ? { name: key, send: route(key), line: ROUTES[key]! } : [],
  ),
]

test.each(takingIds)("$name does not take this dataset's ids through another", async ({ send, line: [, call] }) => {
  expect(await send(await withThings(call!, 'owner'), 'neighbour', NEIGHBOURING)).toMatchObject({ code: 'NOT_FOUND' })
})

test('a second dataset or upload in a call is checked as the first is', async () => {
  const asNeighbour = async (path: string, call: string) =>
    operation(path)(await withThings(call, 'neighbour'), 'neighbour', NEIGHBOURING)
  const hidden = { code: 'NOT_FOUND', message: `You have no dataset "${world.slug}".` }
  expect(await asNeighbour('Mutation.copyIrisModel', 'from: <dataset>, model: "eyes"')).toEqual(hidden)
  const lists = 'upload: <upload>, nonMated: <ownersUpload>, format: LISTS, name: "t", direction: SIMILARITY'
  expect(await asNeighbour('Mutation.importScores', lists)).toMatchObject({
    message: expect.stringContaining('no such upload'),
  })
  const columns = `source: "${DESIGN.source}", target: "${DESIGN.target}", positive: ["BCC"]`
  const design = `design: { ${columns}, others: [{ dataset: <dataset>, ${columns} }] }`
  expect(await asNeighbour('Dataset.experimentPlan', design)).toEqual(hidden)
  expect(
    await asNeighbour('Mutation.startExperiment', `name: "e", training: { model: "m" }, elsewhere: true, ${design}`),
  ).toEqual(hidden)
})

test("a rater cannot answer another's image, and a revoked link ends its passes", async () => {
  const { annotator, study } = world
  const link = await study.crowdLink()
  const worker = await study.join(link, 'another')
  const held = await annotator.take()
  expect((await worker.send([answer(held, 3)], 0)).receipts).toMatchObject([{ refusal: expect.any(String) }])
  expect((await annotator.take()).id).toBe(held.id)

  const own = await worker.take()
  expect((await worker.get(own.url)).status).toBe(200)
  await study.mutate('revokeCrowdLink', { link: ['ID!', link.id] })
  expect((await worker.get(own.url)).status).toBe(404)
  await expect(worker.ask()).rejects.toMatchObject({ code: 'UNAUTHENTICATED' })
})

test('lists hold nothing of a dataset in which the caller has no role', async () => {
  const lists = '{ datasets { nodes { slug } } enrolments { nodes { id } } viewer { invitations { id } } }'
  await api.operator.query('mutation { inviteUser(email: "listed@example.org") { id } }')
  expect(await world.users.stranger.query(lists)).toEqual({
    datasets: { nodes: [] },
    enrolments: { nodes: [] },
    viewer: { invitations: [] },
  })
  expect((await world.users.neighbour.query(lists)).datasets.nodes).not.toContainEqual({ slug: world.slug })
})

test('a guest creates no dataset by importing into one that is missing', async () => {
  for (const path of Object.keys(OPERATIONS).filter((path) => path.startsWith('Mutation.import'))) {
    const { code } = await operation(path)(await withThings(OPERATIONS[path]![1]!, 'curator'), 'curator', 'missing')
    // An experiment's runs go only into a dataset that exists.
    expect([path, code]).toEqual([path, path === 'Mutation.importExperimentPredictions' ? 'NOT_FOUND' : 'FORBIDDEN'])
  }
})
