import { type ScoreSample, zBetween } from '@tonemark/core'
import type { GroupBy } from '../../analysis/filter.types.ts'
import { crossGroups, type Groups } from '../../analysis/group-by.ts'
import { chargePairs } from '../../analysis/group-gaps.ts'
import { UNGROUPED } from '../../analysis/members.ts'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT, type Workload } from '../../analysis/workload.ts'
import { Partition } from './partition.ts'
import { readScoreQuestion, type ScoreArgs, type ScoreQuestion } from './question.ts'
import { sampleGroupsBy, selectSamples } from './sample-groups.ts'
import { ScoredGroup } from './scored-group.ts'

export interface ZPair {
  a: string
  b: string
  mated: number | null
  nonMated: number | null
}

/** The comparisons of one set that pass a filter, overall and in groups. */
export class GroupedScores {
  private constructor(
    readonly question: ScoreQuestion,
    readonly overall: ScoredGroup,
    /** Those that have a sample, with the ungrouped last. None without `by`. */
    readonly groups: ScoredGroup[],
    /** Of the groups or, without any, of the overall. */
    readonly partition: Partition,
  ) {}

  /** `ready` holds the groups of any `by` that the caller has worked out, over the set's samples. */
  static async of(question: ScoreQuestion, ready?: Map<GroupBy, Groups>): Promise<GroupedScores> {
    const { snapshot, workload, set, by, where } = question
    workload.chargeListing((set.samples + snapshot.count('IMAGE')) * STEPS_TO_SORT_UNIT)
    const selected = await selectSamples(snapshot, set, where)
    const whole = new Partition(
      question,
      Int32Array.from(selected, (chosen) => chosen - 1),
      1,
    )
    const grouping =
      by.length > 0 && (await crossGroups(by, selected, (one) => ready?.get(one) ?? sampleGroupsBy(snapshot, set, one)))
    const overall = new ScoredGroup(whole, 0, 'All', false, (await whole.similarities())[0]!)
    if (!grouping) return new GroupedScores(question, overall, [], whole)

    const { names } = grouping
    const groupOf = grouping.groupOf.map((group, sample) => (group < 0 && selected[sample] ? names.length : group))
    const all = groupOf.includes(names.length) ? [...names, UNGROUPED] : names
    const partition = new Partition(question, groupOf, all.length)
    const groups = (await partition.similarities()).map(
      (similarities, group) => new ScoredGroup(partition, group, all[group]!, group === names.length, similarities),
    )
    return new GroupedScores(question, overall, groups, partition)
  }

  static async ask(snapshot: Snapshot, workload: Workload, args: ScoreArgs): Promise<GroupedScores> {
    return GroupedScores.of(await readScoreQuestion(snapshot, workload, args))
  }

  sample(): Promise<ScoreSample> {
    return this.partition.sample()
  }

  /** Mated comparisons whose two samples are in different groups, and so in none. */
  matedAcrossGroups(): number {
    const within = this.groups.reduce((sum, { similarities }) => sum + similarities.mated.length, 0)
    return this.groups.length === 0 ? 0 : this.overall.similarities.mated.length - within
  }

  /** Without the ungrouped. It refuses more than can be listed in pairs. */
  groupsToPair(): ScoredGroup[] {
    const groups = this.groups.filter(({ ungrouped }) => !ungrouped)
    chargePairs(this.question.workload, groups.length)
    return groups
  }

  async zPairs(): Promise<ZPair[]> {
    const groups = await Promise.all(
      this.groupsToPair().map(async (group) => ({
        name: group.name,
        mated: await group.spread('mated'),
        nonMated: await group.spread('nonMated'),
      })),
    )
    return groups.flatMap((a, at) =>
      groups.slice(at + 1).map((b) => ({
        ...{ a: a.name, b: b.name },
        mated: zBetween(a.mated, b.mated),
        nonMated: zBetween(a.nonMated, b.nonMated),
      })),
    )
  }
}
