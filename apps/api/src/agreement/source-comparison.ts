import {
  type Alignment,
  type Estimate,
  estimationSteps,
  type Figure,
  type PairTable,
  pointEstimate,
  type Resampling,
  type Statistic,
  tablePosition,
} from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import { LazyEstimate } from '../analysis/estimate.ts'
import type { GroupBy } from '../analysis/filter.types.ts'
import { splitMembers } from '../analysis/members.ts'
import { digest, resampleTogether } from '../analysis/result-cache.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT, type Workload } from '../analysis/workload.ts'
import { carriedCautions, sourceCautions } from '../sources/source-cautions.ts'
import { comparisonCautions } from './comparison-cautions.ts'
import { type Comparison, sweepAlignments } from './comparison.ts'

/** What was asked, apart from which units to count. */
export interface Question extends Omit<Comparison, 'table'> {
  snapshot: Snapshot
  workload: Workload
  a: Source
  b: Source
  unknownIsAnswer: boolean
  resampling: Resampling
  /** From the sources that chose these units. */
  carried: Caution[]
}

function labelsOf({ snapshot, unit, a, b }: Question): Promise<[Int16Array, Int16Array]> {
  const labels = (source: Source): Promise<Int16Array> =>
    unit === 'IMAGE' ? snapshot.imageLabels(source) : snapshot.labels(source)
  return Promise.all([labels(a), labels(b)])
}

async function countPairs(question: Question, members: Int32Array): Promise<PairTable> {
  const { snapshot, workload, unit, unknownIsAnswer } = question
  const [a, b] = await labelsOf(question)
  const subjectOf = unit === 'IMAGE' && snapshot.count('SUBJECT') > 0 ? await snapshot.subjectOfImage() : null
  const pairs = {
    a: new Int16Array(members.length).map((_, at) => a[members[at]!]!),
    b: new Int16Array(members.length).map((_, at) => b[members[at]!]!),
    subjects: subjectOf && members.map((image) => subjectOf[image]!),
  }
  const steps = members.length * (subjectOf ? STEPS_TO_SORT_UNIT : STEPS_TO_COUNT_UNIT)
  return workload.run({ name: 'pairTable', args: [pairs, unknownIsAnswer] }, steps)
}

/** Two of a dataset's sources, compared on some of its units. */
export class SourceComparison {
  readonly counted: Comparison

  private constructor(
    readonly question: Question,
    /** The positions of the units that pass the filter, labelled or not. */
    private readonly members: Int32Array,
    /** Names the table's inputs within a revision. */
    private readonly key: string,
    table: PairTable,
  ) {
    this.counted = { ...question, table }
  }

  static async of(question: Question, members: Int32Array): Promise<SourceComparison> {
    const { snapshot, a, b, unknownIsAnswer } = question
    // By the units rather than by the filter's text, whose groupings can be created without a new revision.
    const key = `pairs ${a.cacheKey} ${b.cacheKey} ${unknownIsAnswer} ${digest(members)}`
    const table = await snapshot.cached(key, () => countPairs(question, members))
    return new SourceComparison(question, members, key, table)
  }

  estimate(statistic: Statistic, alignment: Alignment = this.question.alignment): LazyEstimate {
    const figure = { ...statistic, alignment }
    this.chargeItems(1)
    return new LazyEstimate(pointEstimate(this.counted.table, figure), () => this.resample(figure))
  }

  /** The groupings of a sweep, which all groups of a breakdown share. */
  sweep(buckets?: number | null): Alignment[] | null {
    const { snapshot, a, b, alignment } = this.question
    // Refuses a request that is already past its limit, before any more are listed.
    this.chargeItems(1)
    const key = `sweep ${JSON.stringify([a.cacheKey, b.cacheKey, alignment, buckets])}`
    return snapshot.once(key, () => sweepAlignments(this.counted, buckets))
  }

  cautions(): Caution[] {
    const { snapshot, a, b, carried } = this.question
    return distinctCautions([...sourceCautions(snapshot, [a, b]), ...carried, ...comparisonCautions(this.counted)])
  }

  /** 1 for each image in a chosen cell or, where subjects are compared, of a subject in one. */
  async imagesIn(isChosen: (row: number, column: number) => boolean): Promise<Uint8Array> {
    const { snapshot, unit, alignment, unknownIsAnswer } = this.question
    this.chargeScan()
    const [a, b] = await labelsOf(this.question)
    const size = alignment.buckets.length + Number(unknownIsAnswer)
    const chosen = new Uint8Array(snapshot.count(unit))
    for (const member of this.members) {
      const row = tablePosition(alignment, 'a', a[member]!)
      const column = tablePosition(alignment, 'b', b[member]!)
      if (Math.min(row, column) >= 0 && Math.max(row, column) < size && isChosen(row, column)) chosen[member] = 1
    }
    return unit === 'IMAGE' ? chosen : Uint8Array.from(await snapshot.subjectOfImage(), (at) => chosen[at] ?? 0)
  }

  /** The same comparison within each group. */
  async breakdown(by: GroupBy[]): Promise<{ name: string; ungrouped: boolean; comparison: SourceComparison }[]> {
    const { snapshot, unit } = this.question
    this.chargeScan()
    const groups = await splitMembers(snapshot, unit, by, this.members)
    this.chargeItems(groups.length)
    const carried = [...this.question.carried, ...(await carriedCautions(snapshot, null, by))]
    return Promise.all(
      groups.map(async ({ members, ...group }) => ({
        ...group,
        comparison: await SourceComparison.of({ ...this.question, carried }, members),
      })),
    )
  }

  private chargeItems(count: number): void {
    this.question.workload.chargeListing(count * STEPS_TO_LIST_ITEM)
  }

  private chargeScan(): void {
    const { workload, snapshot } = this.question
    workload.chargeListing((snapshot.count('IMAGE') + snapshot.count('SUBJECT')) * STEPS_TO_SORT_UNIT)
  }

  private resample(figure: Figure): Promise<Estimate> {
    const { snapshot, workload, resampling } = this.question
    const { table } = this.counted
    return resampleTogether(snapshot, `${this.key} ${JSON.stringify(resampling)}`, figure, (figures) => {
      const args: Parameters<typeof estimationSteps> = [table, figures, resampling]
      return workload.run({ name: 'estimateFigures', args }, estimationSteps(...args))
    })
  }
}
