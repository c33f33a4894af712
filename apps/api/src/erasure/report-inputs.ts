import { StringDecoder } from 'node:string_decoder'
import Papa from 'papaparse'
import type { BlobStore } from '../platform/blobs/blob-store.ts'
import { giveWay } from '../platform/give-way.ts'
import type { FrozenInput } from '../reports/document.ts'
import { unguardFormula } from '../tables/formulas.ts'
import { writeTable } from '../tables/write-table.ts'
import type { Target } from './belongings.ts'

/** The rows of a CSV blob as `writeTable` was given them, the header first. */
async function* rowsOf(blobs: BlobStore, key: string): AsyncGenerator<string[][]> {
  const parser = new Papa.Parser({ delimiter: ',', newline: '\n', fastMode: false })
  const decoder = new StringDecoder()
  let rest = ''
  for await (const chunk of blobs.stream(key)) {
    const text = rest + decoder.write(chunk)
    // Every row ends with a line break, so none is left over at the end.
    const { data, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>
    rest = text.slice(meta.cursor)
    if (data.length > 0) yield data.map((row) => row.map(unguardFormula))
    await giveWay()
  }
}

/** One frozen table of a report, whose blobs lie under `folder`. */
export class StoredInput {
  private readonly blob: string
  private readonly isTheirs: (row: string[]) => boolean

  constructor(
    private readonly blobs: BlobStore,
    private readonly folder: string,
    private readonly input: FrozenInput,
    { subjectKey, images }: Target,
  ) {
    this.blob = `${folder}/${input.sha256}`
    // An image may have had no subject, or another, when the report was saved.
    const keys = new Set(input.unit === 'IMAGE' ? images.map(({ key }) => key) : [])
    this.isTheirs = ([key, subject]) => subject === subjectKey || keys.has(key!)
  }

  async holdsSubject(): Promise<boolean> {
    if (!(await this.blobs.has(this.blob))) return false
    for await (const rows of this.read([])) if (rows.some(this.isTheirs)) return true
    return false
  }

  /** Stores the table without the subject's rows, beside the one that has them. */
  async storeRedacted(): Promise<FrozenInput> {
    // The header is the file's own, since `input.columns` has addresses masked.
    const header: string[] = []
    const batches = this.read(header)
    const first = await batches.next()
    const { isTheirs, input } = this
    let rowCount = 0
    async function* others(): AsyncGenerator<string[][]> {
      for (let batch = first; !batch.done; batch = await batches.next()) {
        const rows = batch.value.filter((row) => !isTheirs(row))
        rowCount += rows.length
        yield rows
      }
    }
    const { hash } = await this.blobs.put(writeTable('csv', header, others()), (hash) => `${this.folder}/${hash}`)
    return { ...input, rowCount, sha256: hash, erasedRows: (input.erasedRows ?? 0) + input.rowCount - rowCount }
  }

  /** The rows under the header, which it puts into `header`. */
  private async *read(header: string[]): AsyncGenerator<string[][], void> {
    for await (const rows of rowsOf(this.blobs, this.blob)) {
      if (header.length === 0) header.push(...rows.shift()!)
      yield rows
    }
  }
}
