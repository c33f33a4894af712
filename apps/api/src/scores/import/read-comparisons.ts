import { stat } from 'node:fs/promises'
import { FaultList } from '../../platform/faults.ts'
import type { RunningJob } from '../../platform/jobs/job-kind.ts'
import type { TableFile } from '../../tables/layout.ts'
import { oriented } from '../score-sets.ts'
import { ComparisonBuffer, type LooseComparisons } from './comparison-buffer.ts'
import { COLUMN_ROLES, type ScoreImport } from './import-scores.args.ts'
import { type FileSamples, SampleReader } from './sample-reader.ts'
import { isNumber, readMated, readScore, scoreSpeller } from './score-cells.ts'
import { passedOver, type ScoreTable } from './score-tables.ts'

export interface FileComparisons extends FileSamples {
  /** Their probes and references are the numbers of mentions. */
  comparisons: LooseComparisons
}

export interface Reading {
  job: RunningJob
  input: ScoreImport
  buffer: ComparisonBuffer
  samples: SampleReader | undefined
  faults: FaultList
  warnings: string[]
}

/** Without `spell`, it stops at the first number that is not written plainly, and gives false. */
async function readRows(
  { job, input, buffer, samples, faults }: Reading,
  source: ScoreTable,
  spell?: (cell: string) => string,
): Promise<boolean> {
  const { table, columns } = source
  const roles = COLUMN_ROLES.filter((role) => columns[role] != null)
  const [probeAt, referenceAt, probeSubjectAt, referenceSubjectAt, matedAt, scoreAt] = COLUMN_ROLES.map((role) =>
    roles.indexOf(role),
  ) as [number, number, number, number, number, number]
  const cellAt = (cells: string[], at: number): string => (at < 0 ? '' : cells[at]!)
  const [probeOf, referenceOf] = [samples?.readerOf('probe'), samples?.readerOf('reference')]
  const refuse = (row: number, role: 'score' | 'mated', value: string, message: string): void =>
    faults.add({ file: table.fileName, row, column: columns[role]!, value, message })

  const names = roles.map((role) => columns[role]!)
  for await (const { rows, rowNumbers, progress } of table.read(names, faults, { unchecked: true })) {
    job.report('Reading', progress)
    for (let at = 0; at < rows.length; at++) {
      const cells = rows[at]!
      const row = rowNumbers[at]!
      const cell = cells[scoreAt]!
      const score = readScore(spell ? spell(cell) : cell)
      if (typeof score === 'string') {
        if (!spell && isNumber(cell)) return false
        refuse(row, 'score', cell, score)
        continue
      }
      const mated = matedAt < 0 || Number.isNaN(score) ? (source.mated ?? 0) : readMated(cells[matedAt]!)
      if (typeof mated === 'string') {
        refuse(row, 'mated', cells[matedAt]!, mated)
        continue
      }
      buffer.add(
        oriented(input, score),
        mated,
        probeOf?.(cellAt(cells, probeAt), cellAt(cells, probeSubjectAt), row) ?? 0,
        referenceOf?.(cellAt(cells, referenceAt), cellAt(cells, referenceSubjectAt), row) ?? 0,
      )
    }
  }
  return true
}

/** Adds a table to the reading, or gives false if it takes a more careful way. */
type Way = (reading: Reading, source: ScoreTable) => Promise<boolean>

const inBulk: Way = async (reading, source) => (await import('./read-in-bulk.ts')).readInBulk(reading, source)

/** Only the whole column shows whether `1,234` has a decimal comma, so this reads the file twice. */
const respelling: Way = async (reading, source) => {
  const report = (progress: number): void => reading.job.report('Reading the numbers', progress)
  return readRows(reading, source, await scoreSpeller(source.table, source.columns.score!, reading, report))
}

/** From the quickest to the one that takes any file. All give the same result. */
export const WAYS = { inBulk, byRow: readRows, respelling } satisfies Record<string, Way>

/** Streams one table with samples, or any number without. Undefined if that takes a more careful way. */
export async function readInWay(
  way: Way,
  job: RunningJob,
  input: ScoreImport,
  sources: ScoreTable[],
): Promise<FileComparisons | undefined> {
  const faults = new FaultList()
  const warnings = sources.flatMap((source) => [...passedOver(source), ...(source.warnings ?? [])])
  const paired = sources.find(({ columns }) => columns.probe ?? columns.probeSubject)
  const samples = paired && new SampleReader(paired, faults, { ...input, bob: input.format === 'BOB' })
  const buffer = new ComparisonBuffer(paired !== undefined)
  for (const source of sources) {
    if (!(await way({ job, input, buffer, samples, faults, warnings }, source))) return undefined
  }
  const found = (await samples?.finish()) ?? { samples: [], keys: [], sampleOf: new Int32Array(), warnings: [] }
  faults.throwIfAny()
  return { ...found, comparisons: buffer.comparisons, warnings: [...new Set([...warnings, ...found.warnings])] }
}

/** Below this, reading by row is quick enough, and it knows the row of every sample. */
const BULK_BYTES = 4 * 1024 ** 2

export async function readComparisons(
  job: RunningJob,
  input: ScoreImport,
  sources: ScoreTable[],
  files: TableFile[],
): Promise<FileComparisons> {
  const sizes = await Promise.all(files.map(({ path }) => stat(path)))
  const read = (way: Way): Promise<FileComparisons | undefined> => readInWay(way, job, input, sources)
  const quickly = sizes.some(({ size }) => size >= BULK_BYTES) ? await read(inBulk) : undefined
  return quickly ?? (await read(readRows)) ?? (await read(respelling))!
}
