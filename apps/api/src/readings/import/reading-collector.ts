import { NO_SUBJECT } from '../../imports/attribute-columns.ts'
import { KeyReader } from '../../imports/key-reader.ts'
import { Refusal } from '../../platform/errors.ts'
import { type Fault, FaultList } from '../../platform/faults.ts'
import { counted } from '../../platform/wording.ts'
import { count } from '../../tables/limits.ts'
import { CONDITIONS, type NewReading, seriesOf } from '../new-reading.ts'
import { ownerOf } from '../plan-readings.ts'
import { MEASURES } from '../reading-sets.ts'
import type { ReadingChange } from '../store-readings.ts'
import type { CheckedImport } from './import-readings.args.ts'

/** An import is held in memory until all of it is known to be sound. */
const MAX_READINGS = 500_000
const MAX_WARNINGS = 30

export type Place = Pick<Fault, 'file' | 'row'>

export const isNoKey = (cell: string): boolean => NO_SUBJECT.test(cell) || /^(?:not[ _-]available|missing)$/i.test(cell)

interface Series {
  first: Place
  /** The values of each row so far, by its repeat if the file numbers them, and else by themselves. */
  rows: Map<string | number, [values: string, place: Place]>
  lastRepeat: number
}

/** Gathers the rows of all files. A row gives readings, repeats an earlier one, is reported or is a fault. */
export class ReadingCollector {
  readonly faults = new FaultList()
  readonly warnings: string[] = []
  readonly images: KeyReader
  readonly subjects = new KeyReader('SUBJECT')
  /** A colorimeter measures a person, however many photos of them a table lists. */
  readonly ofImages: boolean
  rows = 0
  private readonly readings: NewReading[] = []
  private readonly links: NonNullable<ReadingChange['links']> = new Map()
  private readonly series = new Map<string, Series>()
  private readonly notes = new Map<string, { first: Place; rows: number }>()

  constructor({ key, subject, pattern, origin, keepFolders }: CheckedImport) {
    this.images = new KeyReader('IMAGE', keepFolders)
    this.ofImages = Boolean(key) && (origin === 'IMAGE' || !(subject || pattern))
  }

  /** Counts a row toward a warning. */
  note(what: string, place: Place): void {
    const noted = this.notes.get(what)
    if (noted) noted.rows++
    else this.notes.set(what, { first: place, rows: 1 })
  }

  link(image: string, subject: string | undefined, place: Place): void {
    const known = this.links.get(image)
    if (!known?.subject) return void this.links.set(image, { subject, place })
    if (subject === undefined || subject === known.subject) return
    const message = `${other(known.place!, place)} gives the image "${image}" the subject "${known.subject}".`
    this.faults.add({ ...place, value: subject, message })
  }

  /** One row's readings, with a null for each repeat that is empty. `repeat` is the row's own number, if it has one. */
  add(row: (NewReading | null)[], repeat: number | undefined, place: Place): void {
    const first = row.find((reading) => reading !== null)
    if (!first) return
    const owner = ownerOf(first)
    const key = `${seriesOf(first, this.ofImages)} ${owner}`
    const series: Series = this.series.get(key) ?? { first: place, rows: new Map(), lastRepeat: 0 }
    this.series.set(key, series)
    const values = JSON.stringify(
      row.map((reading) => reading && [...MEASURES, ...CONDITIONS].map((name) => reading[name])),
    )
    const [earlier, where] = series.rows.get(repeat ?? values) ?? []
    if (earlier === values) {
      const advice =
        repeat === undefined && row.length === 1
          ? ' If they are repeats, name the column that numbers them (--repeat).'
          : ''
      return this.note(`the same readings as an earlier row, which count once.${advice}`, place)
    }
    const clash =
      repeat === undefined
        ? this.ofImages && series.rows.size > 0
        : earlier || (repeat > 0 && repeat <= series.lastRepeat)
    if (clash) {
      const which = repeat === undefined ? '' : ` for repeat ${repeat}`
      const message = `${other(where ?? series.first, place)} has another reading of "${owner}"${which}. Keep one of the two rows, or name the column of sites or repeats that tells them apart.`
      return this.faults.add({ ...place, value: owner, message })
    }
    if (repeat === undefined && series.rows.size > 0) {
      this.note('the subject and site of an earlier row, and other values. They were taken as further repeats.', place)
    }
    series.rows.set(repeat ?? values, [values, place])
    for (const reading of row) {
      let number = repeat
      if (number === undefined)
        do number = ++series.lastRepeat
        while (series.rows.has(number))
      if (reading) this.readings.push(Object.assign(reading, { repeat: number }))
    }
    if (this.readings.length > MAX_READINGS) {
      throw new Refusal(
        'LIMIT_EXCEEDED',
        `An import holds at most ${count(MAX_READINGS)} readings. Split it, and import the parts.`,
      )
    }
  }

  finish(): Pick<ReadingChange, 'readings' | 'links' | 'rows' | 'warnings'> {
    const { readings, links, rows, faults } = this
    faults.faults.sort((a, b) => a.file.localeCompare(b.file) || (a.row ?? 0) - (b.row ?? 0))
    faults.throwIfAny()
    const noted = [...this.notes].map(([what, { first, rows }]) =>
      rows === 1
        ? `Row ${first.row} of ${first.file} has ${what}`
        : `${counted(rows, 'row')}, from row ${first.row} of ${first.file} on, have ${what}`,
    )
    if (readings.length === 0) throw new Refusal('BAD_INPUT', ['No row has a reading.', ...noted].join(' '))
    const given = readings.flatMap(({ red, green, blue }) => (red == null ? [] : [red, green!, blue!]))
    if (given.every((channel) => channel <= 1) && given.some((channel) => !Number.isInteger(channel))) {
      throw new Refusal('BAD_INPUT', 'The sRGB values run from 0 to 1. Multiply them by 255.', { field: 'srgb' })
    }
    const warnings = [...noted, ...new Set(this.warnings)]
    const untold = warnings.splice(MAX_WARNINGS).length
    if (untold > 0) warnings.push(`And ${counted(untold, 'more warning')}.`)
    return { readings, links: links.size > 0 ? links : undefined, rows, warnings }
  }
}

const other = ({ file, row }: Place, here: Place): string =>
  file === here.file ? `Row ${row}` : `Row ${row} of ${file}`
