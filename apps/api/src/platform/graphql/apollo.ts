import { ApolloServer, type ApolloServerPlugin } from '@apollo/server'
import { ApolloServerErrorCode, unwrapResolverError } from '@apollo/server/errors'
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled'
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth'
import {
  getVariableValues,
  GraphQLError,
  type GraphQLFormattedError,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql'
import type { Logger } from 'pino'
import { describeError } from '../describe-error.ts'
import { Refusal } from '../errors.ts'
import type { Context } from './context.ts'
import { checkCost, checkLiterals, checkVariables, costVaries, MAX_DEPTH, MAX_TOKENS } from './limits.ts'

/** Those that are within the limits whatever their variables. Apollo keeps the documents that it has parsed. */
const passed = new WeakSet<OperationDefinitionNode>()

/** Refuses, before any resolver runs, an operation that is past the limits. */
const limits: ApolloServerPlugin<Context> = {
  requestDidStart: async () => ({
    async didResolveOperation({ schema, document, operation, request: { variables, operationName } }) {
      // Apollo itself reports an unknown operation and variables of the wrong type.
      if (!operation) return
      const isMistyped = (): boolean =>
        'errors' in getVariableValues(schema, operation.variableDefinitions ?? [], variables ?? {}, { maxErrors: 1 })
      try {
        checkVariables(variables)
        if (passed.has(operation) || isMistyped()) return
        checkLiterals(document)
        checkCost(schema, document, variables, operationName ?? undefined)
        if (!costVaries(document)) passed.add(operation)
      } catch (error) {
        const { code, details } = error instanceof Refusal ? error : new Refusal('LIMIT_EXCEEDED', '')
        const extensions = { code, field: details.field, http: { status: 400 } }
        throw new GraphQLError((error as Error).message, { extensions })
      }
    },
  }),
}

const depthRule = maxDepthRule({
  n: MAX_DEPTH,
  flattenFragments: true,
  propagateOnRejection: false,
  onReject: [(context, error) => context?.reportError(error)],
})

function formatError(formatted: GraphQLFormattedError, error: unknown, log: Logger): GraphQLFormattedError {
  // All that graphql-js says when comparing a query's repeated fields would take too long.
  if (formatted.message === 'Validation aborted.')
    return { ...formatted, message: 'The query repeats its fields too often.' }
  if (formatted.extensions?.code !== ApolloServerErrorCode.INTERNAL_SERVER_ERROR) return formatted
  const { code, message, ...details } = describeError(unwrapResolverError(error), log)
  return { ...formatted, message, extensions: { code, ...details } }
}

export async function startApollo(schema: GraphQLSchema, log: Logger): Promise<ApolloServer<Context>> {
  const apollo = new ApolloServer<Context>({
    schema,
    logger: log,
    introspection: true,
    persistedQueries: false,
    stopOnTerminationSignals: false,
    includeStacktraceInErrorResponses: false,
    parseOptions: { maxTokens: MAX_TOKENS },
    validationRules: [depthRule],
    formatError: (formatted, error) => formatError(formatted, error, log),
    plugins: [
      limits,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  })
  await apollo.start()
  return apollo
}
