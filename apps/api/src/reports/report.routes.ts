import { pipeline } from 'node:stream/promises'
import type { Request } from 'express'
import { type OpenDataset, openDataset } from '../datasets/datasets.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { Route } from '../platform/http/route.ts'
import { rowId } from '../platform/validate.ts'
import { TABLE_FORMATS } from '../tables/write-table.ts'
import type { FrozenInput } from './document.ts'
import { DOCUMENT_POLICY } from './formats/policy.ts'
import { reportBlobs } from './frozen-inputs.ts'
import { findReport, noSuchReport, type Report } from './reports.ts'

const FORMATS = {
  html: { extension: 'html', type: 'text/html', disposition: 'inline' },
  markdown: { extension: 'md', type: 'text/markdown', disposition: 'attachment' },
  json: { extension: 'json', type: 'application/json', disposition: 'attachment' },
}

async function open({ platform, viewer }: SignedInContext, { params }: Request): Promise<[OpenDataset, Report]> {
  const dataset = await openDataset(platform, viewer, String(params.slug), 'READ')
  const report = await findReport(platform, dataset, String(params.id))
  if (!report) throw noSuchReport()
  return [dataset, report]
}

/** Holds nothing that a header must escape. */
const fileName = ({ slug, synthetic }: OpenDataset, { id }: Report): string =>
  `${synthetic ? 'synthetic-' : ''}${slug}-report-${id.slice(0, 8)}`

const documentRoute = (format: keyof typeof FORMATS): Route => ({
  method: 'get',
  path: `/datasets/:slug/reports/:id/${format}`,
  access: 'signed-in',
  async handle(context, request, response) {
    const [dataset, report] = await open(context, request)
    const select = { html: format === 'html', markdown: format === 'markdown', json: format === 'json' }
    const texts = await context.platform.prisma.report.findUnique({ where: { id: report.id }, select })
    if (!texts) throw noSuchReport()
    const { extension, type, disposition } = FORMATS[format]
    response.set({
      'Content-Type': `${type}; charset=utf-8`,
      'Content-Disposition': `${disposition}; filename="${fileName(dataset, report)}.${extension}"`,
      // The report's page shows it in a frame.
      'Content-Security-Policy': `${DOCUMENT_POLICY}; frame-ancestors 'self'`,
    })
    response.send(texts[format])
  },
})

const inputRoute: Route = {
  method: 'get',
  path: '/datasets/:slug/reports/:id/inputs/:number',
  access: 'signed-in',
  async handle(context, request, response) {
    const [dataset, report] = await open(context, request)
    const inputs = report.inputs as unknown as FrozenInput[]
    const input = inputs[rowId(request.params.number) - 1]
    if (!input) throw new Refusal('NOT_FOUND', `The report's inputs are numbered from 1 to ${inputs.length}.`)
    const { blobs } = context.platform
    const key = `${reportBlobs(dataset.id, report.id)}/${input.sha256}`
    if (!(await blobs.has(key))) throw new Refusal('NOT_FOUND', 'The file of this input is missing from the server.')
    response.attachment(`${fileName(dataset, report)}-input-${input.number}.csv`)
    response.set('Content-Type', TABLE_FORMATS.csv)
    await pipeline(blobs.stream(key), response)
  },
}

export const reportRoutes: Route[] = [
  documentRoute('html'),
  documentRoute('markdown'),
  documentRoute('json'),
  inputRoute,
]
