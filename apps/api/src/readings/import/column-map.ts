import { Refusal } from '../../platform/errors.ts'
import type { Measure } from '../ranges.ts'
import type { CheckedImport } from './import-readings.args.ts'

export const DETAILS = ['key', 'subject', 'site', 'side', 'repeat', 'device', 'environment', 'time'] as const
export type Detail = (typeof DETAILS)[number]

/** The columns that hold a file's readings. */
export interface ColumnMap {
  details: Partial<Record<Detail, string | null>>
  /** One entry for each repeat in a row. */
  colours: Partial<Record<Measure, string | null>>[]
  /** Whether the site's column ends in the repeat, as in `Neck 5`. */
  labelled: boolean
}

export const isCmf = (fileName: string): boolean => /\.cmf$/i.test(fileName)

const CMF_COLOUR = {
  l: 'CIE-L*',
  a: 'CIE-a*',
  b: 'CIE-b*',
  red: 'sR',
  green: 'sG',
  blue: 'sB',
  melanin: 'Melanin',
  erythema: 'Eryth.',
}

function cmfColumns(file: string, { origin, pattern, fixed }: CheckedImport): ColumnMap {
  if (origin !== 'COLORIMETER') {
    throw new Refusal('BAD_INPUT', `${file} is a colorimeter's save file, so its origin is colorimeter.`, {
      field: 'origin',
    })
  }
  if (!pattern) {
    const message = `${file} does not name its subject. Give a pattern that finds them in the file's name (--subject-pattern), such as " - (.+)\\.cmf".`
    throw new Refusal('BAD_INPUT', message, { field: 'subjectPattern' })
  }
  if (fixed?.site || fixed?.time) {
    throw new Refusal('BAD_INPUT', `${file} has its own sites and times. Leave the fixed ones out.`, { field: 'fixed' })
  }
  return { details: { site: 'Label', time: 'Date' }, colours: [CMF_COLOUR], labelled: true }
}

export function columnMap(file: string, input: CheckedImport): ColumnMap {
  if (isCmf(file)) return cmfColumns(file, input)
  const { lab, srgb, melanin, erythema, background } = input
  const triples = lab?.length
    ? lab.map(([l, a, b]) => ({ l, a, b }))
    : (srgb ?? []).map(([red, green, blue]) => ({ red, green, blue }))
  if (triples.length === 0) {
    throw new Refusal('BAD_INPUT', `Name the columns of ${file} that hold the colour (--lab or --srgb).`, {
      field: 'lab',
    })
  }
  const colours = triples.map((triple, at) => ({
    ...triple,
    melanin: melanin?.[at] ?? melanin?.[0],
    erythema: erythema?.[at] ?? erythema?.[0],
    background,
  }))
  return { details: Object.fromEntries(DETAILS.map((name) => [name, input[name]])), colours, labelled: false }
}
