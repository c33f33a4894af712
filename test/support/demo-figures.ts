// What the demo gives, read as a user would: a figure of every kind, and the bytes of every download.
import { hashOf } from '../../apps/api/src/backups/format.ts'
import type { Client } from '../../apps/api/src/cli/client.ts'

const ESTIMATE = '{ value low high }'
const RESAMPLING = 'resampling: { resamples: 100, seed: 7 }'

const DEMO_FIGURES = `{ dataset(slug: "demo") {
  name createdAt revision imageCount imagesWithPixels subjectCount
  sources { name unit provenance { method labelledBy note } }
  agreement(a: "synthetic-expert", b: "synthetic-crowd", ${RESAMPLING}) { n exact ${ESTIMATE} kappa(weights: QUADRATIC) ${ESTIMATE} }
  bucketShift(a: "synthetic-expert", b: "synthetic-crowd", ${RESAMPLING}) { moved movedShare ${ESTIMATE} }
  reliability(panel: "synthetic-panel", ${RESAMPLING}) { ratingCount alpha ${ESTIMATE} fleissKappa ${ESTIMATE} }
  audit(predictions: "baseline", by: [{ source: "synthetic-expert" }], ${RESAMPLING}) { disparity(metric: AUC) { lowest gap ${ESTIMATE} } }
  scoreAnalysis(scores: "synthetic-matcher", by: [{ source: "synthetic-self-report" }], ${RESAMPLING}) { groups { name eer ${ESTIMATE} } }
  readingSets { name subjectCount devices strays: readings(deviationAbove: 5, first: 0) { totalCount } }
  campaign(name: "synthetic-round") { state progress { images answers } participants { nodes { workerId answered goldAccuracy { value } medianSeconds } } }
  reports { nodes { id title savedAt inputs { number sha256 } } }
} }`

const EXPORTS = [
  'labels?raters=synthetic-panel',
  'labels?per=subject',
  'ratings?panel=synthetic-panel&all=true',
  'predictions?name=baseline',
  'readings?name=synthetic-colorimeter',
  'scores?name=synthetic-matcher',
  'workers?campaign=synthetic-round',
]

interface Demo {
  reports: { nodes: { id: string; inputs: { number: number }[] }[] }
}

export async function demoFigures(client: Client) {
  const { dataset } = await client.query<{ dataset: Demo }>(DEMO_FIGURES)
  const { id, inputs } = dataset.reports.nodes[0]!
  const pictures = await client.query<{ dataset: { images: { nodes: { url: string }[] } } }>(
    '{ dataset(slug: "demo") { images(first: 3) { nodes { url(size: THUMBNAIL) } } } }',
  )
  const paths = [
    ...EXPORTS.map((name) => `/datasets/demo/exports/${name}`),
    ...['html', 'markdown', 'json', ...inputs.map(({ number }) => `inputs/${number}`)].map(
      (part) => `/datasets/demo/reports/${id}/${part}`,
    ),
    ...pictures.dataset.images.nodes.map(({ url }) => url),
  ]
  return { dataset, downloads: await downloadHashes(client, paths) }
}

export async function downloadHashes(client: Client, paths: string[]) {
  const hashes: Record<string, string> = {}
  for (const path of paths) hashes[path] = await hashOf((await client.fetch(path)).body!)
  return hashes
}
