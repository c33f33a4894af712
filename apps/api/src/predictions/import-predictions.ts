import type { Snapshot } from '../analysis/snapshot.ts'
import { subjectColumn } from '../imports/attribute-columns.ts'
import type { NewPredictionSet, PredictionColumn } from '../imports/change.ts'
import type { ImportedPredictions } from '../imports/import-summary.ts'
import { KeyReader } from '../imports/key-reader.ts'
import { readKeyedRows } from '../imports/keyed-rows.ts'
import { tableImportJob } from '../imports/table-import.ts'
import { Refusal } from '../platform/errors.ts'
import { listNames } from '../tables/column-names.ts'
import { count } from '../tables/limits.ts'
import { spellings, type TruthValues } from './binary-truth.ts'
import { MAX_CLASSES } from './class-column.ts'
import { type ImportPredictionsArgs, setOf } from './import-predictions.args.ts'
import { predictionColumns } from './prediction-columns.ts'
import { findPredictionSet, type PredictionSet, predictionsOf } from './prediction-sets.ts'

const meaningOf = ({ positive, negative }: TruthValues): string =>
  JSON.stringify([positive, negative].map((values) => [...spellings(values)].sort()))

/** A file of 0 and 1, such as an export, names no values and so fits any set. */
const redefines = (set: NewPredictionSet, stored: PredictionSet): boolean =>
  set.positive.length > 0 && meaningOf(set) !== meaningOf(stored)

const classesIn = ({ set, values }: PredictionColumn): Set<unknown> =>
  new Set(set.kind === 'CLASSES' ? values.flatMap<unknown>((pair) => pair ?? []) : [])

/** Gives the set that the predictions join, if there is one, and refuses those that do not fit it. */
async function checkJoin(
  snapshot: Snapshot | undefined,
  keys: string[],
  column: PredictionColumn,
): Promise<PredictionSet | undefined> {
  const { set, values } = column
  const stored = snapshot && (await findPredictionSet(snapshot, set.name))
  const held = stored && (await predictionsOf(snapshot, stored))
  if (new Set([...classesIn(column), ...(held?.classes ?? [])]).size > MAX_CLASSES) {
    throw new Refusal('LIMIT_EXCEEDED', `A prediction set has at most ${count(MAX_CLASSES)} classes.`)
  }
  if (!held || stored.kind !== set.kind || !redefines(set, stored)) return stored

  // One set has one meaning of positive, so a new meaning must reach every image.
  const given = new Set(keys.filter((_, at) => values[at]))
  const untouched = (await snapshot.units('IMAGE')).keys.filter((key, at) => held.truth[at]! >= 0 && !given.has(key))
  if (untouched.length === 0) return stored
  const positive = stored.positive.length > 0 ? listNames(stored.positive) : '1, true or yes'
  const negative = stored.negative.length > 0 ? ` and ${listNames(stored.negative)} as negative` : ''
  throw new Refusal(
    'BAD_INPUT',
    `The set "${set.name}" takes ${positive} as positive${negative}, and this file leaves ${count(untouched.length)} of its images as they are. Name the same values, or use another name.`,
  )
}

function summarise(column: PredictionColumn): ImportedPredictions {
  const { set, values } = column
  const kept = values.filter((pair) => pair !== null)
  return {
    name: set.name,
    count: kept.length,
    positives: set.kind === 'SCORES' ? kept.filter(([, positive]) => positive).length : null,
    classCount: set.kind === 'CLASSES' ? classesIn(column).size : null,
    leftOut: values.length - kept.length,
  }
}

export const importPredictionsJob = tableImportJob<ImportPredictionsArgs>(
  'import-predictions',
  async ({ job, dataset, open }, input) => {
    const set = setOf(input)
    const names = [input.key, (input.score ?? input.predicted)!, input.truth]
    const table = await open(input.subject ? [...names, input.subject] : names)
    const [, output, truth] = table.indexesOf(names).map((index) => table.columns[index]!) as [string, string, string]
    if (output === truth) throw new Refusal('BAD_INPUT', `"${truth}" cannot be both the prediction and the truth.`)

    const snapshot = dataset?.snapshot
    let stored = snapshot && (await findPredictionSet(snapshot, set.name))
    const reader = new KeyReader('IMAGE', input.keepFolders)
    const columns = predictionColumns({
      table,
      set,
      output,
      truth,
      rowOf: (index) => reader.firstRows[index]!,
      established: stored !== undefined && !redefines(set, stored),
      storedClasses: stored ? (await predictionsOf(snapshot!, stored)).classes : [],
    })
    if (input.subject) columns.push(subjectColumn(input.subject))
    const change = await readKeyedRows(job, table, { column: input.key, reader }, columns)
    const column = change.columns.find((column) => column.kind === 'predictions')!
    await checkJoin(snapshot, change.keys, column)

    return {
      ...change,
      title: `Imported the predictions ${set.name}`,
      summary: { predictions: summarise(column) },
      check: async (latest) => void (stored = await checkJoin(latest, change.keys, column)),
      async alongside(transaction) {
        if (!stored) return
        const { note, positive, negative } = set
        const data = { note, ...(redefines(set, stored) && { positive, negative }) }
        await transaction.predictionSet.update({ where: { id: stored.id }, data })
      },
    }
  },
)
