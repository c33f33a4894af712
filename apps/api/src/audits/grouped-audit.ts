import {
  type AuditSample,
  type CalibrationBin,
  calibrationBins,
  intervalSteps,
  type MetricIntervals,
  METRICS,
  subjectsIn,
  whyNotMeasurable,
} from '@tonemark/core'
import { lacking, type LazyEstimate, lazyEstimate } from '../analysis/estimate.ts'
import type { GroupBy } from '../analysis/filter.types.ts'
import { crossGroups, type Groups, groupsBy } from '../analysis/group-by.ts'
import { marksOf, selectMembers, UNGROUPED } from '../analysis/members.ts'
import { digest, resampleTogether } from '../analysis/result-cache.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT, type Workload } from '../analysis/workload.ts'
import { type AuditedImages, auditedImages } from './audited-images.ts'
import type { Metric } from './metric.ts'
import { type AuditArgs, type AuditQuestion, readQuestion } from './question.ts'
import { nextTurn } from './turns.ts'

export interface AuditedGroup {
  name: string
  ungrouped: boolean
  n: number
  subjects: number
  /** Null for predicted classes. */
  positives: number | null
  compared: boolean
}

/** One model's predictions on some images, split into groups. Figures are worked out when they are asked for. */
export class GroupedAudit {
  /** None is empty, and the ungrouped come last. */
  readonly groups: AuditedGroup[]
  readonly sample: AuditSample
  /** Names the sample within a revision. */
  readonly key: string

  /** `groupOf` follows the images' members, with -1 for no group. */
  private constructor(
    readonly question: AuditQuestion,
    readonly images: AuditedImages,
    names: string[],
    groupOf: Int32Array,
  ) {
    const { outcomes, subjects } = images
    const all = groupOf.includes(-1) ? [...names, UNGROUPED] : names
    const filled = groupOf.map((group) => (group < 0 ? names.length : group))
    const [sizes, positives] = [new Int32Array(all.length), new Int32Array(all.length)]
    filled.forEach((group, at) => {
      sizes[group]!++
      positives[group]! += outcomes.truth[at]!
    })
    const subjectCounts = subjectsIn(subjects, filled, all.length)
    this.groups = all.map((name, group) => ({
      name,
      ungrouped: group === names.length,
      n: sizes[group]!,
      subjects: subjectCounts[group]!,
      positives: outcomes.score && positives[group]!,
      compared: group < names.length && subjectCounts[group]! >= question.minGroupSize,
    }))
    const compared = Uint8Array.from(this.groups, (group) => Number(group.compared))
    this.sample = { outcomes, subjects, groupOf: filled, compared }
    this.key = `audit ${images.key} ${digest(filled)} ${compared.join('')}`
  }

  /** Counts the work of making so many audits against the request. Call it first, so that a refusal is quick. */
  static charge({ snapshot, workload }: AuditQuestion, audits = 1): void {
    workload.chargeListing(audits * snapshot.count('IMAGE') * STEPS_TO_SORT_UNIT)
  }

  /** It must have been charged. `ready` holds the groups of any `by` that the caller has worked out. */
  static async of(question: AuditQuestion, images: AuditedImages, ready?: Map<GroupBy, Groups>): Promise<GroupedAudit> {
    const { snapshot, by } = question
    await nextTurn()
    const { names, groupOf } = await crossGroups(
      by,
      marksOf(images.members, snapshot.count('IMAGE')),
      (one) => ready?.get(one) ?? groupsBy(snapshot, 'IMAGE', one),
    )
    const own = images.members.map((image) => groupOf[image]!)
    return new GroupedAudit(question, images, names, own)
  }

  static async ask(snapshot: Snapshot, workload: Workload, args: AuditArgs): Promise<GroupedAudit> {
    const question = await readQuestion(snapshot, workload, args)
    GroupedAudit.charge(question)
    return GroupedAudit.of(question, await auditedImages(question, await selectMembers(snapshot, 'IMAGE', args.where)))
  }

  /** The same images as one group. */
  whole(): GroupedAudit {
    const { question, images } = this
    const make = (): GroupedAudit => new GroupedAudit(question, images, ['All'], new Int32Array(images.members.length))
    return question.snapshot.once(
      `whole ${images.key} ${JSON.stringify([question.resampling, question.minGroupSize])}`,
      make,
    )
  }

  /** Why the metric has no value in any group. */
  whyNot(metric: Metric): string | null {
    if (this.images.members.length === 0) return 'No image has a prediction and passes the filter.'
    const { snapshot } = this.question
    return snapshot.once(`why not ${metric} ${this.images.key}`, () => whyNotMeasurable(this.images.outcomes, metric))
  }

  /** Why a group has no value. */
  whyNotIn(group: number, metric: Metric): string {
    const lacks = this.groups[group]!.positives === 0 ? 'positive' : 'negative'
    return this.whyNot(metric) ?? `There is no ${lacks} case, so ${METRICS[metric].words} is undefined.`
  }

  /** Each group's value, or NaN. */
  values(metric: Metric): Promise<Float64Array> {
    const { snapshot, workload } = this.question
    const steps = this.images.members.length * (metric === 'AUC' ? STEPS_TO_SORT_UNIT : STEPS_TO_COUNT_UNIT)
    return snapshot.cached(`${this.key} ${metric}`, () =>
      workload.run({ name: 'groupValues', args: [this.sample, metric] }, steps),
    )
  }

  intervals(metric: Metric): Promise<MetricIntervals> {
    const { snapshot, workload, resampling } = this.question
    return resampleTogether(snapshot, `${this.key} ${JSON.stringify(resampling)}`, metric, (metrics) =>
      workload.run(
        { name: 'auditIntervals', args: [this.sample, metrics, resampling] },
        intervalSteps(this.sample, metrics.length, resampling),
      ),
    )
  }

  async estimate(group: number, metric: Metric): Promise<LazyEstimate> {
    this.question.workload.chargeListing(STEPS_TO_LIST_ITEM)
    const value = (await this.values(metric))[group]!
    if (Number.isNaN(value)) return lacking(this.whyNotIn(group, metric))
    return lazyEstimate(value, async () => (await this.intervals(metric)).groups[group])
  }

  /** Each group's reliability diagram, or null where the scores are not probabilities. */
  calibration(): CalibrationBin[][] | null {
    if (this.whyNot('ECE')) return null
    const { outcomes, groupOf } = this.sample
    return this.question.snapshot.once(`bins ${this.key}`, () => calibrationBins(outcomes, groupOf, this.groups.length))
  }
}
