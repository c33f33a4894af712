import { type SubjectScores, subjectScores } from '@tonemark/core'
import type { Filter } from '../../analysis/filter.types.ts'
import { digest } from '../../analysis/result-cache.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { STEPS_TO_COUNT_UNIT, type Workload } from '../../analysis/workload.ts'
import { selectSamples } from '../analysis/sample-groups.ts'
import { readVector } from '../blocks.ts'
import { samplesOf } from '../load-scores.ts'
import { oriented, type ScoreSet } from '../score-sets.ts'

/** By position among the dataset's subjects. The means are in the set's own direction. */
export interface MatedMeans extends SubjectScores {
  /** The subjects who have a sample that passes the filter. */
  sampled: Int32Array
}

/** It reads only the mated comparisons, which are a small part of a large set. */
export async function matedMeans(
  snapshot: Snapshot,
  workload: Workload,
  set: ScoreSet,
  where: Filter | null,
): Promise<MatedMeans> {
  workload.chargeListing((set.samples + set.mated) * STEPS_TO_COUNT_UNIT)
  const [{ subject }, selected] = [await samplesOf(snapshot, set), await selectSamples(snapshot, set, where)]
  return snapshot.cached(`mated means ${set.id} ${digest(Int32Array.from(selected))}`, async () => {
    const { database } = snapshot.platform
    const mated = {
      similarity: await readVector(database, set, ['mated', 'similarity'], new Float64Array(set.mated)),
      probe: await readVector(database, set, ['mated', 'probe'], new Int32Array(set.mated)),
      reference: await readVector(database, set, ['mated', 'reference'], new Int32Array(set.mated)),
    }
    const scores = subjectScores(mated, subject, selected, snapshot.count('SUBJECT'))
    return {
      ...scores,
      means: scores.means.map((mean) => oriented(set, mean)),
      sampled: Int32Array.from(new Set(subject.filter((own, sample) => own >= 0 && selected[sample]))).sort(),
    }
  })
}
