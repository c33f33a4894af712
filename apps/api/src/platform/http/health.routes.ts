import type { Response } from 'express'
import type { Platform } from '../platform.ts'
import type { Route } from './route.ts'

export const answerAlive = (response: Response): void => void response.json({ status: 'ok' })

export async function answerReady({ database, log }: Platform, response: Response): Promise<void> {
  try {
    await database.sql('SELECT 1')
    answerAlive(response)
  } catch (err) {
    log.warn({ err }, 'The database does not answer')
    response.status(503).json({ status: 'no database' })
  }
}

export const healthRoutes: Route[] = [
  {
    method: 'get',
    path: '/healthz',
    access: 'public',
    handle: async (_context, _request, response) => answerAlive(response),
  },
  {
    method: 'get',
    path: '/readyz',
    access: 'public',
    handle: ({ platform }, _request, response) => answerReady(platform, response),
  },
]
