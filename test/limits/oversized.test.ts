// The built server, on a small heap, is sent what would fill a far larger one.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { type IncomingMessage, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { getIntrospectionQuery } from 'graphql'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { Workspace } from '../support/tonemark.ts'
import { filling, gzipOf, MIB, parquetOf, pngOf, workbookOf, zipOf } from './oversized-files.ts'

const HEAP_MIB = 384
/** With what lies outside the heap: the embedded database, DuckDB, libvips and buffers. */
const RESIDENT_MIB = 1024

const workspace = new Workspace({ NODE_OPTIONS: `--max-old-space-size=${HEAP_MIB}` })
let server: Awaited<ReturnType<Workspace['serve']>> | undefined

/* eslint-disable @typescript-eslint/no-explicit-any -- responses are checked by the tests' assertions */
async function post(path: string, body: string | Buffer, headers: object = workspace.operatorHeaders()): Promise<any> {
  const init = { method: 'POST', body: body as BodyInit, headers: { 'content-type': 'application/json', ...headers } }
  return (await fetch(new URL(path, server!.url), init)).json()
}

const ask = (query: string) => post('/graphql', JSON.stringify({ query }))
const upload = async (name: string, content: string | Buffer) => (await post(`/uploads?name=${name}`, content)).id

function peakMib() {
  return Number(/VmHWM:\s+(\d+) kB/.exec(readFileSync(`/proc/${server!.pid}/status`, 'utf8'))![1]) / 1024
}

// Creating the embedded database takes more memory than anything below, and would hide it.
beforeAll(() => workspace.run('query', '{ needsSetup }'))
beforeEach(async () => void (server ??= await workspace.serve()))
afterEach(async () => {
  try {
    expect(await ask('{ needsSetup }')).toEqual({ data: { needsSetup: true } })
    expect(peakMib()).toBeLessThan(RESIDENT_MIB)
  } catch (error) {
    // A fresh server, so that only the input at fault is blamed.
    await server!.stop('SIGKILL')
    server = undefined
    throw error
  }
})
afterAll(async () => {
  await server?.stop()
  workspace.remove()
})

const times = (count: number, make: (at: number) => string, between = ' ') =>
  Array.from({ length: count }, (_, at) => make(at)).join(between)
const nested = (open: string, depth: number, close: string, core = '') =>
  open.repeat(depth) + core + close.repeat(depth)

describe('a request from someone who is not signed in', () => {
  const query = (text: string, variables = '{}') => `{"query":${JSON.stringify(text)},"variables":${variables}}`
  const FILTERED = 'query ($where: Filter) { dataset(slug: "d") { images(where: $where) { totalCount } } }'
  const SCHEMA = 'fragment all on __Schema { types { description fields { description args { description } } } }'
  const [LIMIT, PARSE, VALIDATION] = ['LIMIT_EXCEEDED', 'GRAPHQL_PARSE_FAILED', 'GRAPHQL_VALIDATION_FAILED']

  test.each([
    ['a body of 3 MiB', query(`{ needsSetup } #${'x'.repeat(3 * MIB)}`), LIMIT, /over 2097152 bytes/],
    ['100,000 aliases', query(`{ ${times(100_000, (at) => `a${at}: needsSetup`)} }`), PARSE, /5000 tokens/],
    ['fields nested 1,600 deep', query(nested('{ viewer ', 1600, '}')), LIMIT, /nested over/],
    [
      'a list nested 2,400 deep',
      query(`{ accountLink(token: ${nested('[', 2400, ']')}) { kind } }`),
      LIMIT,
      /nested over/,
    ],
    ['4,900 open brackets', query(`{ accountLink(token: ${'['.repeat(4900)}`), LIMIT, /nested over/],
    [
      'a filter nested 100,000 deep',
      query(FILTERED, `{"where":${nested('{"keys":', 100_000, '}', '{}')}}`),
      LIMIT,
      /nested over/,
    ],
    [
      'a variable nested 500,000 deep',
      query('{ needsSetup }', `{"a":${nested('[', 500_000, ']')}}`),
      LIMIT,
      /nested over/,
    ],
    [
      'a million wrong values',
      query(FILTERED, `{"where":{"keys":[${'1,'.repeat(1e6)}1]}}`),
      'BAD_USER_INPUT',
      /invalid value/,
    ],
    [
      'pages of pages',
      query('{ datasets(first: 1000) { nodes { images(first: 1000) { nodes { key } } } } }'),
      LIMIT,
      /costs/,
    ],
    [
      '300 aliases of an analysis',
      query(`{ ${times(300, (at) => `a${at}: syntheticConfoundingCheck { __typename }`)} }`),
      LIMIT,
      /costs/,
    ],
    [
      'one field 4,900 times',
      query(`{ ${times(4900, () => 'needsSetup')} }`),
      VALIDATION,
      /repeats its fields too often/,
    ],
    [
      'fragments that double 40 times',
      query(
        `{ ...f0 } ${times(40, (at) => `fragment f${at} on Query { ...f${at + 1} ...f${at + 1} }`)} fragment f40 on Query { needsSetup }`,
      ),
      LIMIT,
      /exceeds the maximum/,
    ],
    [
      '600 aliases of the schema',
      query(`{ ${times(600, (at) => `a${at}: __schema { ...all }`)} } ${SCHEMA}`),
      LIMIT,
      /costs/,
    ],
    [
      '1,600 aliases inside the schema',
      query(`{ __schema { types { fields { ${times(1600, (at) => `a${at}: description`)} } } } }`),
      LIMIT,
      /costs/,
    ],
  ])('with %s is refused', async (_, body, code, message) => {
    const { data, errors } = await post('/graphql', body, {})
    expect(data === undefined).toBe(true)
    expect(errors).toContainEqual(
      expect.objectContaining({
        message: expect.stringMatching(message),
        extensions: expect.objectContaining({ code }),
      }),
    )
  })

  test('is measured once it is unpacked', async () => {
    const { errors } = await post('/graphql', gzipOf(filling(' ', 1000)), { 'content-encoding': 'gzip' })
    expect(errors[0].extensions.code).toBe('LIMIT_EXCEEDED')
  })

  test('may still ask for the whole schema', async () => {
    expect((await post('/graphql', query(getIntrospectionQuery()), {})).data.__schema.queryType.name).toBe('Query')
  })
})

describe('an upload', () => {
  function start(bytes: number) {
    const sending = request(`${server!.url}/uploads?name=large.bin`, {
      method: 'POST',
      headers: { ...workspace.operatorHeaders(), 'content-length': bytes },
    })
    const answer = once(sending, 'response').then(([response]) => json(response as IncomingMessage))
    return { sending, answer }
  }

  test('of 9 GiB is refused before it is sent', async () => {
    const { sending, answer } = start(9 * 1024 * MIB)
    sending.flushHeaders()
    expect(await answer).toEqual({ error: { code: 'LIMIT_EXCEEDED', message: '"large.bin" is over 8 GiB.' } })
    sending.destroy()
  })
})

describe('an import', () => {
  const CALLS = {
    images: 'importImages(',
    table:
      'importLabels(key: "id", sources: [{ name: "a", column: "type" }], scale: "fitzpatrick", method: IMAGE_CROWD,',
    labelStudio: 'importToolRatings(tool: LABEL_STUDIO, panel: "p", scale: "fitzpatrick",',
    cvat: 'importToolRatings(tool: CVAT, panel: "p", scale: "fitzpatrick",',
  }
  const parquet = (select: string) => parquetOf(workspace.folder, select)
  const [LIMIT, BAD] = ['LIMIT_EXCEEDED', 'BAD_INPUT']
  function farZip() {
    const zip = zipOf({ 'a.png': [''] })
    zip[zip.indexOf('PK\x06\x07') + 15] = 255
    return zip
  }
  const longCells = times(24, (at) => `repeat('x', 30000) AS c${at}`, ', ')

  type Case = [
    string,
    keyof typeof CALLS,
    name: string,
    make: () => string | Buffer | Promise<Buffer>,
    code: string,
    message: RegExp,
  ]
  test.each<Case>([
    [
      'a zip that unpacks to 100 GiB',
      'images',
      'a.zip',
      () => zipOf({ 'a.png': [filling('\0', 100)] }, { copies: 1024 }),
      LIMIT,
      /Unpacking a.zip would pass/,
    ],
    [
      'a zip with one entry of 1 GiB',
      'images',
      'a.zip',
      () => zipOf({ 'a.png': [filling('\0', 1024)] }),
      BAD,
      /over the limit of 200 MiB/,
    ],
    [
      'a zip that understates its size',
      'images',
      'a.zip',
      () => zipOf({ 'a.png': [filling('\0', 1024)] }, { declared: 100 }),
      BAD,
      /too many bytes/,
    ],
    [
      'a zip of 250,000 entries',
      'images',
      'a.zip',
      () => zipOf({ 'a.png': [''] }, { copies: 250_000 }),
      LIMIT,
      /past 200,000 files/,
    ],
    ['a zip whose directory is 16 EiB in', 'images', 'a.zip', farZip, BAD, /damaged or cut short/],
    ['a workbook whose directory is 16 EiB in', 'table', 'a.xlsx', farZip, BAD, /not a readable xlsx/],
    ['a picture of 900 million pixels', 'images', 'a.png', () => pngOf(30_000), BAD, /120 million pixels/],
    [
      'a line of 4 GiB',
      'table',
      'a.csv.gz',
      () => gzipOf('id,type\n', filling('x', 4096)),
      LIMIT,
      /over 1,000,000 characters in row 2/,
    ],
    [
      'rows of 900,000 cells',
      'table',
      'a.csv.gz',
      () => gzipOf([`${','.repeat(900_000)}x\n`, 200]),
      LIMIT,
      /over 2,000 columns/,
    ],
    [
      'a workbook that unpacks to 1 GiB',
      'table',
      'a.xlsx',
      () => workbookOf({ sheet: [filling('<row/>', 1024)] }),
      LIMIT,
      /unpacks to over 400 MB/,
    ],
    [
      'a workbook of 80 million texts',
      'table',
      'a.xlsx',
      () => workbookOf({ strings: [filling('<si/>', 390)] }),
      LIMIT,
      /memory/,
    ],
    [
      'a workbook of 80 million styles',
      'table',
      'a.xlsx',
      () => workbookOf({ styles: [filling('<xf/>', 390)] }),
      LIMIT,
      /memory/,
    ],
    [
      'a cell in 50 million runs',
      'table',
      'a.xlsx',
      () => workbookOf({ sheet: ['<row><c><is>', filling('<t>x</t>', 390), '</is></c></row>'] }),
      LIMIT,
      /far too long/,
    ],
    [
      'a row of 390 MiB',
      'table',
      'a.xlsx',
      () => workbookOf({ sheet: ['<row>', [`<c t="str"><v>${'x'.repeat(MIB / 4)}</v></c>`, 1560], '</row>'] }),
      LIMIT,
      /characters in row 1/,
    ],
    [
      'a cell in the last column',
      'table',
      'a.xlsx',
      () => workbookOf({ sheet: ['<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'] }),
      LIMIT,
      /spans over/,
    ],
    [
      'a workbook nested deeply',
      'table',
      'a.xlsx',
      () => workbookOf({ sheet: [filling('<a>', 100)] }),
      BAD,
      /nested too deeply/,
    ],
    [
      'Parquet of 51 million rows',
      'table',
      'a.parquet',
      () => parquet('SELECT true AS id FROM range(51000000)'),
      LIMIT,
      /over 50,000,000 rows/,
    ],
    [
      'Parquet that unpacks to 1.4 GiB',
      'table',
      'a.parquet',
      () => parquet(`SELECT 'a' AS id, 1 AS type, ${longCells} FROM range(2048)`),
      LIMIT,
      /memory/,
    ],
    [
      'JSON Lines nested deeply',
      'table',
      'a.jsonl',
      () => `{"id":${nested('[', 400_000, ']')}}`,
      BAD,
      /nested too deeply/,
    ],
    [
      'JSON nested deeply',
      'labelStudio',
      'a.json',
      () => `[{"data":${nested('[', 1_000_000, ']')}}]`,
      LIMIT,
      /nested over 64 deep/,
    ],
    [
      'a task of 7 million values',
      'labelStudio',
      'a.json',
      () => `[{"data":{},"annotations":[${'1,'.repeat(7e6)}1]}]`,
      LIMIT,
      /values in one task/,
    ],
    [
      'XML nested deeply',
      'cvat',
      'a.xml',
      () => `<annotations>${'<a>'.repeat(1_000_000)}`,
      LIMIT,
      /nested over 64 deep/,
    ],
    [
      'XML entities that expand',
      'cvat',
      'a.xml',
      () =>
        `<!DOCTYPE annotations [<!ENTITY e0 "x">${times(30, (at) => `<!ENTITY e${at + 1} "&e${at};&e${at};">`)}]><annotations>&e30;</annotations>`,
      BAD,
      /entities are not expanded/,
    ],
    [
      'zipped XML with an element of 390 MiB',
      'cvat',
      'a.zip',
      () => zipOf({ 'annotations.xml': ['<annotations><meta>', filling('x', 390)] }),
      LIMIT,
      /characters in one element/,
    ],
  ])('of %s is refused', async (_, call, name, make, code, message) => {
    const started = await ask(
      `mutation { job: ${CALLS[call]} dataset: "d", upload: "${await upload(name, await make())}") { id } }`,
    )
    const job = async () =>
      (await ask(`{ job(id: "${started.data.job.id}") { finishedAt error { code message faults { message } } } }`)).data
        .job
    await expect
      .poll(
        () =>
          job().then(
            ({ finishedAt }) => finishedAt,
            () => 'the server is gone',
          ),
        { timeout: 120_000, interval: 100 },
      )
      .not.toBeNull()
    const { error } = await job()
    expect({ code: error.code, message: error.faults[0]?.message ?? error.message }).toEqual({
      code,
      message: expect.stringMatching(message),
    })
    expect((await ask('{ datasets { totalCount } }')).data.datasets.totalCount).toBe(0)
  })
})

test('many previews of one workbook take turns', async () => {
  const strings = [[`<si><t>${'x'.repeat(999)}€</t></si>`, 20_000]] satisfies [string, number][]
  const id = await upload('a.xlsx', workbookOf({ strings, sheet: ['<row><c><v>1</v></c></row>'] }))
  const { data } = await ask(
    `{ upload(id: "${id}") { ${times(12, (at) => `a${at}: preview(rows: ${at}) { columns }`)} } }`,
  )
  expect(Object.values(data.upload)).toEqual(Array(12).fill({ columns: ['1'] }))
})
