export interface Sample {
  columns: string[]
  rows: string[][]
}

const keyNames = [/^key$/i, /^(image|img|photo)[\W_]*(id|key|name|file)?$/i, /file|hash|path/i, /(^|[\W_])id$/i]
const subjectName = /^(subject|patient|person|participant)([\W_]*(id|key))?$/i
const labelName = /fitz|fst|monk|mst|skin|tone|rater|annotator/i
const labelValue = /^(-1|(type|fst|mst)?\s*([1-9]|10|i{1,3}|iv|vi?)(\.0)?|n\/?a|unknown|none)$/i

export const valuesOf = ({ columns, rows }: Sample, column: string): string[] =>
  rows.map((row) => row[columns.indexOf(column)]?.trim() ?? '').filter(Boolean)

export const guessSubject = ({ columns }: Sample): string | undefined =>
  columns.find((column) => subjectName.test(column))

export function guessKey({ columns }: Sample): string {
  const candidates = columns.filter((column) => !subjectName.test(column))
  return keyNames.flatMap((name) => candidates.filter((column) => name.test(column)))[0] ?? columns[0] ?? ''
}

/** Columns whose first values read as skin-tone categories; of those, only the ones named so, if any are. */
export function guessLabelColumns(sample: Sample): string[] {
  const keys = [guessKey(sample), guessSubject(sample)]
  const others = sample.columns.filter((column) => !keys.includes(column))
  const plausible = others.filter((column) => {
    const values = valuesOf(sample, column)
    return values.length > 0 && values.every((value) => labelValue.test(value))
  })
  const named = plausible.filter((column) => labelName.test(column))
  return named.length > 0 ? named : plausible
}

/** Empty where nothing tells the scales apart: 1 to 6 may be either, and a wrong scale would pass every check. */
export function guessScale(sample: Sample, columns: string[]): string {
  const values = columns.flatMap((column) => valuesOf(sample, column))
  const text = [...columns, ...values]
  if (text.some((item) => /monk|mst/i.test(item)) || values.some((value) => Number(value) > 6)) return 'monk'
  return text.some((item) => /fitz|fst/i.test(item)) || values.some((value) => /^(type\s*)?[iv]+$/i.test(value))
    ? 'fitzpatrick'
    : ''
}
