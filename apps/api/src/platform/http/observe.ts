import type { RequestHandler } from 'express'
import type { Logger } from 'pino'
import type { Metrics } from '../metrics.ts'

/** What proxies log for a request whose sender left before the answer was complete. */
const ABANDONED = 499

/** Logs and counts each request under its route's pattern. The URL itself may hold a link's secret, or a subject's key. */
export const observeRequests =
  (log: Logger, metrics?: Metrics): RequestHandler =>
  (request, response, next) => {
    const start = performance.now()
    const { method, ip: address } = request
    response.once('close', () => {
      const milliseconds = performance.now() - start
      const route: string = request.route?.path ?? 'page'
      const status = response.writableFinished ? response.statusCode : ABANDONED
      metrics?.requests.observe({ method, route, status }, milliseconds / 1000)
      log.info({ method, route, status, milliseconds: Math.round(milliseconds), address }, 'Request')
    })
    next()
  }
