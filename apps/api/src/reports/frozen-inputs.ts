import { datasetBlobs } from '../datasets/delete-dataset.ts'
import { giveWay } from '../platform/give-way.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { type OutputRow, writeTable } from '../tables/write-table.ts'
import type { FrozenInput } from './document.ts'
import type { InputTable } from './input-tables.ts'
import { REPORT_LIMITS, tooLarge } from './limits.ts'

const CELLS_A_TURN = 20_000

/** A report's input tables are CSV blobs under this key, each named by its SHA-256. */
export const reportBlobs = (datasetId: number, reportId: string): string =>
  `${datasetBlobs(datasetId)}/reports/${reportId}`

async function* batchesOf(job: RunningJob, { columns, rowCount, row }: InputTable): AsyncGenerator<OutputRow[]> {
  const size = Math.ceil(CELLS_A_TURN / columns.length)
  for (let first = 0; first < rowCount; first += size) {
    job.report('Freezing the inputs', first / rowCount)
    yield Array.from({ length: Math.min(size, rowCount - first) }, (_, at) => row(first + at))
    await giveWay()
  }
}

/** Stores the tables. Those with the same bytes get one number. */
export async function freezeInputs(
  job: RunningJob,
  datasetId: number,
  reportId: string,
  wanted: InputTable[],
): Promise<{ inputs: FrozenInput[]; numberOf: Map<InputTable, number> }> {
  const tables = [...new Set(wanted)]
  const cells = tables.reduce((sum, { columns, rowCount }) => sum + columns.length * rowCount, 0)
  if (cells > REPORT_LIMITS.inputCells) throw tooLarge('inputs', REPORT_LIMITS.inputCells, 'cells')
  const byHash = new Map<string, FrozenInput>()
  const numberOf = new Map<InputTable, number>()
  for (const table of tables) {
    const { description, unit, columns, rowCount } = table
    const { hash } = await job.platform.blobs.put(
      writeTable('csv', columns, batchesOf(job, table)),
      (hash) => `${reportBlobs(datasetId, reportId)}/${hash}`,
    )
    if (!byHash.has(hash))
      byHash.set(hash, { number: byHash.size + 1, description, unit, columns, rowCount, sha256: hash })
    numberOf.set(table, byHash.get(hash)!.number)
  }
  return { inputs: [...byHash.values()], numberOf }
}
