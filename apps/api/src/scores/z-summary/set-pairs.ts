import type { Exclusion } from '../../analysis/coverage.ts'
import { Snapshot } from '../../analysis/snapshot.ts'
import { GroupedScores, type ZPair } from '../analysis/grouped-scores.ts'
import type { ScoreQuestion } from '../analysis/question.ts'
import type { ScoredGroup } from '../analysis/scored-group.ts'

/** All that a summary keeps of one set in one attribute's groups. It holds no scores. */
export interface SetPairs {
  set: string
  groups: string[]
  /** Those with too few subjects. */
  small: string[]
  pairs: ZPair[]
  n: number
  exclusions: Exclusion[]
}

const comparisonsIn = (groups: ScoredGroup[]): number =>
  groups.reduce((sum, { similarities: { mated, nonMated } }) => sum + mated.length + nonMated.length, 0)

export async function setPairs(question: ScoreQuestion): Promise<SetPairs> {
  const { snapshot, set } = question
  // A snapshot holds on to the scores that it has split, so each split gets one that is dropped after it.
  const scores = await GroupedScores.of({ ...question, snapshot: new Snapshot(snapshot.platform, snapshot.dataset) })
  const [paired, small]: [ScoredGroup[], ScoredGroup[]] = [[], []]
  for (const group of scores.groupsToPair()) ((await group.compared()) ? paired : small).push(group)
  const groups = paired.map(({ name }) => name)
  return {
    ...{ set: set.name, groups, small: small.map(({ name }) => name), n: comparisonsIn(paired) },
    pairs: (await scores.zPairs()).filter(({ a, b }) => groups.includes(a) && groups.includes(b)),
    exclusions: [
      {
        reason: 'The samples are not in one group.',
        count: comparisonsIn([scores.overall]) - comparisonsIn(scores.groups),
      },
      {
        reason: 'Neither sample has a value.',
        count: comparisonsIn(scores.groups.filter(({ ungrouped }) => ungrouped)),
      },
      { reason: 'The group has too few subjects.', count: comparisonsIn(small) },
      { reason: 'The matcher gave no score.', count: set.failed },
    ],
  }
}
