// Cell types, number formats and string escapes of SpreadsheetML (ECMA-376).
import { pastLimit, TABLE_LIMITS } from './limits.ts'
import type { XmlListener } from './workbook-parts.ts'

const DAY = 86_400_000
/** Built-in number formats that show a date or a time. */
const DATE_FORMAT_IDS = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8])$/

/** What a cell's style does to a number: shows it as a date, or pads it with zeros to so many digits. */
export type NumberStyle = 'date' | number

/** Fills `styles` from styles.xml, in the order that cells refer to. */
export function styleListener(styles: NumberStyle[]): XmlListener {
  const custom = new Map<string, NumberStyle>()
  let inCellStyles = false
  return {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (name === 'cellXfs') inCellStyles = true
      if (name === 'numFmt') {
        const code = formatCode.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '')
        custom.set(numFmtId, /[ymdhs]/i.test(code) ? 'date' : /^0{1,30}$/.test(formatCode) ? formatCode.length : 0)
      }
      if (name === 'xf' && inCellStyles) {
        styles.push(custom.get(numFmtId) ?? (DATE_FORMAT_IDS.test(numFmtId) ? 'date' : 0))
      }
    },
    close(name) {
      if (name === 'cellXfs') inCellStyles = false
    },
  }
}

/** Joins the runs of each string in `element`, without the phonetic guides of Japanese text. */
export function stringListener(fileName: string, element: string, take: (text: string) => void): Required<XmlListener> {
  let runs = ''
  let phonetic = false
  return {
    open(name) {
      if (name === 'rPh') phonetic = true
    },
    close(name, text) {
      if (name === 'rPh') phonetic = false
      if (name === 't' && !phonetic) runs += text
      if (runs.length > TABLE_LIMITS.rowCharacters) throw pastLimit(fileName, 'has a cell that is far too long.')
      if (name !== element) return
      take(runs.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))))
      runs = ''
    },
  }
}

export function numberText(digits: string, style: NumberStyle, from1904: boolean): string {
  const number = Number(digits)
  // Excel writes 1.1 as 1.1000000000000001. A number too large for that may be a key, and stays as written.
  if (digits === '' || !(Math.abs(number) < 1e15)) return digits
  if (style !== 'date') return /^\d+$/.test(String(number)) ? String(number).padStart(style, '0') : String(number)
  const epoch = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30)
  const date = new Date(Math.round((epoch + number * DAY) / 1000) * 1000)
  if (Number.isNaN(date.getTime())) return digits
  return number >= 0 && number < 1
    ? date.toISOString().slice(11, 19)
    : date.toISOString().replace(/(T00:00:00)?\.000Z$/, '')
}
