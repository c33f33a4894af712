import { pipeline } from 'node:stream/promises'
import { z } from 'zod'
import type { Snapshot } from '../analysis/snapshot.ts'
import { openDataset } from '../datasets/datasets.ts'
import { openPanel } from '../panels/panels.ts'
import type { Route } from '../platform/http/route.ts'
import { validate } from '../platform/validate.ts'
import { openPredictionSet } from '../predictions/prediction-sets.ts'
import { openReadingSet } from '../readings/reading-sets.ts'
import { openScoreSet } from '../scores/score-sets.ts'
import { type OutputRow, TABLE_FORMATS, type TableFormat, writeTable } from '../tables/write-table.ts'
import { crowdKitTable, labelStudioTasks } from './for-tools.ts'
import { labelTable } from './label-table.ts'
import { predictionTable } from './prediction-table.ts'
import { ratingTable } from './rating-table.ts'
import { readingTable } from './reading-table.ts'
import { scoreTable } from './score-table.ts'

interface Export {
  /** What the file's name says after the dataset's. */
  title: string
  extension: string
  type: string
  content: AsyncIterable<Buffer>
}

const TABLES = ['csv', 'jsonl', 'parquet'] as const
const formatRule = z.enum(TABLES, 'must be csv, jsonl or parquet').default('csv')
const predictionsRule = z.object({ format: formatRule, name: z.string('must name one prediction set') })
const readingsRule = z.object({ format: formatRule, name: z.string('must name one reading set') })
const scoresRule = z.object({ format: formatRule, name: z.string('must name one score set') })
const labelsRule = z.object({
  format: formatRule,
  per: z.enum(['image', 'subject'], 'must be image or subject').default('image'),
  raters: z.union([z.string(), z.array(z.string())], 'must name a panel or a rater').default([]),
  probabilities: z.stringbool('must be true or false').default(false),
})
const ratingsRule = z
  .object({
    panel: z.string('must name one panel'),
    format: z
      .enum([...TABLES, 'crowd-kit', 'label-studio'], 'must be csv, jsonl, parquet, crowd-kit or label-studio')
      .default('csv'),
    all: z.stringbool('must be true or false').default(false),
    anonymous: z.stringbool('must be true or false').default(false),
    imageUrl: z
      .string('must be one address')
      .max(2000, 'must have at most 2,000 characters')
      .includes('{key}', 'must hold {key}')
      .optional(),
  })
  .refine(({ all, format }) => !all || format in TABLE_FORMATS, {
    path: ['all'],
    error: 'is for csv, jsonl and parquet. Other tools cannot tell which ratings count',
  })
  .refine(({ anonymous, imageUrl, format }) => format === 'label-studio' || !(anonymous || imageUrl), {
    path: ['format'],
    error: 'must be label-studio, to leave out the raters or to give an address for images',
  })

const asTable = (
  title: string,
  format: TableFormat,
  { columns, batches }: { columns: string[]; batches: AsyncIterable<OutputRow[]> },
): Export => ({ title, extension: format, type: TABLE_FORMATS[format], content: writeTable(format, columns, batches) })

const exportRoute = (name: string, make: (snapshot: Snapshot, query: unknown) => Promise<Export>): Route => ({
  method: 'get',
  path: `/datasets/:slug/exports/${name}`,
  access: 'signed-in',
  async handle({ platform, viewer }, request, response) {
    const { slug, synthetic, snapshot } = await openDataset(platform, viewer, String(request.params.slug), 'READ')
    const { title, extension, type, content } = await make(snapshot, request.query)
    response.attachment(`${synthetic ? 'synthetic-' : ''}${slug}-${title}.${extension}`)
    response.set('Content-Type', type)
    await pipeline(content, response)
  },
})

export const exportRoutes: Route[] = [
  exportRoute('labels', async (snapshot, query) => {
    const { format, per, raters, probabilities } = validate(labelsRule, query)
    const table = await labelTable(snapshot, per === 'image' ? 'IMAGE' : 'SUBJECT', [raters].flat(), probabilities)
    return asTable(per === 'image' ? 'labels' : 'subject-labels', format, table)
  }),
  exportRoute('ratings', async (snapshot, query) => {
    const { panel: name, format, all, ...options } = validate(ratingsRule, query)
    const panel = await openPanel(snapshot, name)
    if (format === 'crowd-kit') return asTable(`${name}-crowd-kit`, 'csv', await crowdKitTable(snapshot, panel))
    if (format !== 'label-studio') return asTable(`${name}-ratings`, format, await ratingTable(snapshot, panel, all))
    const content = await labelStudioTasks(snapshot, panel, options)
    return { title: `${name}-label-studio`, extension: 'json', type: 'application/json; charset=utf-8', content }
  }),
  exportRoute('predictions', async (snapshot, query) => {
    const { format, name } = validate(predictionsRule, query)
    const set = await openPredictionSet(snapshot, name, 'name')
    return asTable(`${name}-predictions`, format, await predictionTable(snapshot, set))
  }),
  exportRoute('readings', async (snapshot, query) => {
    const { format, name } = validate(readingsRule, query)
    const set = await openReadingSet(snapshot, name, 'name')
    return asTable(`${name}-readings`, format, await readingTable(snapshot, set))
  }),
  exportRoute('scores', async (snapshot, query) => {
    const { format, name } = validate(scoresRule, query)
    return asTable(`${name}-scores`, format, scoreTable(snapshot, await openScoreSet(snapshot, name, 'name')))
  }),
]
