import { comparedOnly, type GapFinding, gapOf, intervalSteps, type MetricIntervals, METRICS } from '@tonemark/core'
import { GroupGaps } from '../analysis/group-gaps.ts'
import { counted, listed } from '../platform/wording.ts'
import type { GroupedAudit } from './grouped-audit.ts'
import type { Metric } from './metric.ts'

/** How far an audit's groups lie apart in one metric. */
export class Disparity extends GroupGaps {
  private constructor(
    readonly audit: GroupedAudit,
    readonly metric: Metric,
    values: Float64Array,
  ) {
    super(audit.groups, values, audit.question.workload)
  }

  static async of(audit: GroupedAudit, metric: Metric): Promise<Disparity> {
    return new Disparity(audit, metric, comparedOnly(await audit.values(metric), audit.sample.compared))
  }

  whyNone(): string {
    const { minGroupSize } = this.audit.question
    const needs = METRICS[this.metric].needs.map((truth) => (truth ? 'a positive case' : 'a negative case'))
    const wanted = listed([`at least ${counted(minGroupSize, 'subject')}`, ...needs])
    return this.audit.whyNot(this.metric) ?? `A gap needs two groups that each have ${wanted}.`
  }

  protected whyOmitted(group: number): string {
    const { ungrouped, compared } = this.audit.groups[group]!
    if (ungrouped) return 'These images are in no group.'
    return compared
      ? this.audit.whyNotIn(group, this.metric)
      : `Fewer than ${this.audit.question.minGroupSize} subjects.`
  }

  intervals(): Promise<MetricIntervals> {
    return this.audit.intervals(this.metric)
  }

  async pValue(): Promise<number | null> {
    if (!this.extremes) return null
    const { sample, key, question } = this.audit
    const { snapshot, workload, resampling } = question
    const test = async (): Promise<{ p: number | null }> => ({
      p: await workload.run(
        { name: 'permutationP', args: [sample, this.metric, resampling] },
        intervalSteps(sample, 1, resampling),
      ),
    })
    return (await snapshot.cached(`${key} p ${this.metric} ${resampling.resamples} ${resampling.seed}`, test)).p
  }

  async finding(): Promise<GapFinding | null> {
    if (!this.extremes) return null
    const [differences, p] = await Promise.all([this.differences(), this.pValue()])
    return { ...gapOf(differences), p: p! }
  }
}
