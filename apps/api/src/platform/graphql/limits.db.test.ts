import { getIntrospectionQuery } from 'graphql'
import { expect, test } from 'vitest'
import { useApi } from '../../../test/api.ts'

const api = useApi()
const nested = (depth: number): string =>
  depth === 0 ? 'n' : `breakdown(by: [{ attribute: "x" }]) { agreement { ${nested(depth - 1)} } }`

test.each([
  ['too deep', `{ dataset(slug: "d") { agreement(a: "a", b: "b") { ${nested(6)} } } }`, /depth limit/],
  ['too long', `{ ${'needsSetup '.repeat(6000)} }`, /5000 tokens/],
  ['too costly', '{ datasets(first: 1000) { nodes { images(first: 1000) { nodes { key } } } } }', /costs [\d,]+, over/],
  ['asking for too large a page', '{ datasets(first: 1001) { totalCount } }', /from 0 to 1000/],
  ['holding a NUL', '{ dataset(slug: "\\u0000") { slug } }', /NUL/],
  ['too large', `{ dataset(slug: "${'x'.repeat(3e6)}") { slug } }`, /over 2097152 bytes/],
])('a query that is %s is refused before it runs', async (_, query, message) => {
  const { data, errors } = await api.operator.execute(query)
  expect(data).toBeUndefined()
  expect(errors![0]).toMatchObject({
    message: expect.stringMatching(message),
    extensions: { code: expect.any(String) },
  })
})

test('aliases in introspection cost only where they can repeat a field', async () => {
  const many = (make: (at: number) => string) => Array.from({ length: 20 }, (_, at) => make(at)).join(' ')
  const renamed = many((at) => `a${at}: __type(name: "Unit") { name values: enumValues { value: name } }`)
  expect((await api.operator.query(`{ ${renamed} }`)).a19.values).toContainEqual({ value: 'IMAGE' })

  const spread = `{ __schema { types { ${many((at) => `...f${at}`)} } } }`
  const repeated = api.operator.query(`${spread} ${many((at) => `fragment f${at} on __Type { a${at}: description }`)}`)
  await expect(repeated).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
})

test('a query that passed once is still refused for its variables', async () => {
  const paged = 'query ($first: Int!) { datasets(first: $first) { nodes { slug } } }'
  const many = Array.from({ length: 20 }, (_, at) => `a${at}: description`).join(' ')
  const optional = `query ($all: Boolean!) { needsSetup __schema @include(if: $all) { ${many} } }`
  const named = 'query ($name: String!) { __type(name: $name) { name } }'
  for (const [query, within, past, code] of [
    [paged, { first: 1 }, { first: 1_000_000 }, 'LIMIT_EXCEEDED'],
    [optional, { all: false }, { all: true }, 'LIMIT_EXCEEDED'],
    [named, { name: 'Unit' }, { name: 'Un\0it' }, 'BAD_INPUT'],
  ] as const) {
    for (let run = 0; run < 3; run++) await api.operator.query(query, within)
    await expect(api.operator.query(query, past)).rejects.toMatchObject({ code })
  }
})

test("GraphiQL's introspection is within the limits", async () => {
  expect((await api.operator.query(getIntrospectionQuery())).__schema.queryType.name).toBe('Query')
})
