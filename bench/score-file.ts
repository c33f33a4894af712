import { createWriteStream } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { type Comparison, type ScorePlan, syntheticComparisons } from '../packages/core/src/index.ts'

export const SCORE_FILE_FLAGS =
  '--name m --direction similarity --probe probe --reference reference --score score --mated mated'.split(' ')

const ROWS_A_WRITE = 2000

/** A synthetic matcher's every pair as CSV, with all of each score's digits. `visit` sees each comparison. */
export function writeScoreFile(path: string, plan: ScorePlan, visit: (comparison: Comparison) => void): Promise<void> {
  const samples = plan.captures * plan.groups.reduce((sum, { subjects }) => sum + subjects, 0)
  const keys = Array.from(
    { length: samples },
    (_, at) => `s${Math.floor(at / plan.captures)}_${at % plan.captures}.png`,
  )
  function* text(): Generator<string> {
    let rows = ['probe,reference,score,mated\n']
    for (const comparison of syntheticComparisons(plan)) {
      visit(comparison)
      const { probe, reference, similarity, mated } = comparison
      if (rows.push(`${keys[probe]},${keys[reference]},${similarity},${Number(mated)}\n`) < ROWS_A_WRITE) continue
      yield rows.join('')
      rows = []
    }
    yield rows.join('')
  }
  return pipeline(text(), createWriteStream(path))
}
