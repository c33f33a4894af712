import { srgbToLab } from '@tonemark/core'
import type { KeyReader } from '../../imports/key-reader.ts'
import { nameRule } from '../../platform/validate.ts'
import { isMissing } from '../../tables/numbers.ts'
import { narrow } from '../../tables/survey-numbers.ts'
import type { NewReading } from '../new-reading.ts'
import { MAX_REPEAT, type Measure, RANGES } from '../ranges.ts'
import type { Spellings } from '../spellings.ts'
import type { ColumnMap, Detail } from './column-map.ts'
import { isNoKey, type Place, type ReadingCollector } from './reading-collector.ts'
import { readSide, splitRepeat, splitSide } from './sites.ts'
import { type DateOrder, NOT_A_TIME, readTime } from './times.ts'

export const isEmpty = (cell: string): boolean => isMissing(cell) || /^(?:none|<na>|nat|[-–—?])$/i.test(cell)
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i

/** What is known of a file before its rows are read. */
export interface FileReading {
  map: ColumnMap
  /** What holds for every row, where no column says. */
  fixed: Partial<Record<Detail, string | null>>
  /** For each column that was named: its header, its place in a row, and how to write its numbers plainly. */
  columns: Map<string, { header: string; at: number; plain?(cell: string): string }>
  dateOrder: DateOrder
  spell: Spellings
  collector: ReadingCollector
}

/** Turns one row into readings, or into faults. */
export class RowReader {
  private sound = true

  constructor(
    private readonly file: FileReading,
    private readonly cells: string[],
    private readonly place: Place,
  ) {}

  read(): void {
    const { collector, map } = this.file
    const { ofImages } = collector
    const image = this.key('key', collector.images, ofImages)
    const subject = this.key('subject', collector.subjects, !ofImages)
    const { repeat, ...where } = this.where()
    const [device, environment] = [this.name('device'), this.name('environment')]
    const shared = {
      ...(ofImages && { image }),
      subject,
      ...where,
      device,
      environment,
      time: this.time(),
      place: this.place,
    }
    const colours = map.colours.map((columns) => this.colour(columns))
    if (!this.sound || (ofImages ? image : subject) === undefined) return
    if (colours.includes(null)) collector.note('an empty or incomplete colour, which was left out.', this.place)
    if (colours.some(Boolean)) this.noteEmptyCells()
    if (image !== undefined && colours.some(Boolean)) collector.link(image, subject, this.place)
    collector.add(
      colours.map((colour) => colour && { ...shared, ...colour }),
      repeat,
      this.place,
    )
  }

  /** Where a column was named, a gap in it may be a slip, and lowers the level of control. */
  private noteEmptyCells(): void {
    const { map, columns, collector } = this.file
    const { site, device, environment, time } = map.details
    const measures = map.colours.flatMap(({ melanin, erythema, background }) => [melanin, erythema, background])
    for (const name of new Set([site, device, environment, time, ...measures])) {
      const column = name && columns.get(name)
      if (column && isMissing(this.cells[column.at]!)) collector.note(`no value in "${column.header}".`, this.place)
    }
  }

  private cell(detail: Detail): string {
    const column = this.file.map.details[detail]
    return column ? this.cells[this.file.columns.get(column)!.at]! : (this.file.fixed[detail] ?? '')
  }

  private refuse(column: string | null | undefined, value: string, message: string): undefined {
    this.sound = false
    this.file.collector.faults.add({
      ...this.place,
      column: column ? this.file.columns.get(column)!.header : undefined,
      value,
      message,
    })
  }

  private key(detail: 'key' | 'subject', reader: KeyReader, needed: boolean): string | undefined {
    const [cell, column] = [this.cell(detail), this.file.map.details[detail]]
    if (cell === '' && !needed) return undefined
    if (column && cell !== '' && isNoKey(cell)) {
      const outcome = needed ? 'no reading was taken from there' : 'no image was linked to a subject there'
      return void this.file.collector.note(`"${cell}" in "${column}", so ${outcome}.`, this.place)
    }
    const index = reader.read(cell, this.place.row!)
    return typeof index === 'string' ? this.refuse(column, cell, index) : reader.keys.texts[index]
  }

  private text(detail: keyof Spellings): string | undefined {
    const cell = this.cell(detail)
    if (isMissing(cell)) return undefined
    const problem = nameRule.safeParse(cell).error?.issues[0]?.message
    return problem ? this.refuse(this.file.map.details[detail], cell, `The name of a ${detail} ${problem}.`) : cell
  }

  private name(detail: 'device' | 'environment'): string | undefined {
    const text = this.text(detail)
    return text && this.file.spell[detail](text)
  }

  private where(): Pick<NewReading, 'site' | 'side'> & { repeat?: number } {
    const { map, spell } = this.file
    const label = this.text('site') ?? ''
    const { site: sided, repeat } = map.labelled ? splitRepeat(label) : { site: label, repeat: this.cell('repeat') }
    const { site, side: sideOfSite } = splitSide(sided)
    const sideCell = this.cell('side')
    const side = isEmpty(sideCell) ? sideOfSite : readSide(sideCell)
    if (side === undefined) this.refuse(map.details.side, sideCell, 'A side is left or right, L or R, or empty.')
    else if (sideOfSite && side !== sideOfSite)
      this.refuse(map.details.side, sideCell, `The site, "${label}", names another side.`)
    if (!isEmpty(repeat) && !(/^\d+(?:[.,]0+)?$/.test(repeat) && parseInt(repeat) <= MAX_REPEAT)) {
      this.refuse(map.details.repeat ?? map.details.site, repeat, `A repeat is a whole number from 0 to ${MAX_REPEAT}.`)
    }
    return { site: site ? spell.site(site) : null, side, repeat: isEmpty(repeat) ? undefined : parseInt(repeat) }
  }

  private time(): number | undefined {
    const cell = this.cell('time')
    if (isEmpty(cell)) return undefined
    return readTime(cell, this.file.dateOrder) ?? this.refuse(this.file.map.details.time, cell, NOT_A_TIME)
  }

  private number(measure: Measure, column: string): number | undefined {
    const { at, plain } = this.file.columns.get(column)!
    const cell = this.cells[at]!
    if (isEmpty(cell)) return undefined
    const { name, least, most } = RANGES[measure]
    const digits = plain!(narrow(cell))
    // Adding 0 turns -0 into 0, which is what the database gives back.
    if (DECIMAL.test(digits) && +digits >= least && +digits <= most) return Number(digits) + 0
    return this.refuse(column, cell, `${name} is a number from ${least} to ${most}.`)
  }

  private colour(columns: ColumnMap['colours'][number]): Pick<NewReading, Measure> | null {
    const values: Partial<Record<Measure, number>> = {}
    for (const [measure, column] of Object.entries(columns) as [Measure, string | null][]) {
      if (column) values[measure] = this.number(measure, column)
    }
    const { l, a, b, red, green, blue, ...rest } = values
    const srgb = red !== undefined && green !== undefined && blue !== undefined ? { red, green, blue } : undefined
    if (l !== undefined && a !== undefined && b !== undefined) return { l, a, b, ...srgb, ...rest }
    return srgb && !columns.l ? { ...srgbToLab([srgb.red, srgb.green, srgb.blue]), ...srgb, ...rest } : null
  }
}
