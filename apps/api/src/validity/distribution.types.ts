import { LIGHTNESS_BIN_WIDTH, MAX_SWATCHES, type Part, summariseLightness } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../analysis/estimate.ts'
import { NamedGroup } from '../analysis/group.types.ts'
import { UNGROUPED } from '../analysis/members.ts'
import { STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT } from '../analysis/workload.ts'
import { SkinColour } from '../readings/colour.types.ts'
import type { Study } from './study.ts'

@ObjectType({ description: 'One colour in a validity study, or the mean of several.' })
export class StudiedColour extends SkinColour {}

@ObjectType({ description: `The values of L* in a span of ${LIGHTNESS_BIN_WIDTH}.` })
export class LightnessBin {
  @Field(() => Float, { description: 'The lower edge, which the bin holds.' })
  from!: number

  @Field(() => Float, { description: 'The upper edge.' })
  to!: number

  @Field(() => Int, { description: 'How many.' })
  count!: number
}

@ObjectType({ description: 'How L* is spread among one or more colours. Quartiles are interpolated linearly.' })
export class LightnessDistribution {
  private constructor(
    private readonly study: Study,
    private readonly part: Part,
  ) {}

  static of(study: Study, part: Part = {}): LightnessDistribution | null {
    const rows = study.rowsOf(part)
    if (rows.length === 0) return null
    study.question.workload.chargeListing(rows.length * STEPS_TO_SORT_UNIT + STEPS_TO_LIST_ITEM)
    const counts = { n: rows.length, subjects: study.subjectCount(rows) }
    const { colour, swatches, ...spread } = summariseLightness(study.rows, rows)
    const colours = { colour: new StudiedColour(colour), swatches: swatches.map((lab) => new StudiedColour(lab)) }
    return Object.assign(new LightnessDistribution(study, part), counts, spread, colours)
  }

  @Field(() => Int, { description: 'How many colours.' })
  n!: number

  @Field(() => Int, { description: 'Of how many subjects. An image without a subject counts as one.' })
  subjects!: number

  @Field(() => LazyEstimate, { description: 'The mean L*.' })
  mean(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'mean', ...this.part })
  }

  @Field(() => LazyEstimate, { description: 'With n - 1 in the denominator.' })
  standardDeviation(): Promise<LazyEstimate> {
    return this.study.estimate({ statistic: 'standardDeviation', ...this.part })
  }

  @Field(() => Float, { description: 'The lowest L*.' })
  minimum!: number

  @Field(() => Float, { description: 'A quarter lie below it.' })
  lowerQuartile!: number

  @Field(() => Float, { description: 'Half lie below it.' })
  median!: number

  @Field(() => Float, { description: 'A quarter lie above it.' })
  upperQuartile!: number

  @Field(() => Float, { description: 'The highest L*.' })
  maximum!: number

  @Field(() => [LightnessBin], { description: 'The bins that are not empty, rising.' })
  histogram!: LightnessBin[]

  @Field(() => StudiedColour, { description: 'The mean colour.' })
  colour!: StudiedColour

  @Field(() => [StudiedColour], {
    description: `Up to ${MAX_SWATCHES} of the colours, at even steps from darkest to lightest.`,
  })
  swatches!: StudiedColour[]
}

@ObjectType({ description: "The colours of one of an attribute's groups." })
export class LightnessGroup extends NamedGroup {
  @Field(() => LightnessDistribution, { description: 'Their L*.' })
  lightness!: LightnessDistribution

  /** Those that have a colour. Without an attribute there is none. */
  static listOf(study: Study, part: Part = {}): LightnessGroup[] {
    if (!study.question.groups) return []
    return [...study.groups.keys(), -1].flatMap((group) => {
      const lightness = LightnessDistribution.of(study, { ...part, group })
      return lightness ? { name: study.groups[group]?.name ?? UNGROUPED, ungrouped: group < 0, lightness } : []
    })
  }
}
