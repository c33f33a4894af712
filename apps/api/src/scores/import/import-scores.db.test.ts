// Synthetic score files.
import { gzipSync } from 'node:zlib'
import { syntheticComparisons } from '@tonemark/core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { useApi } from '../../../test/api.ts'
import {
  exportScores,
  importLists,
  importScores,
  PAIR_COLUMNS,
  storedScores,
  SUBJECT_COLUMNS,
} from '../../../test/score-imports.ts'
import { seed } from '../../../test/seed.ts'
import { FORMATS, newSlug, tableFile } from '../../../test/tables.ts'
import { TABLE_LIMITS } from '../../tables/limits.ts'
import { SCORE_LIMITS } from '../limits.ts'

const api = useApi()
const STATED = { ...PAIR_COLUMNS, mated: 'mated' }
const HEADER = 'probe,reference,score,mated'
const lines = (...rows: string[]) => rows.join('\n')
const CLEAN = lines(HEADER, 'a1,a2,0.9,1', 'a1,007,0.125,0', '007,a2,-1.5,0')
const STORED = ['a1,a2,0.9,1,,', '007,a2,-1.5,0,,', 'a1,007,0.125,0,,']

async function imported(file: Parameters<typeof importScores>[2], args: object = STATED, slug: string = newSlug()) {
  const summary = await importScores(api.operator, slug, file, args)
  return { ...summary, slug, stored: await storedScores(api.operator, slug) }
}

const faultsOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => expect.unreachable(),
    ({ details }) => details.faults.map(({ row, message }: { row: number; message: string }) => `${row}: ${message}`),
  )

function lower<Limits extends object>(limits: Limits, lowered: Partial<Limits>) {
  const before = { ...limits }
  Object.assign(limits, lowered)
  onTestFinished(() => void Object.assign(limits, before))
}

describe('a table of pairs', () => {
  test.each(FORMATS)('as %s', async (format) => {
    const rows = CLEAN.split('\n').map((line) => line.split(','))
    expect(await imported(await tableFile(format, rows))).toMatchObject({ stored: STORED, keysCreated: 3 })
  })

  test.each([
    ['gzip', gzipSync(CLEAN)],
    ['semicolons and decimal commas', CLEAN.replaceAll(',', ';').replaceAll('.', ',')],
    ['UTF-16 with CRLF', Buffer.from(`\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le')],
    [
      'a title, blank rows and capitals',
      `Run 3\n\n${CLEAN.replace(HEADER, HEADER.toUpperCase()).replaceAll('\n', '\n\n')}`,
    ],
    [
      'words, file names and exponents',
      lines(HEADER, 'x/a1.png,a2.JPG,9E-1,Genuine', 'a1,007,.125,non-mated', '007,a2,−1.5,0.0'),
    ],
  ])('with %s gives the result of the clean file', async (_, file) => {
    expect((await imported(file)).stored).toEqual(STORED)
  })

  test('with spaces between its columns, as R writes it, is told the option that reads it', async () => {
    const file = CLEAN.replaceAll(/[a-z]\w+/g, '"$&"').replaceAll(',', ' ')
    await expect(imported(file)).rejects.toThrow('(--delimiter space)')
    await expect(imported(CLEAN, { ...STATED, score: 'distance' })).rejects.toThrow('has no column')
    expect((await imported(file, { ...STATED, table: { delimiter: 'space' } })).stored).toEqual(STORED)
  })

  test('self-comparisons and failures are left out, and repeats only on request', async () => {
    const more = [
      'a1,a1.png,1,1',
      'gone,gone,,1',
      'a1,gone,,',
      'a2,007,NaN,0',
      'a2,007,None,0',
      'a2,a1,0.8,1',
      'a1,a2,0.95,1',
    ]
    const file = lines(CLEAN, ...more)
    const leftOut = { selfComparisons: 2, failed: 3, nonMated: 2, samples: 3 }
    const kept = await imported(file)
    expect(kept).toMatchObject({ rows: 10, keysCreated: 3, scores: { ...leftOut, mated: 3, repeated: 2 } })
    expect(kept.warnings).toContainEqual(expect.stringMatching(/again in 2 comparisons.*--drop-repeats/))
    const { slug, stored } = await imported(file, { ...STATED, dropRepeats: true, algorithm: 'SIFT' })
    expect(stored).toEqual(STORED)
    const expected = { ...leftOut, mated: 1, repeated: 0, repeatsDropped: 2, algorithm: 'SIFT', fileName: 'scores.csv' }
    const { dataset } = await api.operator.query(
      `{ dataset(slug: "${slug}") { scoreSets { ${Object.keys(expected)} } } }`,
    )
    expect(dataset.scoreSets).toEqual([expected])
  })

  test('every faulty row is named, and nothing is stored', async () => {
    const slug = newSlug()
    const bad = ['a,b,0x1F,1', 'a,b,-inf,0', 'a,b,1e999,0', 'a,b,0.5,-1', 'a,b,0.5', ',b,0.5,1', 'a\0,b,0.5,1']
    expect((await faultsOf(imported(lines(CLEAN, ...bad, 'x/1.png,y/1.png,1,0'), STATED, slug))).sort()).toEqual(
      [
        /^10: This row has no key/,
        /^11: .*NUL/,
        /^12: .*--keep-folders/,
        /^5: A score is a number/,
        /^6: A score must be finite/,
        /^7: A score must be finite/,
        /^8: This must say whether the pair is mated/,
        /^9: This row has 3 cells/,
      ].map((fault) => expect.stringMatching(fault)),
    )
    expect(await api.platform.prisma.dataset.count({ where: { slug } })).toBe(0)
  })

  test('mixed decimal marks, a cut gzip file and a file without scores are refused', async () => {
    expect(await faultsOf(imported(lines(CLEAN, 'a,b,"0,5",1')))).toEqual([expect.stringContaining('one decimal mark')])
    await expect(imported(gzipSync(CLEAN).subarray(0, -10))).rejects.toThrow('scores.csv is a damaged gzip file')
    await expect(imported({ 'scores.tar.gz': gzipSync(CLEAN) })).rejects.toThrow('Unpack it first')
    await expect(imported(lines(HEADER, 'a,a,1,1', 'a,b,,0'))).rejects.toThrow('only 1 self-comparison and 1 failed')
  })

  test.each([
    [{ ...STATED, score: null }, 'score'],
    [{ ...STATED, reference: null }, 'reference'],
    [{ score: 'score' }, 'probe'],
    [{ ...STATED, instance: ['finger'] }, 'instance'],
    [{ format: 'BOB', score: 'score' }, 'score'],
    [{ format: 'LISTS' }, 'nonMated'],
    [{ score: 'score', mated: 'mated', dropRepeats: true }, 'dropRepeats'],
    [{ ...STATED, name: ' ' }, 'name'],
  ])('the arguments %j are refused', async (args, field) => {
    await expect(imported(CLEAN, args)).rejects.toMatchObject({ code: 'BAD_INPUT', details: { field } })
  })

  test.each([
    [SCORE_LIMITS, { comparisons: 2 }],
    [SCORE_LIMITS, { samples: 2 }],
    [TABLE_LIMITS, { unpackedBytes: 200_000 }],
  ])('limit %# is held', async (limits, lowered) => {
    lower<object>(limits, lowered)
    await expect(imported(gzipSync(CLEAN + '\n'.repeat(300_000)))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
  })

  test('the same comparisons in any order change nothing, and a dry run stores nothing', async () => {
    const tied = ['a,b,1,1', 'c,d,0,0', 'a,d,0,0', 'a,c,-0,0']
    const { slug } = await imported(lines(HEADER, ...tied))
    const again = await imported(lines(HEADER, ...tied.toReversed()), STATED, slug)
    expect(again).toMatchObject({ changed: false, valuesUnchanged: 4, keysMatched: 4 })
    await expect(imported(CLEAN, STATED, slug)).rejects.toMatchObject({ code: 'CONFLICT' })
    const dry = await imported(CLEAN, { ...STATED, replace: true, dryRun: true }, slug)
    expect(dry).toMatchObject({ valuesReplaced: 3, stored: again.stored })
    expect(dry.warnings).toContainEqual(expect.stringContaining("No key matched any of the dataset's 4 images"))
    expect((await imported(CLEAN, { ...STATED, replace: true }, slug)).stored).toEqual(STORED)
  })

  test('a direction that looks reversed gets a warning', async () => {
    const reversed = expect.stringContaining('The direction looks reversed')
    expect((await imported(CLEAN)).warnings).not.toContainEqual(reversed)
    const { warnings, stored } = await imported(CLEAN, { ...STATED, direction: 'DISTANCE' })
    expect(warnings).toContainEqual(reversed)
    expect(stored.toSorted()).toEqual(STORED.toSorted())
  })
})

describe('where the file does not say which pairs are mated', () => {
  const FILE = lines('probe,reference,score', 'a1,a2,4', 'a1,a3,3', 'a1,a4,2', 'a1,b1,1')
  const matedIn = (stored: string[]) =>
    stored.filter((line) => line.split(',')[3] === '1').map((line) => line.slice(0, 5))
  async function fingers() {
    const slug = newSlug()
    await seed(api.platform, slug, {
      keys: ['a1', 'a2', 'a3', 'a4', 'b1', 'c1', 'nobody'],
      subjects: ['a', 'a', 'a', 'a', 'b', 'c', null],
      attributes: { hand: ['L', 'L', 'L', 'R', 'L', 'L', 'L'], finger: ['2', '2', '3', '2', '2', null, '2'] },
    })
    return slug
  }

  test.each([
    [[], 'the same subject', ['a1,a4', 'a1,a3', 'a1,a2']],
    [['hand'], 'the same subject and hand', ['a1,a3', 'a1,a2']],
    [['hand', 'finger'], 'the same subject, hand and finger', ['a1,a2']],
  ])('the subject and %j decide', async (instance, matedRule, mated) => {
    const { stored, scores, warnings } = await imported(FILE, { ...PAIR_COLUMNS, instance }, await fingers())
    expect([matedIn(stored), scores!.matedRule, warnings]).toEqual([mated, matedRule, []])
  })

  test('a sample of which that is not known is refused, unless all its comparisons failed', async () => {
    const file = lines(FILE, 'a1,c1,1', 'a1,nobody,1', 'a1,stranger,1', 'a1,unenrolled,')
    expect(await faultsOf(imported(file, { ...PAIR_COLUMNS, instance: ['finger'] }, await fingers()))).toEqual([
      '6: This image has no finger.',
      '7: This image has no subject.',
      '8: The dataset has no such image, so its subject is not known.',
    ])
    await expect(imported(FILE, PAIR_COLUMNS)).rejects.toThrow(/not known of 5 samples.*--probe-subject.*--mated/)
    await expect(imported(FILE, { ...PAIR_COLUMNS, instance: ['eye'] }, await fingers())).rejects.toThrow(
      'no attribute "eye"',
    )
  })

  test("columns of subjects link the images, and must agree with the dataset's", async () => {
    const args = { ...PAIR_COLUMNS, ...SUBJECT_COLUMNS }
    const file = (...rows: string[]) => lines('probe_subject,probe,reference_subject,reference,score', ...rows)
    expect((await imported(file('a,a1,a,a2,2', 'NA,a1,b,b1,1'), args)).stored).toEqual([
      'a1,a2,2,1,a,a',
      'a1,b1,1,0,a,b',
    ])
    expect(await faultsOf(imported(file('a,a1,a,b1,2'), args, await fingers()))).toEqual(['2: "b1" already has b'])

    const numbered = await imported(file('a,1,a,1,9', 'a,1,a,2,8', 'a,1,b,1,2', 'a,2,b,2,1'), args)
    expect(numbered).toMatchObject({
      keysCreated: 0,
      scores: { samples: 4, selfComparisons: 1, mated: 1, nonMated: 2 },
    })
    expect(numbered.warnings).toEqual([expect.stringContaining('Several subjects share 2 names')])
  })

  test('a stated pair of two subjects gets a warning', async () => {
    const { warnings } = await imported(lines(HEADER, 'a1,b1,2,1', 'a1,a2,1,0'), STATED, await fingers())
    expect(warnings).toEqual(['The file calls 1 pair of two different subjects mated.'])
  })
})

describe("bob's files", () => {
  const BOB = { format: 'BOB' }
  const FOUR = ['a a a/1 0.9', 'b a a/1 0.25', 'a b b/1 nan', 'b b b/1 0.75']
  const FROM_FOUR = ['b/1,,0.75,1,b,b', 'a/1,,0.9,1,a,a', 'a/1,,0.25,0,a,b']

  test.each([
    ['spaces', lines(...FOUR)],
    ['gzip', gzipSync(lines(...FOUR))],
    ['runs of spaces and tabs', lines(...FOUR.map((row) => ` ${row.replace(' ', '\t').replaceAll(' ', '   ')} \r`))],
    ['commas under a header', lines('claimed real probe score', ...FOUR).replaceAll(' ', ',')],
    ['a comment and decimal commas', lines('# claimed_id real_id test_label score', '', ...FOUR).replaceAll('.', ',')],
    ['five columns whose models are named as their subjects', lines(...FOUR.map((row) => row.slice(0, 2) + row))],
    [
      'the CSV',
      lines(
        'bio_ref_subject_id probe_subject_id key score',
        ...FOUR.map((row) => row.replace('nan', 'None')),
      ).replaceAll(' ', ','),
    ],
  ])('with %s', async (_, file) => {
    expect(await imported(file, BOB)).toMatchObject({
      stored: FROM_FOUR,
      keysCreated: 2,
      scores: { failed: 1, samples: 4 },
    })
  })

  test.each(['template', 'reference'])('the CSV names samples by %s ids', async (id) => {
    const header = `probe_${id}_id,probe_subject_id,probe_race,bio_ref_${id}_id,bio_ref_subject_id,bio_ref_race,score`
    const { stored, scores } = await imported(
      lines(header, '1,a,x,1,a,x,1', '1,a,x,2,a,x,0.5', '1,a,x,3,b,y,0.25'),
      BOB,
    )
    expect([stored, scores!.selfComparisons]).toEqual([['1,2,0.5,1,a,a', '1,3,0.25,0,a,b'], 1])
  })

  test('a short row is named, even the first, and another table is refused', async () => {
    expect(await faultsOf(imported(lines('a a 0.5', ...FOUR, '#a a a/2 x 0.5'), BOB))).toEqual([
      '1: This row has 3 cells, but the others have 4.',
      '6: This row has 5 cells, but the others have 4.',
    ])
    await expect(imported('a,b,score\nx,y,1', BOB)).rejects.toThrow('four or five columns')
  })

  test("a pair table is not taken for bob's columns", async () => {
    await expect(imported(CLEAN, BOB)).rejects.toThrow(/"mated".*--probe/)
  })

  test('the preview names their columns', async () => {
    const id = await api.operator.uploadFiles({ 'scores-dev': lines(...FOUR) })
    const { upload } = await api.operator.query(`{ upload(id: "${id}") { preview(rows: 1) { columns rows } } }`)
    expect(upload.preview).toEqual({
      columns: ['claimed_id', 'real_id', 'test_label', 'score'],
      rows: [FOUR[0]!.split(' ')],
    })
  })
})

describe('plain lists', () => {
  test('may have a header, failures and decimal commas', async () => {
    const slug = newSlug()
    const summary = await importLists(
      api.operator,
      slug,
      'Genuine scores\n 0.9 \n\nNaN\n0.5\n',
      gzipSync('0,25\r\n0,5\r\n'),
    )
    expect(summary).toMatchObject({ rows: 5, scores: { mated: 2, nonMated: 2, failed: 1, samples: 0, repeated: 0 } })
    expect(summary.warnings).toEqual([
      expect.stringContaining('mated.txt start in row 2'),
      expect.stringContaining('decimal marks'),
    ])
    expect(await storedScores(api.operator, slug)).toEqual(['0.5,1', '0.9,1', '0.25,0', '0.5,0'])
    const again = await imported(await exportScores(api.operator, slug), { score: 'score', mated: 'mated' }, slug)
    expect(again.changed).toBe(false)
  })

  test('warn of the header 0 that pandas writes, which the header row leaves out', async () => {
    const [mated, other] = ['0\n0.9\n0.8\n0.0\n', '0\n0.25\n1e-05\n']
    expect((await importLists(api.operator, newSlug(), mated, other)).warnings).toEqual([
      expect.stringMatching(/of mated.txt was read as a score.*--header-row 1/),
      expect.stringContaining('of non-mated.txt was read as a score'),
    ])
    const { scores, warnings } = await importLists(api.operator, newSlug(), mated, other, { table: { headerRow: 1 } })
    expect(scores).toMatchObject({ mated: 3, nonMated: 2 })
    expect(warnings.join()).not.toContain('pandas')
    expect((await importLists(api.operator, newSlug(), '0\n70\n90', '0.0\n0.5')).warnings).toEqual([])
  })

  test('hold one score a line', async () => {
    await expect(importLists(api.operator, newSlug(), '1', 'a b 0.5')).rejects.toThrow('non-mated.txt has no row')
    await expect(importLists(api.operator, newSlug(), '', '1')).rejects.toThrow('mated.txt has no row')
    expect(await faultsOf(importLists(api.operator, newSlug(), '1\n2 3', '1'))).toEqual([expect.stringMatching(/^2: /)])
  })

  test("another user's upload cannot be the second list", async () => {
    const nonMated = await (await api.user({}, 'MEMBER')).uploadFiles({ 'theirs.txt': '1' })
    await expect(imported('2', { format: 'LISTS', nonMated })).rejects.toMatchObject({ code: 'NOT_FOUND' })
  })
})

describe('an export', () => {
  const ALL = { ...STATED, ...SUBJECT_COLUMNS }

  test.each(['csv', 'jsonl', 'parquet'])('as %s keeps every bit, and imports as the same set', async (format) => {
    const scores = [5e-324, 0.1 + 0.2, 1 / 3, 1, 9007199254740991, 1e21, Number.MAX_VALUE, -1e-7]
    const rows = scores.map((score, at) => `s${at % 2} m s${at % 3} =${at}+1 ${score}`)
    const direction = 'DISTANCE'
    const { slug, stored } = await imported(lines(...rows), { format: 'BOB', direction })
    expect(new Set(stored.map((line) => Number(line.split(',')[2])))).toEqual(new Set(scores))
    expect(stored.every((line) => line.startsWith("'="))).toBe(true)
    const file = { [`scores.${format}`]: await exportScores(api.operator, slug, format) }
    expect((await imported(file, { ...ALL, direction }, slug)).changed).toBe(false)
    expect((await imported(file, { ...ALL, direction })).stored).toEqual(stored)
  })

  test('of a set that is large enough for a worker thread has every row', async () => {
    const comparisons = [...syntheticComparisons({ seed: 3, groups: [{ subjects: 185 }], captures: 4 })]
    const rows = comparisons.map(
      ({ probe, reference, similarity, mated }) =>
        `i${probe},i${reference},${similarity},${+mated},s${probe >> 2},s${reference >> 2}`,
    )
    const file = [`${HEADER},probe_subject,reference_subject`, ...rows].join('\n')
    const { stored } = await imported(file, { ...ALL, mated: null })
    const expected = [...rows.keys()].sort(
      (a, b) =>
        +comparisons[b]!.mated - +comparisons[a]!.mated || comparisons[a]!.similarity - comparisons[b]!.similarity,
    )
    expect([stored.length, stored.findIndex((line, at) => line !== rows[expected[at]!])]).toEqual([273_430, -1])
  })
})
