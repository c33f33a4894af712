import {
  type DocumentNode,
  type FieldNode,
  getNullableType,
  type GraphQLSchema,
  isListType,
  Kind,
  Lexer,
  Source,
  TokenKind,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql'
import { type ComplexityEstimator, type ComplexityEstimatorArgs, getComplexity } from 'graphql-query-complexity'
import { Refusal } from '../errors.ts'
import { checkPageSize } from './connection.ts'

export const MAX_BODY_BYTES = 2 * 1024 * 1024
export const MAX_TOKENS = 5000
export const MAX_DEPTH = 12
const MAX_COST = 250_000
/** Of brackets. Parsing and checking recurse, so far deeper input would exhaust the stack. */
const MAX_NESTING = 64
/** The `complexity` of a field that reads a whole dataset, as an analysis does. */
export const SCAN_COST = 1000
/** A list that is not paged is taken to have this many items. */
const LIST_LENGTH = 10

/** The fields, as `Type.field`, that the query asks for under more than one name. */
function repeatedFields(schema: GraphQLSchema, query: DocumentNode): Set<string> {
  const types = new TypeInfo(schema)
  const firstNames = new Map<string, string>()
  const repeated = new Set<string>()
  const Field = ({ alias, name }: FieldNode): void => {
    const [field, as] = [`${types.getParentType()?.name}.${name.value}`, (alias ?? name).value]
    if (!firstNames.has(field)) firstNames.set(field, as)
    if (firstNames.get(field) !== as) repeated.add(field)
  }
  visit(query, visitWithTypeInfo(types, { Field }))
  return repeated
}

/**
 * Introspection needs no sign-in, and its lists are long. Only a second name for a field can make it say a thing twice,
 * so that is what costs: one within `__schema` may add the text of the whole schema to the answer.
 */
function aliasCost({ type, field, node }: ComplexityEstimatorArgs, repeated: Set<string>): number {
  if (!node.alias || !repeated.has(`${type.name}.${field.name}`)) return 0
  if (field.name === '__schema' || type.name.startsWith('__')) return 25 * SCAN_COST
  return field.name === '__type' ? SCAN_COST : 0
}

function estimate(asked: ComplexityEstimatorArgs, repeated: Set<string>): number {
  const { type, field, args, childComplexity } = asked
  const own = ((field.extensions.complexity as number | undefined) ?? 1) + aliasCost(asked, repeated)
  if (field.args.some(({ name }) => name === 'first')) return own + checkPageSize(args.first) * childComplexity
  const unpaged = isListType(getNullableType(field.type)) && field.name !== 'nodes' && !type.name.startsWith('__')
  return own + (unpaged ? LIST_LENGTH : 1) * childComplexity
}

export function checkCost(
  schema: GraphQLSchema,
  query: DocumentNode,
  variables: Record<string, unknown> | undefined,
  operationName: string | undefined,
): void {
  const repeated = repeatedFields(schema, query)
  const estimators: ComplexityEstimator[] = [(asked) => estimate(asked, repeated)]
  const cost = getComplexity({ schema, query, variables, operationName, estimators })
  if (cost > MAX_COST) {
    const [asked, limit] = [cost, MAX_COST].map((figure) => figure.toLocaleString('en'))
    throw new Refusal('LIMIT_EXCEEDED', `This query costs ${asked}, over the limit of ${limit}. Ask for less at once.`)
  }
}

function queryIsTooNested(query: string): boolean {
  const lexer = new Lexer(new Source(query))
  try {
    for (let [tokens, depth] = [0, 0]; tokens < MAX_TOKENS && lexer.advance().kind !== TokenKind.EOF; tokens++) {
      const { kind } = lexer.token
      if (kind === TokenKind.BRACE_R || kind === TokenKind.BRACKET_R) depth--
      if ((kind === TokenKind.BRACE_L || kind === TokenKind.BRACKET_L) && ++depth > MAX_NESTING) return true
    }
  } catch {
    // Apollo reports the syntax error.
  }
  return false
}

const isTooNested = (value: unknown, depth = 1): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth > MAX_NESTING || Object.values(value).some((inner) => isTooNested(inner, depth + 1)))

/** For a request that Apollo has not yet seen, and so may hold anything. */
export function checkNesting({ query, variables }: { query?: unknown; variables?: unknown }): void {
  if ((typeof query === 'string' && queryIsTooNested(query)) || isTooNested(variables)) {
    throw new Refusal('LIMIT_EXCEEDED', `The query or its variables are nested over ${MAX_NESTING} deep.`)
  }
}

/** Whether a variable sets a page's size, or decides what is skipped. */
export function costVaries(query: DocumentNode): boolean {
  let varies = false
  visit(query, {
    Argument({ name, value }) {
      varies ||= value.kind === Kind.VARIABLE && ['first', 'if'].includes(name.value)
    },
  })
  return varies
}

/** PostgreSQL cannot take a NUL or half a surrogate pair, even to look it up. */
function storable(field: string, value: unknown): unknown {
  if (typeof value !== 'string' || !/\p{Surrogate}|\0/u.test(value)) return value
  throw new Refusal('BAD_INPUT', 'Text must not hold a NUL or half a surrogate pair.', { field: field || undefined })
}

export function checkLiterals(query: DocumentNode): void {
  visit(query, { StringValue: ({ value }) => void storable('', value) })
}

export function checkVariables(variables: unknown): void {
  JSON.stringify(variables, storable)
}
