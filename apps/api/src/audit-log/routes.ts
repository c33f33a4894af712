// Every route is in one of these two tables, by its path. A test fails for one that is in neither.
import type { Request } from 'express'
import type { AuditEvent } from './record.ts'

/** The dataset is the one that the path's `:slug` names. */
export type AuditedRoute = (request: Request) => AuditEvent

/** Not `imageUrl`, which may carry a token. */
const OPTIONS = ['format', 'per', 'raters', 'probabilities', 'all', 'anonymous']

/** `targetName` is the parameter that says which set, panel or campaign it is. */
const exported =
  (action: AuditEvent['action'], targetName?: string): AuditedRoute =>
  ({ query }) => ({
    action,
    target: targetName && String(query[targetName]),
    detail: OPTIONS.flatMap((name) => (query[name] ? `${name}: ${query[name]}` : [])).join(', '),
  })

export const AUDITED_ROUTES: Record<string, AuditedRoute> = {
  '/backup': () => ({ action: 'export.backup' }),
  '/datasets/:slug/exports/labels': exported('export.labels'),
  '/datasets/:slug/exports/ratings': exported('export.ratings', 'panel'),
  '/datasets/:slug/exports/predictions': exported('export.predictions', 'name'),
  '/datasets/:slug/exports/readings': exported('export.readings', 'name'),
  '/datasets/:slug/exports/scores': exported('export.scores', 'name'),
  '/datasets/:slug/exports/workers': exported('export.workers', 'campaign'),
  '/datasets/:slug/exports/experiment': exported('export.experiment', 'name'),
  '/datasets/:slug/reports/:id/inputs/:number': ({ params }) => ({
    action: 'export.report-input',
    target: String(params.id),
    detail: `input ${params.number}`,
  }),
}

/** By the reason why the log leaves them out. A route that calls `recordAudit` itself belongs here too. */
export const UNAUDITED_ROUTES: Record<string, string[]> = {
  'They give no data': ['/healthz', '/readyz', '/uploads', '/uploads/:id'],
  'It records by itself what the sign-in provider does to accounts': ['/api/auth/*nextauth'],
  "A report's documents hold figures to publish, and no rows": [
    '/datasets/:slug/reports/:id/html',
    '/datasets/:slug/reports/:id/markdown',
    '/datasets/:slug/reports/:id/json',
  ],
  'One picture, as pages show them by the hundred': [
    '/images/:id',
    '/assignments/:id/image',
    '/campaigns/:id/examples/:index',
  ],
}
