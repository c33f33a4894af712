// Walks the schema and the routes, and calls everything as everyone who must be refused.
import {
  getNullableType,
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLObjectType,
  getNamedType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isRequiredInputField,
} from 'graphql'
import { beforeAll, expect, test } from 'vitest'
import { type TestClient, useApi } from '../../test/api.ts'
import { seed } from '../../test/seed.ts'
import { routes } from '../routes.ts'
import { schema } from '../schema.ts'
import { accessRules, type Rule } from './access.ts'

const api = useApi()
const rules = accessRules(schema)
const withRule = (rule: Rule) => [...rules].flatMap(([name, held]) => (held === rule ? name : [])).sort()

function literal(type: GraphQLInputType): string {
  const inner = getNullableType(type)
  if (isListType(inner)) return `[${literal(inner.ofType)}]`
  if (isEnumType(inner)) return inner.getValues()[0]!.name
  if (isInputObjectType(inner)) {
    const fields = Object.values(inner.getFields()).filter(isRequiredInputField)
    return `{ ${fields.map(({ name, type }) => `${name}: ${literal(type)}`)} }`
  }
  return { Int: '1', Float: '1', Boolean: 'true' }[String(inner)] ?? '"guarded"'
}

function operationFor(path: string) {
  const [typeName, name] = path.split('.') as [string, string]
  const field: GraphQLField<never, never> = (schema.getType(typeName) as GraphQLObjectType).getFields()[name]!
  const args = field.args.filter(isRequiredArgument).map(({ name, type }) => `${name}: ${literal(type)}`)
  const call = `${name}${args.length ? `(${args})` : ''} ${isLeafType(getNamedType(field.type)) ? '' : '{ __typename }'}`
  return typeName === 'Dataset' ? `{ dataset(slug: "guarded") { ${call} } }` : `${typeName.toLowerCase()} { ${call} }`
}

/** An error's code, or ALLOWED. A dataset that is hidden counts as not found. */
async function outcome(client: TestClient, path: string) {
  const { data, errors } = await client.execute<{ dataset?: unknown }>(operationFor(path))
  return errors?.[0]?.extensions?.code ?? (data?.dataset === null ? 'NOT_FOUND' : 'ALLOWED')
}

async function expectOutcome(client: TestClient, paths: string[], expected: string) {
  expect(paths.length).toBeGreaterThan(0)
  const outcomes = []
  for (const path of paths) outcomes.push([path, await outcome(client, path)])
  expect(outcomes).toEqual(paths.map((path) => [path, expected]))
}

beforeAll(() => seed(api.platform, 'guarded', { keys: ['guarded'], labels: { guarded: [1] } }))

test('what needs no sign-in is this and no more', () => {
  expect(withRule('public')).toEqual([
    'Mutation.answerSelfReport',
    'Mutation.joinCampaign',
    'Mutation.redeemAccountLink',
    'Query.accountLink',
    'Query.crowdEntrance',
    'Query.needsSetup',
    'Query.selfReport',
    'Query.signInProvider',
    'Query.viewer',
  ])
  expect(routes.flatMap(({ access, path }) => (access === 'public' ? path : []))).toEqual([
    '/healthz',
    '/readyz',
    '/api/auth/*nextauth',
  ])
})

test('a stranger is refused everything else', async () => {
  const closed = [...rules.keys()].filter((path) => rules.get(path) !== 'public')
  await expectOutcome(api.stranger, closed, 'UNAUTHENTICATED')
  for (const { method, path } of routes.filter(({ access }) => access !== 'public')) {
    expect([path, (await api.stranger.request(path.replace(/:\w+/g, '1'), { method })).status]).toEqual([path, 401])
  }
})

test('someone without a role cannot tell that the dataset exists', async () => {
  const paths = (['any-role', 'READ', 'CURATE', 'MANAGE'] as const).flatMap(withRule)
  await expectOutcome(await api.user({}, 'MEMBER'), paths, 'NOT_FOUND')
})

test.each([
  ['OWNER', ['administrator']],
  ['CURATOR', ['administrator', 'MANAGE']],
  ['ANALYST', ['administrator', 'MANAGE', 'CURATE']],
  ['ANNOTATOR', ['administrator', 'MANAGE', 'CURATE', 'READ']],
] as const)('%s is refused what needs %j', async (role, refused) => {
  await expectOutcome(await api.user({ guarded: role }), refused.flatMap(withRule), 'FORBIDDEN')
})

test('an annotator sees only what names the dataset', async () => {
  const seen = [
    'createdAt',
    'description',
    'imageCount',
    'name',
    'permissions',
    'role',
    'slug',
    'sourceCount',
    'subjectCount',
    'synthetic',
  ]
  expect(withRule('any-role')).toEqual(seen.map((name) => `Dataset.${name}`))
  await expectOutcome(await api.user({ guarded: 'ANNOTATOR' }), withRule('any-role'), 'ALLOWED')
})

test('only curators import, and a guest creates no dataset', async () => {
  const imports = [...rules.keys()].filter((path) => path.startsWith('Mutation.import'))
  await expectOutcome(await api.user({ guarded: 'ANALYST' }, 'MEMBER'), imports, 'FORBIDDEN')
  // An experiment's runs go only into a dataset that exists, which a guest must not learn of.
  const [guest, runs] = [await api.user(), 'Mutation.importExperimentPredictions']
  await expectOutcome(guest, [runs], 'NOT_FOUND')
  const creating = imports.filter((path) => path !== runs)
  await expectOutcome(guest, [...creating, 'Mutation.createDataset', 'Mutation.createDemo'], 'FORBIDDEN')
})
