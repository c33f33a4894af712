import 'reflect-metadata'
import { expect, test } from 'vitest'
import { routes } from '../routes.ts'
import { schema } from '../schema.ts'
import { AUDITED_MUTATIONS, UNAUDITED_MUTATIONS } from './mutations.ts'
import { AUDITED_ROUTES, UNAUDITED_ROUTES } from './routes.ts'

const listed = (audited: object, unaudited: Record<string, string[]>) =>
  [...Object.keys(audited), ...Object.values(unaudited).flat()].sort()

test('audit-log/mutations.ts says of every mutation, once, whether it is recorded', () => {
  const mutations = Object.keys(schema.getMutationType()!.getFields())
  expect(listed(AUDITED_MUTATIONS, UNAUDITED_MUTATIONS)).toEqual(mutations.sort())
})

test('audit-log/routes.ts says of every route, once, whether it is recorded', () => {
  expect(listed(AUDITED_ROUTES, UNAUDITED_ROUTES)).toEqual([...new Set(routes.map(({ path }) => path))].sort())
})
