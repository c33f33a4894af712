import { type GroupScores, type Ranks, type ScoreSample, type Similarities, subjectsPerGroup } from '@tonemark/core'
import { digest } from '../../analysis/result-cache.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_SORT_UNIT } from '../../analysis/workload.ts'
import { scoresOf, similaritiesOf } from '../load-scores.ts'
import type { ScoreQuestion } from './question.ts'
import { subjectsOfSamples } from './sample-groups.ts'

/** A set's samples sorted into groups, with what one pass over its comparisons gives for all of them. */
export class Partition {
  /** Names it within a revision. */
  readonly key: string

  /** `groupOf` has -1 for a sample that is left out. */
  constructor(
    readonly question: ScoreQuestion,
    readonly groupOf: Int32Array,
    readonly groups: number,
  ) {
    this.key = `scores ${question.set.id} ${groups} ${digest(groupOf)}`
  }

  get stepsPerPass(): number {
    const { mated, nonMated, samples } = this.question.set
    return (mated + nonMated) * STEPS_TO_COUNT_UNIT + samples * STEPS_TO_SORT_UNIT
  }

  async sample(): Promise<ScoreSample> {
    const { snapshot, workload, set } = this.question
    const [scores, subjectOf] = await Promise.all([scoresOf(snapshot, set), subjectsOfSamples(snapshot, workload, set)])
    return { scores, subjectOf, groupOf: this.groupOf, groups: this.groups }
  }

  split(): Promise<GroupScores[]> {
    const { snapshot, workload, set } = this.question
    return this.kept('split', async () => {
      if (set.samples > 0) return workload.run({ name: 'splitScores', args: [await this.sample()] }, this.stepsPerPass)
      return [
        await workload.run(
          { name: 'independentScores', args: [await similaritiesOf(snapshot, set)] },
          this.stepsPerPass,
        ),
      ]
    })
  }

  /** A whole set needs no split, nor its pairs of samples. */
  async similarities(): Promise<Similarities[]> {
    const { snapshot, set } = this.question
    if (this.groups === 1 && !this.groupOf.includes(-1)) return [await similaritiesOf(snapshot, set)]
    return (await this.split()).map(({ similarities }) => similarities)
  }

  subjects(): Promise<number[]> {
    return this.kept('subjects', async () => subjectsPerGroup(await this.sample()))
  }

  ranks(): Promise<Ranks[]> {
    const { workload, eitherWay } = this.question
    return this.kept(`ranks ${eitherWay}`, async () =>
      workload.run({ name: 'probeRanks', args: [await this.sample(), eitherWay] }, this.stepsPerPass),
    )
  }

  /** Across requests, and for this one even if it is too large for the cache. */
  kept<Result extends object>(what: string, make: () => Promise<Result>): Promise<Result> {
    const { snapshot } = this.question
    const key = `${this.key} ${what}`
    return snapshot.once(key, () => snapshot.cached(key, make))
  }
}
