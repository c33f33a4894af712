// Puts score files into a dataset through the import, and reads them out again.
import type { TestClient } from './api.ts'
import { importFiles } from './tables.ts'

type Content = string | Uint8Array
type Files = Record<string, Content>

export const PAIR_COLUMNS = { probe: 'probe', reference: 'reference', score: 'score' }
export const SUBJECT_COLUMNS = { probeSubject: 'probe_subject', referenceSubject: 'reference_subject' }

/** By default as the similarities `m`. Bare content is the file `scores.csv`. */
export function importScores(client: TestClient, dataset: string, file: Content | Files, args: object) {
  const files = typeof file === 'string' || file instanceof Uint8Array ? { 'scores.csv': file } : file
  return importFiles(client, 'importScores', files, { dataset, name: 'm', direction: 'SIMILARITY', ...args })
}

export async function importLists(client: TestClient, dataset: string, mated: Content, other: Content, args = {}) {
  const nonMated = await client.uploadFiles({ 'non-mated.txt': other })
  return importScores(client, dataset, { 'mated.txt': mated }, { format: 'LISTS', nonMated, ...args })
}

export async function exportScores(client: TestClient, dataset: string, format = 'csv', name = 'm') {
  const response = await client.fetch(`/datasets/${dataset}/exports/scores?${new URLSearchParams({ name, format })}`)
  return Buffer.from(await response.arrayBuffer())
}

/** The lines of the exported CSV, without its header. */
export const storedScores = async (client: TestClient, dataset: string) =>
  String(await exportScores(client, dataset))
    .trim()
    .split('\n')
    .slice(1)
