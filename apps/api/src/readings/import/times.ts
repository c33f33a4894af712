// Dates as people and instruments write them. A time without an offset is taken as UTC.
import { z } from 'zod'

export type DateOrder = 'DAY_FIRST' | 'MONTH_FIRST'

const MONTHS = 'january february march april may june july august september october november december'.split(' ')
const CLOCK =
  /(?:T|,? )(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m\.?)? ?(?:Z|UTC|GMT|([+-]\d\d):?(\d\d)?)?$/i
/** EXIF separates a date with colons. */
const YEAR_FIRST = /^(\d{4})(?:[-/.:](\d\d?)[-/.:](\d\d?)|(\d\d)(\d\d))$/
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)$/
const DAY_THEN_NAME = /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -]?(?<month>[a-z]{3,9})[.,]?[ -]?(?<year>\d{4}|\d\d)$/i
const NAME_THEN_DAY = /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i
const LONGEST = 60
const isoTime = z.iso.datetime({ offset: true })

export const NOT_A_TIME = 'This is not a date. Write it as 2024-03-14, 2024-03-14 09:30, 14/03/2024 or 14 March 2024.'

const two = (part: string | number): string => String(part).padStart(2, '0')
/** Two digits stand for 1969 to 2068, as in POSIX. */
const fullYear = (year: string): string => (year.length > 2 ? year : `${+year < 69 ? 20 : 19}${year}`)
const squeezed = (cell: string): string => cell.slice(0, LONGEST).replace(/\s+/g, ' ')

function isoDay(text: string, order: DateOrder): string | undefined {
  const first = YEAR_FIRST.exec(text)
  if (first) return `${first[1]}-${two(first[2] ?? first[4]!)}-${two(first[3] ?? first[5]!)}`
  const last = YEAR_LAST.exec(text)
  if (last) {
    const [day, month] = order === 'DAY_FIRST' ? [last[1]!, last[2]!] : [last[2]!, last[1]!]
    return `${fullYear(last[3]!)}-${two(month)}-${two(day)}`
  }
  const named = (DAY_THEN_NAME.exec(text) ?? NAME_THEN_DAY.exec(text))?.groups
  if (!named) return undefined
  const month = MONTHS.findIndex((name) => name.startsWith(named.month!.toLowerCase())) + 1
  return `${fullYear(named.year!)}-${two(month)}-${two(named.day!)}`
}

/** In milliseconds since 1970. */
export function readTime(cell: string, order: DateOrder): number | undefined {
  const text = squeezed(cell)
  const [clock = '', hour = '0', minute = '00', second = '00', half, hours = '+00', minutes = '00'] =
    CLOCK.exec(text) ?? []
  if (half && +hour > 12) return undefined
  const hourOfDay = half ? (+hour % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : +hour
  const day = isoDay(text.slice(0, text.length - clock.length), order)
  const time = `${day}T${two(hourOfDay)}:${minute}:${second.replace(',', '.')}${hours}:${minutes}`
  // Date.parse alone takes 30 February.
  return isoTime.safeParse(time).success && time > '1900' && time < '9000' ? Date.parse(time) : undefined
}

interface Example {
  row: number | undefined
  value: string
}

/** What a column's dates say of whether the day comes first. `03/04/2024` alone does not tell. */
export class DateSurvey {
  private readonly proof: Partial<Record<DateOrder, Example>> = {}
  doubtful?: Example

  see(value: string, row?: number): void {
    const [, first, second] = YEAR_LAST.exec(squeezed(value).replace(CLOCK, '')) ?? []
    if (!first || !second || +first === +second || (+first > 12 && +second > 12)) return
    if (+first > 12) this.proof.DAY_FIRST ??= { row, value }
    else if (+second > 12) this.proof.MONTH_FIRST ??= { row, value }
    // What is no date in either order is its own row's fault.
    else if (readTime(squeezed(value).replace(CLOCK, ''), 'DAY_FIRST') !== undefined) this.doubtful ??= { row, value }
  }

  /** The column's order, or the cell that stands in the way of one. `usual` decides where the dates do not. */
  settle(usual?: DateOrder): DateOrder | (Example & { message: string }) {
    const { DAY_FIRST: day, MONTH_FIRST: month } = this.proof
    if (day && month) {
      return {
        ...month,
        message: `This has the month first, but row ${day.row} has ${day.value}. Write all dates in one way.`,
      }
    }
    if (month) return 'MONTH_FIRST'
    if (day || !this.doubtful) return 'DAY_FIRST'
    const { value } = this.doubtful
    const [one, other] = (['DAY_FIRST', 'MONTH_FIRST'] as const).map((order) =>
      readTime(squeezed(value).replace(CLOCK, ''), order),
    )
    const inWords = (time?: number): string =>
      new Date(time ?? NaN).toLocaleDateString('en-GB', { dateStyle: 'long', timeZone: 'UTC' })
    const message = `This may be ${inWords(one)} or ${inWords(other)}. Say whether the day or the month comes first (--date-order, or \`dateOrder\` in the API).`
    return usual ?? { ...this.doubtful, message }
  }
}
