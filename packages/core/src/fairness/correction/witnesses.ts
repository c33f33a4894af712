import type { NoisyAudit } from './noisy-audit.ts'

/** With less than either, a witness shares the confusion matrix of its panel. So a panel has at most 26 matrices. */
const OWN_MATRIX_RATINGS = 50
const OWN_MATRIX_SHARE = 1 / 25

export interface Matrices {
  count: number
  /** For each entry of the ratings, the confusion matrix that it is read with, or -1 if it does not count. */
  ofEntry: Int32Array
}

export function assignMatrices({ ratings, pool, outcome }: NoisyAudit): Matrices {
  const { starts, rater, category, count } = ratings
  const ofEntry = new Int32Array(rater.length).fill(-1)
  const given = new Int32Array(pool.length)
  const lastImage = new Int32Array(pool.length).fill(-1)
  const unnamedPanels = new Set<number>()
  for (let image = 0; image < outcome.length; image++) {
    if (outcome[image]! < 0) continue
    for (let entry = starts[image]!; entry < starts[image + 1]!; entry++) {
      const witness = rater[entry]!
      if (category[entry]! < 0 || count[entry] === 0 || (witness >= 0 && lastImage[witness] === image)) continue
      ofEntry[entry] = 0
      if (witness < 0) unnamedPanels.add(witness)
      else {
        lastImage[witness] = image
        given[witness]!++
      }
    }
  }

  const givenInPool = new Map<number, number>()
  pool.forEach((panel, witness) => givenInPool.set(panel, (givenInPool.get(panel) ?? 0) + given[witness]!))
  const matrices = new Map<string, number>()
  const matrixNamed = (name: string): number => matrices.get(name) ?? matrices.set(name, matrices.size).size - 1
  const ofWitness = given.map((ratings, witness) => {
    if (ratings === 0) return -1
    const own = ratings >= Math.max(OWN_MATRIX_RATINGS, OWN_MATRIX_SHARE * givenInPool.get(pool[witness]!)!)
    return matrixNamed(own ? `witness ${witness}` : `pool ${pool[witness]}`)
  })
  const ofUnnamed = new Map([...unnamedPanels].sort().map((panel) => [panel, matrixNamed(`unnamed ${panel}`)]))
  for (let entry = 0; entry < rater.length; entry++) {
    if (ofEntry[entry]! < 0) continue
    ofEntry[entry] = rater[entry]! < 0 ? ofUnnamed.get(rater[entry]!)! : ofWitness[rater[entry]!]!
  }
  return { count: matrices.size, ofEntry }
}
