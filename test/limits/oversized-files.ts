// Small synthetic files that stand for huge ones. None is ever whole in the test's own memory.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { constants, crc32, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import { DuckDBInstance } from '@duckdb/node-api'

export const MIB = 1024 ** 2

/** Texts in order, each once or so many times. */
export type Runs = (string | [text: string, times: number])[]

/** About so many MiB of one text. */
export const filling = (text: string, mebibytes: number): Runs[number] => [
  text.repeat(Math.ceil(MIB / text.length)),
  mebibytes,
]

const spelledOut = (runs: Runs) =>
  runs.map((run) =>
    typeof run === 'string' ? { bytes: Buffer.from(run), times: 1 } : { bytes: Buffer.from(run[0]), times: run[1] },
  )

/** A gzip file may be a series of members (RFC 1952, 2.2). */
export const gzipOf = (...runs: Runs) =>
  Buffer.concat(spelledOut(runs).flatMap(({ bytes, times }) => Array<Buffer>(times).fill(gzipSync(bytes))))

/** Blocks that end in a full flush refer to nothing before them, so they can be repeated. */
function deflated(runs: Runs) {
  const blocks: Buffer[] = []
  let [size, checksum] = [0, 0]
  for (const { bytes, times } of spelledOut(runs)) {
    const block = deflateRawSync(bytes, { finishFlush: constants.Z_FULL_FLUSH })
    for (let time = 0; time < times; time++) {
      blocks.push(block)
      checksum = crc32(bytes, checksum)
      size += bytes.length
    }
  }
  return { data: Buffer.concat([...blocks, deflateRawSync('')]), size, checksum }
}

/** Little-endian numbers, each with its width in bytes. */
const fields = (...numbers: [value: number, width: number][]) =>
  Buffer.concat(
    numbers.map(([value, width]) => {
      const bytes = Buffer.alloc(8)
      bytes.writeBigUInt64LE(BigInt(value))
      return bytes.subarray(0, width)
    }),
  )

/** As in APPNOTE.TXT, 4.3. `copies` lists each entry so many times over one copy of its data, and `declared` lies about its size. */
export function zipOf(
  files: Record<string, Runs>,
  { copies = 1, declared }: { copies?: number; declared?: number } = {},
) {
  const [body, directory]: [Buffer[], Buffer[]] = [[], []]
  let offset = 0
  for (const [path, runs] of Object.entries(files)) {
    const { data, size, checksum } = deflated(runs)
    const name = Buffer.from(path)
    const shared = fields(
      [20, 2],
      [0, 2],
      [8, 2],
      [0, 4],
      [checksum, 4],
      [data.length, 4],
      [declared ?? size, 4],
      [name.length, 2],
      [0, 2],
    )
    const listed = Buffer.concat([
      Buffer.from('PK\x01\x02\x14\x00'),
      shared,
      Buffer.alloc(10),
      fields([offset, 4]),
      name,
    ])
    for (let copy = 0; copy < copies; copy++) directory.push(listed)
    body.push(Buffer.concat([Buffer.from('PK\x03\x04'), shared, name, data]))
    offset += body.at(-1)!.length
  }
  const list = Buffer.concat(directory)
  const total = directory.length
  return Buffer.concat([
    ...body,
    list,
    // Only the Zip64 record can count past 65,535.
    Buffer.from('PK\x06\x06'),
    fields([44, 8], [45, 2], [45, 2], [0, 8], [total, 8], [total, 8], [list.length, 8], [offset, 8]),
    Buffer.from('PK\x06\x07'),
    fields([0, 4], [offset + list.length, 8], [1, 4]),
    Buffer.from('PK\x05\x06'),
    fields([0, 4], [0xffffffff, 4], [0xffffffff, 4], [0xffffffff, 4], [0, 2]),
  ])
}

export const workbookOf = ({
  sheet = [],
  strings = [],
  styles = [],
}: Partial<Record<'sheet' | 'strings' | 'styles', Runs>>) =>
  zipOf({
    'xl/_rels/workbook.xml.rels': [
      '<Relationships>',
      ...['worksheet', 'sharedStrings', 'styles'].map(
        (type) => `<Relationship Id="${type}" Type="/${type}" Target="${type}.xml"/>`,
      ),
      '</Relationships>',
    ],
    'xl/workbook.xml': ['<workbook><sheets><sheet name="One" r:id="worksheet"/></sheets></workbook>'],
    'xl/worksheet.xml': ['<worksheet><sheetData>', ...sheet, '</sheetData></worksheet>'],
    'xl/sharedStrings.xml': ['<sst>', ...strings, '</sst>'],
    'xl/styles.xml': ['<styleSheet><cellXfs>', ...styles, '</cellXfs></styleSheet>'],
  })

export async function parquetOf(folder: string, select: string) {
  const path = join(folder, 'synthetic.parquet')
  const instance = await DuckDBInstance.create(':memory:', { threads: '1' })
  const connection = await instance.connect()
  await connection.run(`COPY (${select}) TO '${path}' (FORMAT parquet, COMPRESSION zstd)`)
  connection.closeSync()
  instance.closeSync()
  return readFile(path)
}

/** A valid black square of one bit a pixel. */
export function pngOf(side: number) {
  function chunk(type: string, data: Buffer) {
    const named = Buffer.concat([Buffer.from(type), data])
    return Buffer.concat([fields([data.length, 4]).reverse(), named, fields([crc32(named), 4]).reverse()])
  }
  const length = fields([side, 4]).reverse()
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1A\n', 'latin1'),
    chunk('IHDR', Buffer.concat([length, length, Buffer.from([1, 0, 0, 0, 0])])),
    chunk('IDAT', deflateSync(Buffer.alloc(side * (1 + Math.ceil(side / 8))), { level: 1 })),
    chunk('IEND', Buffer.alloc(0)),
  ])
}
