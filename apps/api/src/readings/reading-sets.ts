import { choices, type Snapshot, type Values } from '../analysis/snapshot.ts'
import type { ReadingSet } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import { readFacts, readingRows } from '../revisions/facts.ts'
import { positionOf } from '../revisions/units.ts'

export type { ReadingSet }

export const MEASURES = [
  'l',
  'a',
  'b',
  'red',
  'green',
  'blue',
  'melanin',
  'erythema',
  'background',
  'clipping',
] as const
export const TEXTS = ['site', 'side', 'device', 'environment'] as const
const FLOATS = [...MEASURES, 'time'] as const
const INTEGERS = ['number', 'image', 'subject', 'repeat'] as const

/**
 * A set's readings as columns, in the order of subject, image, site, side, time and repeat. The vectors are shared:
 * never change one.
 *
 * - Measures, and `time` in milliseconds, are NaN where none was recorded.
 * - `image` and `subject` are positions, or -1. An image's reading has the image's subject.
 * - Dictionaries are sorted, and hold only what some reading has. That of `side` has LEFT and RIGHT.
 */
export type Readings = Record<(typeof FLOATS)[number], Float64Array> &
  Record<(typeof INTEGERS)[number], Int32Array> &
  Record<(typeof TEXTS)[number], Values>

export const readingSetsOf = (snapshot: Snapshot): Promise<ReadingSet[]> =>
  snapshot.once('reading sets', async () => await snapshot.platform.prisma.readingSet.findMany(snapshot.published))

export const findReadingSet = async (snapshot: Snapshot, name: string): Promise<ReadingSet | undefined> =>
  (await readingSetsOf(snapshot)).find((set) => set.name === name)

/** `field` is the argument that an error blames. */
export async function openReadingSet(snapshot: Snapshot, name: string, field: string): Promise<ReadingSet> {
  const found = await findReadingSet(snapshot, name)
  if (found) return found
  const sets = await readingSetsOf(snapshot)
  throw new Refusal('NOT_FOUND', `The dataset has no reading set "${name}". ${choices(sets)}`, { field })
}

/** The highest number that the set has given out. */
export async function lastNumber({ platform, dataset }: Snapshot, setId: number): Promise<number> {
  const where = { setId, revision: { lte: dataset.revision } }
  const last = await platform.prisma.reading.findFirst({ where, orderBy: { number: 'desc' }, select: { number: true } })
  return last?.number ?? 0
}

const columnsOf = <Name extends string, Column>(
  names: readonly Name[],
  make: (name: Name) => Column,
): Record<Name, Column> => Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Column>

function encode(texts: (string | null)[]): Values {
  const dictionary = [...new Set(texts)].filter((text) => text !== null).sort()
  const codeOf = new Map<string | null, number>(dictionary.map((text, code) => [text, code]))
  return { codes: Int32Array.from(texts, (text) => codeOf.get(text) ?? -1), dictionary }
}

type State = [withdrawn: boolean, lost: boolean]
type Head = [...State, imageId: number | null, subjectId: number | null, repeat: number, time: string | null]
const HEAD = ['withdrawn', 'lost', 'imageId', 'subjectId', 'repeat', 'time']

async function load(snapshot: Snapshot, set: ReadingSet, isWanted: (...state: State) => boolean): Promise<Readings> {
  const size = (await lastNumber(snapshot, set.id)) + 1
  const [images, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const subjectOfImage = await snapshot.subjectOfImage()
  const floats = columnsOf(FLOATS, () => new Float64Array(size))
  const integers = columnsOf(INTEGERS, () => new Int32Array(size))
  const texts = columnsOf(TEXTS, () => Array<string | null>(size).fill(null))
  const wanted = new Uint8Array(size)

  const facts = { ...readingRows(set.id), valueColumn: [...HEAD, ...MEASURES, ...TEXTS] }
  await readFacts<[...Head, ...unknown[]]>(
    snapshot.platform.database.sql,
    facts,
    snapshot.dataset.revision,
    (at, row) => {
      const [withdrawn, lost, imageId, subjectId, repeat, time] = row
      const image = imageId === null ? -1 : positionOf(images, imageId)
      wanted[at] = Number(isWanted(withdrawn, lost))
      integers.number[at] = at
      integers.image[at] = image
      integers.subject[at] = subjectId === null ? subjectOfImage[image]! : positionOf(subjects, subjectId)
      integers.repeat[at] = repeat
      floats.time[at] = time === null ? NaN : Date.parse(`${time}Z`)
      let column = HEAD.length
      for (const name of MEASURES) floats[name][at] = (row[column++] as number | null) ?? NaN
      for (const name of TEXTS) texts[name][at] = row[column++] as string | null
    },
  )

  const { subject, image, repeat } = integers
  const [site, side] = [encode(texts.site).codes, encode(texts.side).codes]
  const time = floats.time.map((value) => value || 0)
  const keys = [subject, image, site, side, time, repeat, floats.l, floats.a, floats.b]
  const order = integers.number
    .filter((_, at) => wanted[at])
    .sort((x, y) => {
      for (const key of keys) if (key[x] !== key[y]) return key[x]! - key[y]!
      return x - y
    })
  return {
    ...columnsOf(FLOATS, (name) => Float64Array.from(order, (at) => floats[name][at]!)),
    ...columnsOf(INTEGERS, (name) => order.map((at) => integers[name][at]!)),
    ...columnsOf(TEXTS, (name) => encode(Array.from(order, (at) => texts[name][at]!))),
  }
}

/** Those that stand. */
export const readingsOf = (snapshot: Snapshot, set: ReadingSet): Promise<Readings> =>
  snapshot.cached(`readings ${set.id}`, () => load(snapshot, set, (withdrawn) => !withdrawn))

export const withdrawnReadingsOf = (snapshot: Snapshot, set: ReadingSet): Promise<Readings> =>
  snapshot.cached(`withdrawn readings ${set.id}`, () => load(snapshot, set, (withdrawn) => withdrawn))

/** Those that a curator withdrew. */
export const rejectedReadingsOf = (snapshot: Snapshot, set: ReadingSet): Promise<Readings> =>
  snapshot.cached(`rejected readings ${set.id}`, () => load(snapshot, set, (withdrawn, lost) => withdrawn && !lost))
