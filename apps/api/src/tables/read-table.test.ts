import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import writeExcelFile from 'write-excel-file/node'
import { ZipFile } from 'yazl'
import { Refusal } from '../platform/errors.ts'
import { FaultList } from '../platform/faults.ts'
import { openScratchDatabase } from './duckdb.ts'
import { TABLE_LIMITS } from './limits.ts'
import { openTable, previewTable } from './read-table.ts'
import { writeTable } from './write-table.ts'

const folder = mkdtempSync(join(tmpdir(), 'tonemark-tables [1]-'))
afterAll(() => rmSync(folder, { recursive: true }))

function save(content, name = 'labels.csv') {
  writeFileSync(join(folder, name), content)
  return { path: join(folder, name), name }
}

async function read(file, columns = ['image_id', 'type'], options = {}) {
  const faults = new FaultList()
  const rows = []
  const rowNumbers = []
  for await (const batch of (await openTable(file, columns, options)).read(columns, faults)) {
    rows.push(...batch.rows)
    rowNumbers.push(...batch.rowNumbers)
  }
  return { rows, rowNumbers, faults: faults.faults }
}

const workbook = async (sheets) =>
  save(await writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer(), 'a.xlsx')

/** A workbook around one sheet's XML, for what a spreadsheet library will not write. */
async function rawWorkbook(rows, declaredSize = 0) {
  const zip = new ZipFile()
  const add = (name, xml) => zip.addBuffer(Buffer.from(xml), name)
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet'
  add('xl/workbook.xml', '<workbook><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>')
  add(
    'xl/_rels/workbook.xml.rels',
    `<Relationships><Relationship Id="r1" Type="${type}" Target="worksheets/sheet1.xml"/></Relationships>`,
  )
  add('xl/worksheets/sheet1.xml', `<worksheet><sheetData>${rows}</sheetData></worksheet>`)
  zip.end()
  const bytes = await buffer(zip.outputStream)
  // The unpacked size of the last entry, as the zip's directory declares it.
  if (declaredSize) bytes.writeUInt32LE(declaredSize, bytes.lastIndexOf('PK\x01\x02') + 24)
  return save(bytes, 'raw.xlsx')
}

async function parquet(select) {
  const database = await openScratchDatabase()
  const file = { path: join(folder, 'a.parquet'), name: 'a.parquet' }
  await database.connection.run(`COPY (${select}) TO $1 (FORMAT parquet)`, [file.path])
  await database.close()
  return file
}

const CLEAN = 'image_id,type,site\n007,3,"neck, left"\n-1000600354148496558,-1,arm\n#Zoë€,,arm\n'
const ROWS = [
  ['007', '3'],
  ['-1000600354148496558', '-1'],
  ['#Zoë€', ''],
]

describe('a file as people save it', () => {
  const semicolons = CLEAN.replace(/,(?! )/g, ';').replaceAll('"', '')
  const forms = {
    clean: CLEAN,
    semicolons,
    tabs: semicolons.replaceAll(';', '\t'),
    'a space after each comma': CLEAN.replace(/,(?! )/g, ', '),
    'a space after each comma but before a quote': CLEAN.replace(/,(?![ "])/g, ', '),
    'a byte-order mark': `\uFEFF${CLEAN}`,
    'UTF-16': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'),
    'UTF-16, big-endian': Buffer.from(`\uFEFF${CLEAN}`, 'utf16le').swap16(),
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    'mixed line ends': CLEAN.replace('\n', '\r\n').trimEnd(),
    'blank rows': `\n${CLEAN.replaceAll('\n', '\n \n')},,\n`,
    'a title': `Skin types, second round\n\n${CLEAN}`,
    'a padded title': `Skin types;;\nExported;today;\n;;\n${semicolons}`,
    'a separator line': `sep=;\n${semicolons}`,
    'headers in other words': CLEAN.replace('image_id,type', 'Image ID , TYPE'),
    'trailing separators': CLEAN.replaceAll('\n', ',\n'),
    'trailing separators under the header only': CLEAN.replaceAll('\n', ',\n').replace('site,', 'site'),
    'separate accents': CLEAN.normalize('NFD'),
  }

  test.each(Object.entries(forms))('%s', async (_, content) => {
    expect(await read(save(content))).toMatchObject({ rows: ROWS, faults: [] })
    const { table, rows } = await previewTable(save(content), 1)
    expect(table.indexesOf(['image_id', 'type', 'site'])).toEqual([0, 1, 2])
    expect(rows).toEqual([['007', '3', 'neck, left']])
  })

  test('decimal commas do not pass for separators', async () => {
    const file = save('id;score\n007;1,5\n008;2,5\n009;3,5\n')
    expect((await read(file, ['id', 'score'])).rows[0]).toEqual(['007', '1,5'])
    expect((await previewTable(file, 1)).rows).toEqual([['007', '1,5']])
  })

  test('text that does not decode names the option that reads it', async () => {
    const file = save(Buffer.from('image_id,type\na,1\nZo\xEB\x80,2\n', 'latin1'))
    expect((await read(file)).faults).toMatchObject([{ row: 3, message: expect.stringContaining('--encoding') }])
    expect((await read(file, ['image_id'], { encoding: 'windows-1252' })).rows).toEqual([['a'], ['Zoë€']])
    await expect(read(save(Buffer.from(CLEAN, 'utf16le')))).rejects.toThrow('--encoding')
    await expect(read(file, ['type'], { encoding: 'utf-9' })).rejects.toThrow('not an encoding')
  })

  test('the options overrule what would be found', async () => {
    const file = save('a:b\nx:y\na:b\n1:2\n')
    expect(await read(file, ['b'], { delimiter: ':', headerRow: 3 })).toMatchObject({ rows: [['2']], rowNumbers: [4] })
  })

  test('rows, characters and CRLF may straddle the chunks of a large file', async () => {
    const rows = Array.from({ length: 60_000 }, (_, row) => [`é${row}`, row % 3 ? 'a"\nb' : ''])
    const lines = rows.map(([key, type]) => `${key},"${type.replace('"\n', '""\r\n')}"\r\n`)
    const result = await read(save(`image_id,type\r\n${lines.join('')}`))
    expect(result.rows).toEqual(rows)
    expect(result.rowNumbers.at(-1)).toBe(60_001)
  })
})

describe('other formats keep keys as text', () => {
  test('xlsx, on the sheet that has the columns', async () => {
    const labels = [['Title'], [], ['Image ID', 'Type'], ['007', 3], ['-1000600354148496558', -1], ['#Zoë€', null]]
    const file = await workbook({ Notes: [['Read', 'me']], Labels: labels })
    expect(await read(file)).toEqual({ rows: ROWS, rowNumbers: [4, 5, 6], faults: [] })
    expect((await previewTable(file, 1)).table.sheets).toEqual(['Notes', 'Labels'])
  })

  test('xlsx with the columns on two sheets needs a choice', async () => {
    const file = await workbook({ One: [['id'], ['a']], Two: [['id'], ['b']] })
    await expect(read(file, ['id'])).rejects.toThrow('"One", "Two"')
    expect((await read(file, ['id'], { sheet: 'two' })).rows).toEqual([['b']])
    await expect(read(file, ['id'], { sheet: 'Three' })).rejects.toThrow('has no sheet "Three"')
  })

  test('xlsx numbers', async () => {
    const cells = ['1', '-1000600354148496558', '1.1000000000000001']
    const file = await rawWorkbook(cells.map((v, i) => `<row><c r="A${i + 1}"><v>${v}</v></c></row>`).join(''))
    expect((await read(file, ['1'])).rows).toEqual([['-1000600354148496558'], ['1.1']])
  })

  test('xlsx cells read as they are shown', async () => {
    const cells = [
      { value: 7, format: '000' },
      { value: new Date('2024-03-14T00:00:00Z'), format: 'dd/mm/yyyy' },
      { value: 2.5, format: '0.0 "days"' },
      true,
      'a < b & c',
    ]
    const columns = ['a', 'b', 'c', 'd', 'e']
    const { rows } = await read(await workbook({ A: [columns, cells] }), columns)
    expect(rows).toEqual([['007', '2024-03-14', '2.5', 'true', 'a < b & c']])
  })

  test('JSON Lines, with fields that come and go', async () => {
    const lines =
      '{"image_id":"007","type":3}\n\n{"type":-1,"image_id":-1000600354148496558}\n{"image_id":"#Zoë€","x":[1.0]}'
    const file = save(lines, 'a.jsonl')
    expect(await read(file)).toEqual({ rows: ROWS, rowNumbers: [1, 3, 4], faults: [] })
    expect((await read(file, ['x'])).rows).toEqual([[''], [''], ['[1.0]']])
  })

  test('Parquet', async () => {
    const file = await parquet(`FROM (VALUES (-1000600354148496558, 3::DOUBLE), (7, NULL)) t(image_id, type)`)
    expect((await read(file)).rows).toEqual([
      ['-1000600354148496558', '3'],
      ['7', ''],
    ])
  })
})

describe('faults', () => {
  test('each bad row is named, and the others are given', async () => {
    const file = save('image_id,type\na,1\nb,2,3\n#c\nd,4,\ne\0,5\nimage_id,type\nf,6\n"g,7\n')
    const { rowNumbers, faults } = await read(file)
    expect(rowNumbers).toEqual([2, 8])
    expect(faults.map((fault) => fault.row)).toEqual([3, 4, 5, 6, 7, 9])
    expect(faults[0]).toMatchObject({ file: 'labels.csv', value: 'b,2,3', message: expect.stringContaining('3 cells') })
    expect(faults[3]).toMatchObject({ column: 'image_id', message: expect.stringContaining('NUL') })
  })

  test('in JSON Lines', async () => {
    const lines = ['{"id":"a"}', '{"id":"\\ud800"}', '{"id":', '5', '{"id":1,"id":2}', '['.repeat(100_000)]
    const { rows, faults } = await read(save(lines.join('\n'), 'a.jsonl'), ['id'])
    expect(rows).toEqual([['a']])
    expect(faults.map((fault) => fault.row)).toEqual([2, 3, 4, 5, 6])
  })

  test.each([
    ['id,kind\na,1\n', 'a.csv', 'has no column "image_id", "type". Its columns are "id", "kind"'],
    ['image_id,type,type\na,1,2\n', 'a.csv', 'Found 1 fault'],
    ['', 'a.csv', 'is empty'],
    ['[\n{"image_id": 1}\n]', 'a.json', 'JSON Lines'],
    [Buffer.from('d0cf11e0', 'hex'), 'a.xls', 'old Excel file'],
    ['PK\x03\x04broken', 'a.xlsx', 'not a readable xlsx'],
    ['PAR1broken', 'a.parquet', 'not a readable Parquet'],
  ])('%j as %s is refused', async (content, name, message) => {
    await expect(read(save(content, name))).rejects.toThrow(message)
  })
})

describe('limits', () => {
  const refused = (file) => expect(read(file, ['id'])).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })

  test('file size', async () => {
    const file = save('id\n')
    truncateSync(file.path, TABLE_LIMITS.fileBytes + 1)
    await refused(file)
  })
  test('rows', async () => refused(await parquet(`SELECT true AS id FROM range(${TABLE_LIMITS.rows + 1})`)))
  describe('Parquet under the smallest usual heap', () => {
    const { heldBytes } = TABLE_LIMITS
    beforeAll(() => void (TABLE_LIMITS.heldBytes = 64 * 1024 ** 2))
    afterAll(() => void (TABLE_LIMITS.heldBytes = heldBytes))
    const withNotes = (where, note = `repeat('x', 30000)`) =>
      parquet(`SELECT range AS id, if(${where}, ${note}, NULL) AS a, a AS b, a AS c FROM range(5000)`)

    test('a few long rows are read, each once and in its place', async () => {
      const { rows } = await read(await withNotes('range IN (2100, 4999)'), ['id', 'c'])
      expect(rows.map(([id, c]) => [Number(id), c.length])).toEqual(
        Array.from({ length: 5000 }, (_, at) => [at, at === 2100 || at === 4999 ? 30000 : 0]),
      )
    })
    test('photos in other columns count only as far as they are read', async () => {
      const file = await withNotes('range < 300', `repeat('x', 140000)::BLOB`)
      expect((await read(file, ['id'])).rows).toHaveLength(5000)
    })
    test('many long rows together', async () => refused(await withNotes('range BETWEEN 1600 AND 2500')))
  })
  test('columns', () => refused(save(`id${',x'.repeat(TABLE_LIMITS.columns)}\n`)))
  test('a quote that never closes', () => refused(save(`id\n"${'a\n'.repeat(TABLE_LIMITS.rowCharacters)}`)))
  test('cell length', async () => {
    const { faults } = await read(save(`id\n${'a'.repeat(TABLE_LIMITS.cellCharacters + 1)}\n`), ['id'])
    expect(faults).toMatchObject([{ row: 2, column: 'id' }])
  })
  test('xlsx expansion', async () => refused(await rawWorkbook('', TABLE_LIMITS.workbookBytes)))
  test('xlsx that understates its size', async () => {
    await expect(read(await rawWorkbook(' '.repeat(5000), 100))).rejects.toThrow('too many bytes')
  })
  test('one xlsx cell far out', async () => refused(await rawWorkbook('<row><c r="XFD1048576"><v>1</v></c></row>')))
})

describe('properties', () => {
  const written = (format, columns, rows) => buffer(writeTable(format, columns, [rows]))
  const awkward = fc.constantFrom(...'a0,;"\'=+-@#\n\t|\\ é😀', '007', '<b>', '{"')
  const cell = fc.string({ unit: awkward, maxLength: 6 }).map((text) => text.trim())

  test('formulas stay text in CSV, and -1 a number', async () => {
    const rows = [['=1+1'], ['-1'], ['-1+1'], ['@a'], ['\t=1'], ['a;=1'], ['<b>x</b>']]
    expect(String(await written('csv', ['+h'], rows))).toBe(`'+h\n'=1+1\n-1\n'-1+1\n'@a\n"'\t=1"\n"a;=1"\n<b>x</b>\n`)
  })

  test.each([
    ['csv', 300],
    ['jsonl', 200],
    ['parquet', 15],
  ])('what is written as %s is read back', async (format, numRuns) => {
    const columns = ['key', '2', '=a "b", c']
    const table = fc.array(fc.tuple(cell.filter(Boolean), cell, cell), { minLength: 1 })
    await fc.assert(
      fc.asyncProperty(table, async (rows) => {
        const bytes = await written(
          format,
          columns,
          rows.map((row) => row.map((text) => text || null)),
        )
        expect(await read(save(bytes, `a.${format}`), columns)).toMatchObject({ rows, faults: [] })
      }),
      { seed: 2, numRuns },
    )
  })

  test('every line that is not blank is given or reported', async () => {
    const line = fc.string({ unit: fc.constantFrom(..."a1,,;#\t \0\\'", 'x"'), maxLength: 6 })
    await fc.assert(
      fc.asyncProperty(fc.array(line, { maxLength: 20 }), async (lines) => {
        const { rowNumbers, faults } = await read(save(['image_id,type', ...lines].join('\n')))
        const seen = [...rowNumbers, ...new Set(faults.map((fault) => fault.row))].sort((a, b) => a - b)
        expect(seen).toEqual(lines.flatMap((text, index) => (/^[\s,]*$/.test(text) ? [] : index + 2)))
      }),
      { seed: 3, numRuns: 300 },
    )
  })

  test.each([
    ['csv', 200],
    ['jsonl', 200],
    ['parquet', 30],
    ['xlsx', 100],
  ])('a damaged %s file is read or refused', async (format, numRuns) => {
    const columns = ['image_id', 'type']
    const sound =
      format === 'xlsx' ? await writeExcelFile([columns, ...ROWS]).toBuffer() : await written(format, columns, ROWS)
    const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 })
    await fc.assert(
      fc.asyncProperty(damage, async (changes) => {
        const bytes = Buffer.from(sound)
        for (const [place, value] of changes) bytes[place] = value
        await read(save(bytes, `a.${format}`)).catch((error) => expect(error).toBeInstanceOf(Refusal))
      }),
      { seed: 4, numRuns },
    )
  })
})
