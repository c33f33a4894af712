import { differenceSteps, type RateDifferences, type ScoreFigure } from '@tonemark/core'
import { GroupGaps } from '../../analysis/group-gaps.ts'
import { counted } from '../../platform/wording.ts'
import type { GroupedScores } from './grouped-scores.ts'
import { KIND_WORDS } from './scored-group.ts'

/** How far the groups of a score analysis lie apart in one error rate. */
export class ScoreDisparity extends GroupGaps {
  private constructor(
    readonly scores: GroupedScores,
    readonly figure: ScoreFigure,
    values: Float64Array,
  ) {
    super(scores.groups, values, scores.question.workload)
  }

  static async of(scores: GroupedScores, figure: ScoreFigure): Promise<ScoreDisparity> {
    const values = scores.groups.map(async (group) => ((await group.compared()) ? group.value(figure) : NaN))
    return new ScoreDisparity(scores, figure, Float64Array.from(await Promise.all(values)))
  }

  whyNone(): string {
    const { figure, scores } = this
    if (scores.question.by.length === 0) return 'A gap needs groups. Give `by`.'
    const comparisons =
      figure.name === 'errorRate' ? `a ${KIND_WORDS[figure.kind]} comparison` : 'both kinds of comparison'
    return `A gap needs two groups that each have ${comparisons} and at least ${counted(scores.question.minGroupSize, 'subject')}.`
  }

  protected whyOmitted(at: number): string {
    const group = this.scores.groups[at]!
    if (group.ungrouped) return 'These samples are in no group.'
    return group.whyNot(this.figure) ?? `Fewer than ${group.question.minGroupSize} subjects.`
  }

  intervals(): Promise<RateDifferences> {
    const { groups, partition, question } = this.scores
    const { workload, resampling } = question
    const compared = Array.from(this.values, (value) => Number(!Number.isNaN(value)))
    return partition.kept(`differences ${JSON.stringify([this.figure, resampling, compared])}`, async () => {
      const rates = await Promise.all(
        groups.map(async (group, at) => (compared[at] ? group.resampled(this.figure) : null)),
      )
      return workload.run(
        { name: 'rateDifferences', args: [rates, resampling] },
        differenceSteps(groups.length, resampling),
      )
    })
  }
}
