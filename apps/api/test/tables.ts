// Synthetic tables in every format, and the imports that take them.
import { randomUUID } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import writeExcelFile from 'write-excel-file/node'
import { type OutputRow, writeTable } from '../src/tables/write-table.ts'
import type { TestClient } from './api.ts'

export const FORMATS = ['csv', 'tsv', 'xlsx', 'jsonl', 'parquet'] as const

type Files = Record<string, string | Uint8Array>

export const newSlug = () => randomUUID()

/** An upload's files: the rows, header first, as `table.FORMAT`. */
export async function tableFile(format: (typeof FORMATS)[number], [header, ...rows]: OutputRow[]): Promise<Files> {
  const name = `table.${format}`
  if (format === 'tsv') return { [name]: [header!, ...rows].map((row) => `${row.join('\t')}\n`).join('') }
  if (format === 'xlsx') return { [name]: await writeExcelFile([header!, ...rows]).toBuffer() }
  async function* batches() {
    yield rows
  }
  return { [name]: await buffer(writeTable(format, header as string[], batches())) }
}

const TYPES: Record<string, string> = {
  dataset: 'String!',
  upload: 'ID!',
  table: 'TableOptions',
  key: 'String!',
  sources: '[SourceColumn!]!',
  scale: 'String!',
  method: 'Method!',
  per: 'Unit!',
  unknown: '[String!]',
  provenance: 'ProvenanceInput',
  subject: 'String',
  columns: '[String!]',
  panel: 'String!',
  long: 'LongRatings',
  wide: '[String!]',
  counts: 'CountedRatings',
  name: 'String!',
  score: 'String',
  predicted: 'String',
  truth: 'String!',
  positive: '[String!]',
  negative: '[String!]',
  note: 'String',
  tool: 'Tool!',
  value: 'String',
  raters: '[FileRater!]',
  origin: 'ReadingOrigin!',
  subjectPattern: 'String',
  lab: '[[String!]!]',
  srgb: '[[String!]!]',
  site: 'String',
  side: 'String',
  repeat: 'String',
  device: 'String',
  environment: 'String',
  time: 'String',
  background: 'String',
  dateOrder: 'DateOrder',
  fixed: 'FixedConditions',
  direction: 'ScoreDirection!',
  format: 'ScoreFormat!',
  probe: 'String',
  reference: 'String',
  probeSubject: 'String',
  referenceSubject: 'String',
  mated: 'String',
  nonMated: 'ID',
  instance: '[String!]',
  algorithm: 'String',
}

/** Uploads the files, runs the import and gives its summary. A refusal is thrown. */
export async function importFiles(client: TestClient, mutation: string, files: Files, args: object) {
  const all = { ...args, upload: await client.uploadFiles(files) }
  const declared = Object.keys(all).map((name) => `$${name}: ${TYPES[name] ?? 'Boolean!'}`)
  const passed = Object.keys(all).map((name) => `${name}: $${name}`)
  return (await client.runJob(`mutation (${declared}) { ${mutation}(${passed}) { id } }`, all)).importSummary!
}

/** By default, the column `type` as the source `a`, keyed by `id`. */
export const importLabels = (client: TestClient, dataset: string, files: Files, args: object = {}) =>
  importFiles(client, 'importLabels', files, {
    dataset,
    key: 'id',
    sources: [{ name: 'a', column: 'type' }],
    scale: 'fitzpatrick',
    method: 'IMAGE_CROWD',
    ...args,
  })

/** By default, the columns `id`, `rater` and `type` as the panel `p`. */
export const importRatings = (client: TestClient, dataset: string, files: Files, args: object = {}) =>
  importFiles(client, 'importRatings', files, {
    dataset,
    panel: 'p',
    key: 'id',
    scale: 'fitzpatrick',
    method: 'IMAGE_CROWD',
    ...(!('wide' in args || 'counts' in args) && { long: { rater: 'rater', value: 'type' } }),
    ...args,
  })

interface StoredImage {
  key: string
  labels: { source: string; category: { value: string } | null }[]
}

/** By key and source: a category, or null for unknown. */
export async function storedLabels(client: TestClient, slug: string) {
  const query = `query ($slug: String!) {
    dataset(slug: $slug) { images { nodes { key labels { source category { value } } } } } }`
  const images: StoredImage[] = (await client.query(query, { slug })).dataset.images.nodes
  const labelsOf = ({ labels }: StoredImage) => labels.map(({ source, category }) => [source, category?.value ?? null])
  return Object.fromEntries(images.map((image) => [image.key, Object.fromEntries(labelsOf(image))]))
}
