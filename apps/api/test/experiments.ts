import { buffer } from 'node:stream/consumers'
import yauzl from 'yauzl'
import type { TestApi, TestClient } from './api.ts'
import { lesions } from './lesions.ts'
import { importImages } from './photos.ts'
import { seed } from './seed.ts'

export const DESIGN = { source: 'type', target: 'diagnosis', positive: ['BCC'], trainSize: 10, testSize: 4, seeds: 2 }

/** A dataset of synthetic lesions in three groups. */
export async function seedLesions(
  api: Pick<TestApi, 'platform' | 'operator'>,
  slug: string,
  { each = 24, photos = true, first = 0 } = {},
) {
  const { rows, files } = await lesions(each, undefined, first)
  await seed(api.platform, slug, {
    keys: rows.map(({ key }) => key),
    subjects: rows.map(({ subject }) => subject),
    labels: { type: rows.map(({ type }) => type) },
    attributes: { diagnosis: rows.map(({ diagnosis }) => diagnosis) },
  })
  if (photos) await importImages(api.operator, slug, files)
  return { rows, files }
}

export async function startExperiment(client: TestClient, dataset: string, name: string, more: object = {}) {
  const mutation = `mutation (
    $dataset: String!, $name: String!, $design: ExperimentDesignInput!, $training: TrainingSettingsInput! = {}, $elsewhere: Boolean! = false
  ) { startExperiment(dataset: $dataset, name: $name, design: $design, training: $training, elsewhere: $elsewhere) { runCount finishedRuns job { id } } }`
  const variables = { dataset, name, design: DESIGN, training: { model: name, imageSize: 32 }, ...more }
  return (await client.query(mutation, variables)).startExperiment
}

export const experimentOf = async (client: TestClient, slug: string, name: string, fields: string) =>
  (await client.query(`{ dataset(slug: "${slug}") { experiment(name: "${name}") { ${fields} } } }`)).dataset.experiment

export async function unzipped(response: Response) {
  const zip = await yauzl.fromBufferPromise(Buffer.from(await response.arrayBuffer()))
  const files: Record<string, Buffer> = {}
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = await buffer(await zip.openReadStreamPromise(entry))
  return files
}
