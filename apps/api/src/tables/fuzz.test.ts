import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import yauzl from 'yauzl'
import { awkwardText, fuzz, mutatedBytes, mutatedText, unlessRefused, useScratchFile } from '../../test/fuzz.ts'
import { zipOf } from '../../test/photos.ts'
import { tableFile } from '../../test/tables.ts'
import { FaultList } from '../platform/faults.ts'
import { cellProblem } from './cells.ts'
import { guardFormula, unguardFormula } from './formulas.ts'
import { imageKey } from './image-key.ts'
import type { TableFile } from './layout.ts'
import { numberReaders, NumberSurvey } from './numbers.ts'
import { openTable, previewTable } from './read-table.ts'

const write = useScratchFile()
const ROWS = [
  ['id', 'type', 'note'],
  ['007', 'III', 'a, b'],
  ['b.png', '2', 'é'],
  ['c', '', '1,5'],
  ['d', '6', '=1'],
]
const fileOf = async (format: 'csv' | 'tsv' | 'jsonl' | 'xlsx') =>
  Buffer.from(Object.values(await tableFile(format, ROWS))[0]!)

/** Reads a file as an import does. Each row with content must be kept or reported, and what is kept must be storable. */
const read = async (file: TableFile) => {
  await unlessRefused(() => previewTable(file, 10))
  return unlessRefused(async () => {
    const table = await openTable(file, ['id', 'type'])
    const faults = new FaultList()
    const kept: number[] = []
    for await (const { rows, rowNumbers } of table.read(['id', 'type'], faults)) {
      expect(rows.flat().filter(cellProblem)).toEqual([])
      kept.push(...rowNumbers)
    }
    const raw = []
    for await (const { rows } of table.header.layout.batches()) for (const row of rows) raw.push(row)
    const filled = raw.flatMap((row, at) => (at >= table.header.row && [row].flat().join('').trim() ? at + 1 : []))
    const accounted = [...kept, ...new Set(faults.faults.map(({ row }) => row!))].sort((a, b) => a - b)
    expect(accounted).toEqual(filled)
    return { accounted, headerRow: table.header.row }
  })
}

test.each(['csv', 'tsv', 'jsonl'] as const)('a mutated %s file accounts for every line', async (format) => {
  const valid = String(await fileOf(format))
  expect((await read(write(`a.${format}`, valid)))?.accounted).toHaveLength(4)
  await fuzz(40, mutatedText([valid]), async (text) => {
    const found = await read(write(`a.${format}`, text))
    // Counted without our reader. Only a quote can make one row of several lines.
    if (!found || (format !== 'jsonl' && text.replaceAll(/,"(a, b|1,5)"$/gm, '').includes('"'))) return
    const lines = text.split(/\r\n?|\n/)
    const filled = lines.flatMap((line, at) =>
      at >= found.headerRow && /[a-z\d]/i.test(format === 'jsonl' ? line.replace(/"[^"]*":|null/g, '') : line)
        ? at + 1
        : [],
    )
    expect(found.accounted).toEqual(expect.arrayContaining(filled))
  })
})

test('any text is read or refused', () =>
  fuzz(
    60,
    fc.tuple(fc.constantFrom('a.csv', 'a.jsonl'), fc.array(awkwardText(['id', 'type', 'id,type\n']))),
    ([name, parts]) => read(write(name, parts.join(''))),
  ))

test('a gzip file with damaged bytes is read or refused', async () => {
  const valid = gzipSync(await fileOf('csv'))
  expect((await read(write('a.csv.gz', valid)))?.accounted).toHaveLength(4)
  await fuzz(20, mutatedBytes(valid), (bytes) => read(write('a.csv.gz', bytes)))
})

test('a workbook with mutated XML is read or refused', async () => {
  const zip = await yauzl.fromBufferPromise(await fileOf('xlsx'))
  const parts: Record<string, string> = {}
  for await (const entry of zip.eachEntry()) {
    if (/^xl.*\.(xml|rels)$/.test(entry.fileName))
      parts[entry.fileName] = String(await buffer(await zip.openReadStreamPromise(entry)))
  }
  const tags = [
    '<row>',
    '</row>',
    '<c>',
    '</c>',
    '<c r="A1"/>',
    ' r="1.5"',
    ' t="s"',
    ' s="-1"',
    '<v>1e400</v>',
    '<f>1</f>',
    '_x0000_',
  ]
  const cases = fc.oneof(
    ...Object.entries(parts).map(([name, xml]) => ({
      weight: name.includes('worksheets') ? 5 : 1,
      arbitrary: mutatedText([xml], tags).map((mutated) => ({ [name]: mutated })),
    })),
  )
  await fuzz(40, cases, async (changed) => read(write('a.xlsx', await zipOf({ ...parts, ...changed }))))
})

test('a column of numbers is respelled as numbers', () =>
  fuzz(300, fc.array(mutatedText(['1,234.5', '1.234,5', '−3', '1e-3', "1'000", 'NA']), { maxLength: 2 }), (cells) => {
    const survey = new NumberSurvey('n')
    cells.forEach((cell, row) => survey.see(cell, row))
    const faults = new FaultList()
    const [respell] = numberReaders([survey], { file: 'a', semicolons: false }, faults, () => {})
    if (!survey.numeric) expect(cells.map(respell!)).toEqual(cells)
    else if (faults.count === 0) expect(cells.map(respell!).map(Number)).not.toContain(NaN)
  }))

test('what is exported is imported as it was', () =>
  fuzz(300, fc.tuple(awkwardText(['a', '.png', '.JPG']), fc.boolean()), ([text, keepFolders]) => {
    expect(unguardFormula(guardFormula(text))).toBe(text)
    const key = imageKey(text, keepFolders)
    expect(imageKey(key, keepFolders)).toBe(key)
  }))
