import { choices, type Snapshot } from '../analysis/snapshot.ts'
import { orderOf } from '../attributes/value-order.ts'
import type { PredictionSet } from '../generated/prisma/client.ts'
import { Refusal } from '../platform/errors.ts'
import { counted } from '../platform/wording.ts'
import { predictionFacts } from '../revisions/facts.ts'

export type { PredictionSet }

/** A set's predictions by image position. The vectors are shared: never change one. */
export interface Predictions {
  /** NaN where an image has none, and throughout a set of classes. */
  score: Float64Array
  /** 0 or 1 in a set of scores, and otherwise an index into `classes`. -1 where an image has no prediction. */
  truth: Int16Array
  /** An index into `classes`. -1 where an image has none, and throughout a set of scores. */
  predicted: Int16Array
  /** Those that are predicted or true of some image, in order. Empty in a set of scores. */
  classes: string[]
}

export type StoredScore = [score: number, positive: boolean]
export type StoredClasses = [predicted: string, truth: string]
export type StoredPrediction = StoredScore | StoredClasses

export const predictionSetsOf = (snapshot: Snapshot): Promise<PredictionSet[]> =>
  snapshot.once(
    'prediction sets',
    async () => await snapshot.platform.prisma.predictionSet.findMany(snapshot.published),
  )

const MAX_PREDICTION_SETS = 2000

export async function requireRoomForSets(snapshot: Snapshot, more: number): Promise<void> {
  if ((await predictionSetsOf(snapshot)).length + more <= MAX_PREDICTION_SETS) return
  throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${counted(MAX_PREDICTION_SETS, 'prediction set')}.`)
}

export const findPredictionSet = async (snapshot: Snapshot, name: string): Promise<PredictionSet | undefined> =>
  (await predictionSetsOf(snapshot)).find((set) => set.name === name)

/** `field` is the argument that an error blames. */
export async function openPredictionSet(snapshot: Snapshot, name: string, field: string): Promise<PredictionSet> {
  const found = await findPredictionSet(snapshot, name)
  if (found) return found
  const sets = await predictionSetsOf(snapshot)
  throw new Refusal('NOT_FOUND', `The dataset has no prediction set "${name}". ${choices(sets)}`, { field })
}

export function predictionsOf(snapshot: Snapshot, set: PredictionSet): Promise<Predictions> {
  return snapshot.cached(`predictions ${set.id}`, async () => {
    const count = snapshot.count('IMAGE')
    const score = new Float64Array(count).fill(NaN)
    const [truth, predicted] = [new Int16Array(count).fill(-1), new Int16Array(count).fill(-1)]
    if (set.kind === 'SCORES') {
      await snapshot.read<StoredScore>('IMAGE', predictionFacts(set), (at, row) => {
        score[at] = row[0]
        truth[at] = Number(row[1])
      })
      return { score, truth, predicted, classes: [] }
    }

    // Classes are numbered last, so that one which was replaced everywhere leaves no trace.
    const latest = new Map<number, StoredClasses>()
    await snapshot.read<StoredClasses>('IMAGE', predictionFacts(set), (at, row) => latest.set(at, row))
    const named = new Set<string>()
    for (const row of latest.values()) named.add(row[0]).add(row[1])
    const names = [...named]
    const classes = orderOf(names).map((index) => names[index]!)
    const indexOf = new Map(classes.map((name, index) => [name, index]))
    for (const [at, row] of latest) {
      predicted[at] = indexOf.get(row[0])!
      truth[at] = indexOf.get(row[1])!
    }
    return { score, truth, predicted, classes }
  })
}
