import { guessKey, guessSubject, type Sample, valuesOf } from './guesses.ts'

// In each list, an earlier name is the better guess.
const truthNames = [/true|truth|actual|^gt$/i, /target|^y$|outcome|malignant/i, /^(label|class|diagnos\w*|dx)$/i]
const scoreNames = [/prob|logit/i, /score|confidence|^p([\W_]|$)/i]
const predictedName = /pred|y[\W_]?hat|output/i
const number = /^[+\-−]?[\d.,]+(e[+-]?\d+)?\s?%?$/i
const fraction = /[.,]\d*[1-9]|%/

export interface PredictionColumns {
  /** Each is empty where nothing suggests a column. */
  truth: string
  score: string
  predicted: string
}

export function guessPredictionColumns(sample: Sample): PredictionColumns {
  const keys = [guessKey(sample), guessSubject(sample)]
  const others = sample.columns.filter((column) => !keys.includes(column))
  const best = (names: RegExp[], among: string[]): string =>
    names.flatMap((name) => among.filter((column) => name.test(column)))[0] ?? ''
  const holdsFractions = (column: string): boolean =>
    valuesOf(sample, column).some((value) => number.test(value) && fraction.test(value))
  const discrete = others.filter((column) => !holdsFractions(column))
  const predicted = best([predictedName], discrete)
  return {
    predicted,
    score: best([...scoreNames, predictedName], others.filter(holdsFractions)),
    truth: best(
      truthNames,
      discrete.filter((column) => column !== predicted),
    ),
  }
}

/** Whether the import reads the value without being told which are positive. */
export const isBinary = (value: string): boolean => /^([01]([.,]0+)?(e\+00)?|true|false|yes|no)$/i.test(value)

export const isUsuallyPositive = (value: string): boolean => isBinary(value) && /^[1ty]/i.test(value)
