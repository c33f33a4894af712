import express, { type Express } from 'express'
import type { Metrics } from '../metrics.ts'
import type { Platform } from '../platform.ts'
import { answerAlive, answerReady } from './health.routes.ts'

/** For a port of its own, which asks for no sign-in and which a proxy does not pass on. */
export function metricsApp(platform: Platform, { registry }: Metrics): Express {
  return express()
    .disable('x-powered-by')
    .get(
      '/metrics',
      async (_request, response) => void response.type(registry.contentType).send(await registry.metrics()),
    )
    .get('/healthz', (_request, response) => answerAlive(response))
    .get('/readyz', (_request, response) => answerReady(platform, response))
}
