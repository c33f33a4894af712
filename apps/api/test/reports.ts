import { followJob } from '../src/cli/follow-job.ts'
import type { TestClient } from './client.ts'

export const SAVE_REPORT = `mutation ($dataset: String!, $title: String!, $sections: [ReportSectionInput!]!) {
  saveReport(dataset: $dataset, title: $title, sections: $sections) { id }
}`

/** Everything that a saved report serves, as text. */
export async function readReport(client: TestClient, path: string) {
  const read = async (part: string) => (await client.fetch(`${path}/${part}`)).text()
  const [html, markdown, json] = [await read('html'), await read('markdown'), await read('json')]
  const document = JSON.parse(json)
  const inputs: string[] = []
  for (const { number } of document.inputs) inputs.push(await read(`inputs/${number}`))
  return { path, html, markdown, json, document, inputs }
}

export async function saveReport(client: TestClient, dataset: string, sections: object[], title = 'A report') {
  const { id } = (await client.query(SAVE_REPORT, { dataset, title, sections })).saveReport
  await followJob(client, id)
  return readReport(client, `/datasets/${dataset}/reports/${id}`)
}
