import type { NewPredictionSet } from '../imports/change.ts'
import type { CellColumn, ColumnReader } from '../imports/keyed-rows.ts'
import { Refusal } from '../platform/errors.ts'
import { listNames } from '../tables/column-names.ts'
import { count } from '../tables/limits.ts'
import type { Table } from '../tables/read-table.ts'
import { meaning, readTruth } from './binary-truth.ts'
import { classColumn, classNames, distinctTexts } from './class-column.ts'
import type { StoredClasses, StoredPrediction, StoredScore } from './prediction-sets.ts'
import { scoreColumn, scoreWarnings } from './score-column.ts'

export interface PredictionSource {
  table: Table
  set: NewPredictionSet
  /** The column of scores, or of predicted classes. */
  output: string
  truth: string
  /** The row of the key with this index. */
  rowOf(index: number): number
  /** Whether the dataset has the set, with the same positive values. */
  established: boolean
  storedClasses: string[]
}

type Pairing<Output> = (
  from: PredictionSource,
  outputs: (Output | null)[],
  truths: (string | null)[],
  warnings: string[],
) => (StoredPrediction | null)[]

/** A warning that counts the keys which `lack` something, if there are any. */
function leftOut(
  { rowOf }: PredictionSource,
  keys: unknown[],
  lack: (index: number) => boolean,
  why: string,
): string[] {
  const indexes = [...keys.keys()].filter(lack)
  if (indexes.length === 0) return []
  const first = rowOf(indexes[0]!)
  const rows = indexes.length === 1 ? `Row ${first} was` : `${count(indexes.length)} rows, from row ${first} on, were`
  return [`${rows} left out: ${why}.`]
}

const pairScores: Pairing<number> = (from, scores, truths, warnings) => {
  const meanings = readTruth(from.truth, distinctTexts(truths), from.set, from.established, warnings)
  const neither = (at: number): boolean => scores[at] !== null && meanings.get(truths[at]!) === null
  const why = `"${from.truth}" is neither positive nor negative, but ${listNames(meaning(meanings, null))}`
  warnings.push(...leftOut(from, scores, neither, why))
  const pairs = scores.map((score, at): StoredScore | null => {
    const positive = meanings.get(truths[at]!) ?? null
    return score === null || positive === null ? null : [score, positive]
  })
  const kept = pairs.filter((pair) => pair !== null)
  if (kept.length === 0) return pairs
  warnings.push(
    ...scoreWarnings(
      from.output,
      kept.map(([score]) => score),
    ),
  )
  if (kept.every(([, positive]) => positive === kept[0]![1])) {
    warnings.push(`Every image in the file is ${kept[0]![1] ? 'positive' : 'negative'}. An AUC needs both kinds.`)
  }
  return pairs
}

const pairClasses: Pairing<string> = (from, outputs, truths, warnings) => {
  const [predicted, actual] = [distinctTexts(outputs), distinctTexts(truths)]
  const names = classNames([...actual, ...predicted], from.storedClasses)
  const respelled = [...names].filter(([text, name]) => text !== name)
  if (respelled.length > 0) {
    const [text, name] = respelled[0]!
    const more = respelled.length > 1 ? `, and ${count(respelled.length - 1)} more like it` : ''
    warnings.push(`${listNames([text])} was taken as the class ${listNames([name])}${more}.`)
  }
  const known = new Set(actual.map((text) => names.get(text)))
  const neverTrue = predicted.filter((text) => !known.has(names.get(text)))
  if (neverTrue.length === predicted.length) {
    warnings.push(
      `"${from.output}" and "${from.truth}" share no class, so every prediction counts as wrong. The first has ${listNames(predicted)}, and the second ${listNames(actual)}.`,
    )
  } else if (neverTrue.length > 0) {
    warnings.push(
      `"${from.output}" has ${listNames(neverTrue)}, which "${from.truth}" never has. These count as wrong.`,
    )
  }
  return outputs.map((output, at): StoredClasses | null =>
    output === null || truths[at] === null ? null : [names.get(output)!, names.get(truths[at]!)!],
  )
}

/** The two columns make one value for each key, so the first leaves its cells to the second. */
function paired<Output>(
  from: PredictionSource,
  output: CellColumn<Output | null>,
  pair: Pairing<Output>,
): ColumnReader[] {
  const { set } = from
  const truth = classColumn(from.truth, [...set.positive, ...set.negative])
  let outputs: (Output | null)[] = []
  const ofOutput: ColumnReader['finish'] = (...given) => {
    outputs = output.values(...given)
    return null
  }
  const ofTruth: ColumnReader['finish'] = (codes, faults, warnings) => {
    faults.throwIfAny()
    const truths = truth.values(codes, faults, warnings)
    const reasons = [
      ...leftOut(from, codes, (at) => outputs[at] === null, `"${from.output}" is empty or NA`),
      ...leftOut(from, codes, (at) => outputs[at] !== null && truths[at] === null, `"${from.truth}" is empty or NA`),
    ]
    warnings.push(...reasons)
    const values = pair(from, outputs, truths, warnings)
    if (values.some(Boolean)) return { kind: 'predictions', set, values, header: from.output }
    const message = `No row of ${from.table.fileName} has both a prediction and a truth. ${reasons.join(' ')}`
    throw new Refusal('BAD_INPUT', message.trim())
  }
  return [
    { ...output, finish: ofOutput },
    { ...truth, finish: ofTruth },
  ]
}

export const predictionColumns = (from: PredictionSource): ColumnReader[] =>
  from.set.kind === 'SCORES'
    ? paired(from, scoreColumn(from.table, from.output), pairScores)
    : paired(from, classColumn(from.output), pairClasses)
