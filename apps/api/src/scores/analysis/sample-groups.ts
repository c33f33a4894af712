// Filters and groups, carried from a dataset's images and subjects to the samples of a score set.
import { select } from '../../analysis/filter.ts'
import type { Filter, GroupBy } from '../../analysis/filter.types.ts'
import { type Groups, groupsBy } from '../../analysis/group-by.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import type { Unit } from '../../analysis/unit.ts'
import { STEPS_TO_COUNT_UNIT, type Workload } from '../../analysis/workload.ts'
import { samplesOf, scoresOf } from '../load-scores.ts'
import type { ScoreSet } from '../score-sets.ts'

/** A sample takes its image's value, or its subject's if it has no image. With neither, it gets `otherwise`. */
async function carry(
  snapshot: Snapshot,
  set: ScoreSet,
  valuesOf: (unit: Unit) => Promise<ArrayLike<number>>,
  otherwise: number,
): Promise<Int32Array> {
  const { image, subject } = await samplesOf(snapshot, set)
  const ofImage = await valuesOf('IMAGE')
  const ofSubject = image.includes(-1) ? await valuesOf('SUBJECT') : []
  return image.map((own, sample) => ofImage[own] ?? ofSubject[subject[sample]!] ?? otherwise)
}

/** 1 for each sample that meets the filter. */
export async function selectSamples(snapshot: Snapshot, set: ScoreSet, where?: Filter | null): Promise<Uint8Array> {
  if (!where) return new Uint8Array(set.samples).fill(1)
  return Uint8Array.from(await carry(snapshot, set, (unit) => select(snapshot, unit, where), 0))
}

/** Every group of one `by`, whether it has a sample or not. */
export async function sampleGroupsBy(snapshot: Snapshot, set: ScoreSet, by: GroupBy): Promise<Groups> {
  const images = await groupsBy(snapshot, 'IMAGE', by)
  const groupsOf = async (unit: Unit): Promise<Int32Array> =>
    (unit === 'IMAGE' ? images : await groupsBy(snapshot, unit, by)).groupOf
  return { names: images.names, groupOf: await carry(snapshot, set, groupsOf, -1) }
}

/** Whom each sample is resampled with, from 0 up: those of its subject, and those that mated comparisons link it to. */
export function subjectsOfSamples(snapshot: Snapshot, workload: Workload, set: ScoreSet): Promise<Int32Array> {
  return snapshot.cached(`scores ${set.id} subjects`, async () => {
    const [{ subject }, { mated }] = await Promise.all([samplesOf(snapshot, set), scoresOf(snapshot, set)])
    return workload.run(
      { name: 'linkedSubjects', args: [subject, mated] },
      (set.samples + set.mated) * STEPS_TO_COUNT_UNIT,
    )
  })
}
