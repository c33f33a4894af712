import { type Alignment, alignScales, DEFAULT_MARGIN, InputError, type Relabelling } from '@tonemark/core'
import { ArgsType, Field, Float, InputType } from 'type-graphql'
import { z } from 'zod'
import type { GroupBy } from '../../analysis/filter.types.ts'
import { groupUnits } from '../../analysis/group-by.ts'
import { marksOf } from '../../analysis/members.ts'
import { digest } from '../../analysis/result-cache.ts'
import type { Source } from '../../analysis/snapshot.ts'
import { ratingsVersion } from '../../panels/panel-ratings.ts'
import { openPanel, type Panel, panelsOf } from '../../panels/panels.ts'
import { Refusal } from '../../platform/errors.ts'
import { validate } from '../../platform/validate.ts'
import type { GroupedScale } from '../../scales/scales.ts'
import { type AuditedImages, auditedImages } from '../audited-images.ts'
import { Disparity } from '../disparity.ts'
import { GroupedAudit } from '../grouped-audit.ts'
import { Metric } from '../metric.ts'
import { nextTurn } from '../turns.ts'

const MAX_SOURCES = 10
const MAX_PANELS = 5

@ArgsType()
@InputType('LabelSensitivityInput', { description: 'The arguments of `Audit.labelSensitivity`.' })
export class SensitivityArgs {
  @Field(() => Metric, { description: 'The metric whose gap is examined.' })
  metric!: Metric

  @Field(() => [String], { nullable: true, description: `Up to ${MAX_SOURCES} other label sources to try.` })
  sources?: string[] | null

  @Field(() => [String], {
    nullable: true,
    description: `Up to ${MAX_PANELS} panels whose ratings to use. By default, the one that the audit's source came from.`,
  })
  panels?: string[] | null

  @Field(() => Float, {
    nullable: true,
    defaultValue: DEFAULT_MARGIN,
    description: 'The verdict is NO_GAP_FOUND only if a gap larger than this is ruled out.',
  })
  margin?: number | null
}

const argsRule = z.object({
  sources: z.array(z.string()).max(MAX_SOURCES, `must name at most ${MAX_SOURCES}`).nullish(),
  panels: z.array(z.string()).max(MAX_PANELS, `must name at most ${MAX_PANELS}`).nullish(),
  margin: z.number().gt(0, 'must be above 0').max(1, 'must be at most 1').nullish(),
})

/** One gap of an audit, with the labellings by which it is to be judged. */
export class LabelStudy {
  private readonly memo = new Map<string, unknown>()
  /** How the audit's own source folds into buckets. */
  readonly alignment: Alignment

  private constructor(
    /** The audit's own, so that the study quotes the same intervals. */
    readonly disparity: Disparity,
    /** The same groups, without the images that have none. */
    readonly audit: GroupedAudit,
    /** The entry of the audit's `by` that names the source. */
    private readonly entry: GroupBy,
    readonly source: Source,
    readonly others: Source[],
    readonly panels: Panel[],
    readonly margin: number,
  ) {
    this.alignment = alignScales(source.scale, source.scale, entry.grouping)
  }

  static async open(whole: GroupedAudit, args: SensitivityArgs): Promise<LabelStudy> {
    const { question, images, groups, sample } = whole
    const { snapshot, by } = question
    const { sources, panels, margin } = validate(argsRule, { ...args })
    const entry = by.find(({ source }) => source != null)
    if (!entry) {
      const message = 'Label sensitivity needs an audit by a label source. An attribute is taken as exact.'
      throw new Refusal('BAD_INPUT', message, { field: 'by' })
    }
    const source = await snapshot.source(entry.source!, 'by')
    // A source that is crossed with it is taken as exact, and cannot also be a witness against it.
    const otherNames = [...new Set(sources)].filter((name) => !by.some((one) => one.source === name))
    const parents = (await panelsOf(snapshot))
      .map(({ name }) => name)
      .filter((name) => source.derivedFrom.includes(name))
    const others = await Promise.all(otherNames.map((name) => snapshot.source(name, 'sources')))
    const opened = await Promise.all([...new Set(panels ?? parents)].map((name) => openPanel(snapshot, name, 'panels')))

    GroupedAudit.charge(question)
    await nextTurn()
    const grouped = images.members.filter((_, at) => !groups[sample.groupOf[at]!]!.ungrouped)
    const audit = groups.at(-1)?.ungrouped
      ? await GroupedAudit.of(question, await auditedImages(question, grouped))
      : whole
    const disparity = await Disparity.of(whole, args.metric)
    const study = new LabelStudy(disparity, audit, entry, source, others, opened, margin ?? DEFAULT_MARGIN)
    const foreign = opened.find(({ scale }) => !study.bucketsOn(scale))
    if (!foreign) return study
    const message = `The panel "${foreign.name}" is on ${foreign.scale.name}, which has no grouping into ${study.alignment.buckets.join(', ')}.`
    throw new Refusal('BAD_INPUT', message, { field: 'panels' })
  }

  /** Makes a part of the study once, however many fields use it. */
  once<T>(part: string, make: () => T): T {
    if (!this.memo.has(part)) this.memo.set(part, make())
    return this.memo.get(part) as T
  }

  /** The same across requests, for plain data that follows from the study's inputs and `part`. */
  async cached<T extends object>(part: string, load: () => Promise<T>): Promise<T> {
    const { snapshot, by } = this.audit.question
    const versions = await Promise.all(this.panels.map((panel) => ratingsVersion(snapshot, panel)))
    const scales = [this.source, ...this.others, ...this.panels].map(({ scale }) => this.bucketsOn(scale))
    const sources = [this.source, ...this.others].map(({ cacheKey }) => cacheKey)
    const inputs = JSON.stringify([this.audit.key, by, sources, versions, scales])
    return snapshot.cached(`study ${digest(inputs)} ${part}`, load)
  }

  /** The audit's bucket for each category of a scale, or null if the scale cannot be folded into them. */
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

  /**
   * The audit with another source in place of its own: in these buckets or, without them, in its default grouping.
   * The caller charges it.
   */
  async under(source: Source, images: AuditedImages, buckets?: Pick<Alignment, 'buckets' | 'a'>): Promise<Disparity> {
    const { question } = this.audit
    const entry = { source: source.name }
    const by = question.by.map((one) => (one === this.entry ? entry : one))
    const labels = await question.snapshot.imageLabels(source)
    const groups = buckets && {
      names: buckets.buckets,
      groupOf: new Int32Array(labels.length).map((_, image) => buckets.a[labels[image]!] ?? -1),
    }
    const audit = await GroupedAudit.of({ ...question, by }, images, groups && new Map([[entry, groups]]))
    return Disparity.of(audit, this.disparity.metric)
  }

  /** What another label would do to each image's group. */
  relabelling(): Promise<Relabelling> {
    return this.once('relabelling', async () => {
      const { sample, images, question } = this.audit
      const { snapshot } = question
      const { members } = images
      const rest = question.by.filter((one) => one !== this.entry)
      const strata =
        rest.length > 0 && (await groupUnits(snapshot, 'IMAGE', rest, marksOf(members, snapshot.count('IMAGE'))))
      const stratum = members.map((image) => (strata ? strata.groupOf[image]! : 0))
      const labels = await snapshot.imageLabels(this.source)
      const label = new Int16Array(members.length).map((_, at) => labels[members[at]!]!)

      const { a: bucketOf, buckets, ordered } = this.alignment
      const categories = bucketOf.length
      const count = strata ? strata.names.length : 1
      const groupOfBucket = new Int32Array(count * buckets.length).fill(-1)
      label.forEach((own, at) => (groupOfBucket[stratum[at]! * buckets.length + bucketOf[own]!] = sample.groupOf[at]!))
      const groupAt = new Int32Array(count * categories).map(
        (_, at) => groupOfBucket[Math.floor(at / categories) * buckets.length + bucketOf[at % categories]!]!,
      )
      return { sample, label, categories, ordered, stratum, groupAt, bySubject: this.source.unit === 'SUBJECT' }
    })
  }
}
