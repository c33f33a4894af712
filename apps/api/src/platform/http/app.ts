import type { ApolloServer } from '@apollo/server'
import { expressMiddleware } from '@as-integrations/express5'
import cookieParser from 'cookie-parser'
import express, { type Express, type Request, type RequestHandler } from 'express'
import helmet from 'helmet'
import { authenticate } from '../auth/authenticate.ts'
import { signedIn } from '../auth/viewer.ts'
import { Refusal } from '../errors.ts'
import type { Context } from '../graphql/context.ts'
import { checkNesting, MAX_BODY_BYTES } from '../graphql/limits.ts'
import type { JobQueue } from '../jobs/job-queue.ts'
import type { Metrics } from '../metrics.ts'
import type { Platform } from '../platform.ts'
import { errorHandler } from './error-handler.ts'
import { observeRequests } from './observe.ts'
import type { Route } from './route.ts'

export interface AppParts {
  platform: Platform
  jobs: JobQueue
  apollo: ApolloServer<Context>
  routes: Route[]
  pages?: RequestHandler
  operatorToken: string
  metrics?: Metrics
}

/** Pages may load and send nothing beyond this server. Next.js starts each page with inline scripts. */
const securityHeaders = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      defaultSrc: ["'self'"],
      scriptSrc: ["'self'", "'unsafe-inline'"],
      styleSrc: ["'self'", "'unsafe-inline'"],
      imgSrc: ["'self'", 'data:', 'blob:'],
      fontSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'self'"],
      frameAncestors: ["'none'"],
    },
  },
  referrerPolicy: { policy: 'same-origin' },
  strictTransportSecurity: false,
})

/** Other services may live on subdomains, without TLS. */
const strictTransport = helmet.strictTransportSecurity({ includeSubDomains: false })

const uncached: RequestHandler = (_request, response, next) => {
  response.set('Cache-Control', 'no-store')
  next()
}

export function createApp({ platform, jobs, apollo, routes, pages, operatorToken, metrics }: AppParts): Express {
  const originOf = (request: Request): string => platform.config.publicUrl ?? `${request.protocol}://${request.host}`
  const keepHttps: RequestHandler = (request, response, next) =>
    originOf(request).startsWith('https:') ? strictTransport(request, response, next) : next()

  async function contextOf(request: Request): Promise<Context> {
    if (request.originalUrl.includes('%00')) throw new Refusal('BAD_INPUT', 'A URL must not hold a NUL.')
    const origin = originOf(request)
    const viewer = await authenticate(platform, request, { origin, operatorToken })
    return { platform, jobs, viewer, pass: request.get('Tonemark-Pass'), origin, address: request.ip ?? 'unknown' }
  }

  const app = express()
    .set('etag', false)
    .set('trust proxy', platform.config.proxies ?? 0)
  app.use(observeRequests(platform.log, metrics), securityHeaders, keepHttps, cookieParser())
  app.all('/graphql', uncached, express.json({ limit: MAX_BODY_BYTES }), async (request, response, next) => {
    const context = await contextOf(request)
    request.body ??= {}
    checkNesting(request.method === 'GET' ? request.query : request.body)
    await expressMiddleware(apollo, { context: async () => context })(request, response, next)
  })
  for (const route of routes) {
    app[route.method](route.path, uncached, ...(route.parsers ?? []), async (request, response) => {
      const context = await contextOf(request)
      if (route.access === 'public' || (route.access === 'rater' && context.pass)) {
        return route.handle(context, request, response)
      }
      return route.handle({ ...context, viewer: signedIn(context.viewer) }, request, response)
    })
  }
  if (pages) app.use(pages)
  return app.use(errorHandler(platform.log))
}
