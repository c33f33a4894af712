import {
  type Alignment,
  alignScales,
  type AnyRelabelling,
  type DrawnGaps,
  type GapFinding,
  InputError,
  type NoisyAudit,
  type TippingPoint,
} from '@tonemark/core'
import { z } from 'zod'
import type { GroupBy } from '../../analysis/filter.types.ts'
import type { GroupGaps } from '../../analysis/group-gaps.ts'
import { digest } from '../../analysis/result-cache.ts'
import type { Source } from '../../analysis/snapshot.ts'
import { ratingsVersion } from '../../panels/panel-ratings.ts'
import { openPanel, type Panel, panelsOf } from '../../panels/panels.ts'
import { Refusal } from '../../platform/errors.ts'
import { validate } from '../../platform/validate.ts'
import type { GroupedScale } from '../../scales/scales.ts'
import type { AuditQuestion } from '../question.ts'

export const MAX_SOURCES = 10
export const MAX_PANELS = 5

export type GapQuestion = Pick<AuditQuestion, 'snapshot' | 'workload' | 'by' | 'resampling' | 'minGroupSize'>

export interface Gap extends GroupGaps {
  finding(): Promise<GapFinding | null>
}

export type Buckets = Pick<Alignment, 'buckets' | 'a'>

export interface OtherLabels {
  sources?: string[] | null
  panels?: string[] | null
  margin?: number | null
}

/** The source whose labels are in doubt, and those that it is tried against. */
export interface Labellings {
  /** The entry of `by` that names the source. */
  entry: GroupBy
  source: Source
  others: Source[]
  panels: Panel[]
}

/** What a study's messages call things. */
export interface StudyWords {
  /** The figure whose gap it is. */
  figure: string
  higherIsWorse: boolean
  /** What is put into groups. */
  member: string
  /** What the correction rests on. */
  assumption: string
  number(value: number): string
  /** Follows a difference, with its own space. */
  unit: string
}

const argsRule = z.object({
  sources: z.array(z.string()).max(MAX_SOURCES, `must name at most ${MAX_SOURCES}`).nullish(),
  panels: z.array(z.string()).max(MAX_PANELS, `must name at most ${MAX_PANELS}`).nullish(),
  margin: z.number().gt(0, 'must be above 0').max(1, 'must be at most 1').nullish(),
})

/** Checks the arguments. `what` is grouped by the question, as in "an audit". */
export async function openLabellings(
  { snapshot, by }: GapQuestion,
  args: OtherLabels,
  what: string,
): Promise<Labellings> {
  const { sources, panels } = validate(argsRule, { ...args })
  const entry = by.find(({ source }) => source != null)
  if (!entry) {
    const message = `Label sensitivity needs ${what} by a label source. An attribute is taken as exact.`
    throw new Refusal('BAD_INPUT', message, { field: 'by' })
  }
  const source = await snapshot.source(entry.source!, 'by')
  // A source that is crossed with it is taken as exact, and cannot also be a witness against it.
  const otherNames = [...new Set(sources)].filter((name) => !by.some((one) => one.source === name))
  const parents = (await panelsOf(snapshot)).map(({ name }) => name).filter((name) => source.derivedFrom.includes(name))
  return {
    ...{ entry, source },
    others: await Promise.all(otherNames.map((name) => snapshot.source(name, 'sources'))),
    panels: await Promise.all([...new Set(panels ?? parents)].map((name) => openPanel(snapshot, name, 'panels'))),
  }
}

/**
 * One gap, with the labellings by which it is to be judged. A subclass knows how the gap is measured. Its rows are what
 * has a group under the source's own labels: images, or the samples of a score set that share their labels.
 */
export abstract class GapStudy<Measured extends Gap = Gap> {
  private readonly memo = new Map<string, unknown>()
  protected readonly entry: GroupBy
  readonly source: Source
  readonly others: Source[]
  readonly panels: Panel[]
  /** How the study's own source folds into buckets. */
  readonly alignment: Alignment

  protected constructor(
    readonly question: GapQuestion,
    readonly disparity: Measured,
    { entry, source, others, panels }: Labellings,
    readonly margin: number,
  ) {
    this.entry = entry
    this.source = source
    this.others = others
    this.panels = panels
    this.alignment = alignScales(source.scale, source.scale, entry.grouping)
    const foreign = panels.find(({ scale }) => !this.bucketsOn(scale))
    if (!foreign) return
    const message = `The panel "${foreign.name}" is on ${foreign.scale.name}, which has no grouping into ${this.alignment.buckets.join(', ')}.`
    throw new Refusal('BAD_INPUT', message, { field: 'panels' })
  }

  abstract readonly words: StudyWords
  /** Names the rows, their groups and their outcomes within a revision. */
  protected abstract readonly key: string
  /** Each row's image, as a position in the dataset, or -1. */
  abstract readonly images: Int32Array

  /** A category index for each row, or a negative number. */
  abstract labelsOf(source: Source): Promise<Int16Array>

  /** Counts the work of repeating the analysis so many times against the request. */
  abstract charge(repeats: number): void

  /** Repeats it on what all the sources label: in these buckets or, without them, in the source's default grouping. */
  abstract onShared(): Promise<(source: Source, buckets?: Buckets) => Promise<Measured>>

  /** The same under the study's own source, on all that it labels. */
  abstract regrouped(buckets: Buckets): Promise<Measured>

  /** Each member's group. The study's own gap and the regrouped ones have the same members. */
  abstract groupsIn(gap: Measured): Int32Array

  /** How many members a gap rests on. */
  abstract sizeOf(gap: Measured): number

  /** What another label would do to each row's group. */
  abstract relabelling(): Promise<AnyRelabelling>

  /** `compared` marks the groups whose gap it is. */
  abstract drawn(probabilities: Float32Array, compared: Uint8Array): Promise<DrawnGaps | null>

  abstract tipped(given: Uint8Array): Promise<TippingPoint | null>

  /** Why the figure cannot be corrected for label noise, whatever the labels. */
  abstract whyNotCorrectable(): string | null

  /** `said` is what the witnesses said of the rows. The result has a group for each of `groups`. */
  abstract noisy(said: Pick<NoisyAudit, 'ratings' | 'pool'>, groups: number[]): Promise<NoisyAudit>

  /** How many labels the rows rest on. */
  async labelCount(): Promise<number> {
    if (this.source.unit === 'IMAGE') return this.images.length
    return (await this.relabelling()).sample.subjects.starts.length - 1
  }

  /** Makes a part of the study once, however many fields use it. */
  once<T>(part: string, make: () => T): T {
    if (!this.memo.has(part)) this.memo.set(part, make())
    return this.memo.get(part) as T
  }

  /** The same across requests, for plain data that follows from the study's inputs and `part`. */
  async cached<T extends object>(part: string, load: () => Promise<T>): Promise<T> {
    const { snapshot, by } = this.question
    const versions = await Promise.all(this.panels.map((panel) => ratingsVersion(snapshot, panel)))
    const scales = [this.source, ...this.others, ...this.panels].map(({ scale }) => this.bucketsOn(scale))
    const sources = [this.source, ...this.others].map(({ cacheKey }) => cacheKey)
    const inputs = JSON.stringify([this.key, by, sources, versions, scales])
    return snapshot.cached(`study ${digest(inputs)} ${part}`, load)
  }

  /** The study's bucket for each category of a scale, or null if the scale cannot be folded into them. */
  bucketsOn(scale: GroupedScale): number[] | null {
    if (scale.name === this.source.scale.name) return this.alignment.a
    try {
      const own = this.entry.grouping?.trim() || this.alignment.grouping
      return alignScales(this.source.scale, scale, own).b
    } catch (error) {
      if (error instanceof InputError) return null
      throw error
    }
  }

  /** `stratum` has each row's combination of whatever else the groups are crossed by, below `strata`. */
  protected async labelledRows(
    groupOf: Int32Array,
    stratum: Int32Array,
    strata: number,
  ): Promise<Omit<AnyRelabelling, 'sample'>> {
    const label = await this.labelsOf(this.source)
    const { a: bucketOf, buckets, ordered } = this.alignment
    const categories = bucketOf.length
    const groupOfBucket = new Int32Array(strata * buckets.length).fill(-1)
    label.forEach((own, at) => (groupOfBucket[stratum[at]! * buckets.length + bucketOf[own]!] = groupOf[at]!))
    const groupAt = new Int32Array(strata * categories).map(
      (_, at) => groupOfBucket[Math.floor(at / categories) * buckets.length + bucketOf[at % categories]!]!,
    )
    return { label, categories, ordered, stratum, groupAt, bySubject: this.source.unit === 'SUBJECT' }
  }

  /** Where a group lies in a relabelling. */
  protected placeOf({ groupAt, categories }: AnyRelabelling, group: number): { stratum: number; bucket: number } {
    const at = groupAt.indexOf(group)
    return { stratum: Math.floor(at / categories), bucket: this.alignment.a[at % categories]! }
  }
}
