import { type ChangeIntervals, intervalSteps } from '@tonemark/core'
import { lacking, type LazyEstimate, lazyEstimate } from '../analysis/estimate.ts'
import { Refusal } from '../platform/errors.ts'
import { openPredictionSet, predictionsOf } from '../predictions/prediction-sets.ts'
import { auditedImages, excluding } from './audited-images.ts'
import { Disparity } from './disparity.ts'
import { GroupedAudit } from './grouped-audit.ts'
import type { Metric } from './metric.ts'
import { nextTurn } from './turns.ts'

/** Two models on the images that both predict, with the same truth. Every difference is the first minus the second. */
export class TwoModels {
  private constructor(
    readonly first: GroupedAudit,
    readonly second: GroupedAudit,
  ) {}

  static async of({ question, images }: GroupedAudit, name: string, threshold?: number | null): Promise<TwoModels> {
    const { snapshot } = question
    const set = await openPredictionSet(snapshot, name, 'predictions')
    if (set.kind !== question.set.kind) {
      const message = `"${question.set.name}" and "${name}" cannot be compared: one holds scores, and the other classes.`
      throw new Refusal('BAD_INPUT', message, { field: 'predictions' })
    }
    GroupedAudit.charge(question, 2)
    const [truthA, truthB] = await Promise.all(
      [question.set, set].map(async (one) => {
        const { truth, classes } = await predictionsOf(snapshot, one)
        return (image: number): string | number => classes[truth[image]!] ?? truth[image]!
      }),
    )
    await nextTurn()
    const predicted = images.members.filter((image) => truthB!(image) !== -1)
    const shared = predicted.filter((image) => truthA!(image) === truthB!(image))
    const exclusions = [
      ...images.exclusions,
      ...excluding(images.members.length - predicted.length, `No prediction in "${name}".`),
      ...excluding(predicted.length - shared.length, 'The two prediction sets give different truths.'),
    ]
    const [first, second] = await Promise.all(
      [question, { ...question, set, threshold: threshold ?? question.threshold }].map(async (one) =>
        GroupedAudit.of(one, await auditedImages(one, shared, exclusions)),
      ),
    )
    return new TwoModels(first!, second!)
  }

  whole(): TwoModels {
    return new TwoModels(this.first.whole(), this.second.whole())
  }

  async difference(group: number, metric: Metric): Promise<LazyEstimate> {
    const [a, b] = await Promise.all([this.first.estimate(group, metric), this.second.estimate(group, metric)])
    return this.between(a, b, metric, ({ groups }) => groups[group]!)
  }

  async gapDifference(metric: Metric): Promise<LazyEstimate> {
    const [a, b] = await Promise.all([Disparity.of(this.first, metric), Disparity.of(this.second, metric)])
    return this.between(a.gap(), b.gap(), metric, ({ gap }) => gap)
  }

  private async between(
    a: LazyEstimate,
    b: LazyEstimate,
    metric: Metric,
    pick: (intervals: ChangeIntervals) => ChangeIntervals['gap'],
  ): Promise<LazyEstimate> {
    if (a.value === null || b.value === null) return lacking((await (a.value === null ? a : b).reason())!)
    return lazyEstimate(a.value - b.value, async () => pick(await this.intervals(metric)))
  }

  private intervals(metric: Metric): Promise<ChangeIntervals> {
    const { sample, key, question } = this.first
    const { snapshot, workload, resampling } = question
    return snapshot.cached(`${key} minus ${this.second.key} ${metric} ${JSON.stringify(resampling)}`, () =>
      workload.run(
        { name: 'changeIntervals', args: [sample, this.second.images.outcomes, metric, resampling] },
        intervalSteps(sample, 2, resampling),
      ),
    )
  }
}
