import type { Lab } from '@tonemark/core'
import { Arg, Args, Field, Int, ObjectType } from 'type-graphql'
import { Caution } from '../analysis/caution.ts'
import { Exclusion } from '../analysis/coverage.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Unit } from '../analysis/unit.ts'
import { type Connection, connectionOf, numericCursor, PageArgs, pageOf } from '../platform/graphql/connection.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { SkinColour } from '../readings/colour.types.ts'
import type { Colours } from './colours.ts'
import { Control } from './control.ts'
import { meanColours } from './means.ts'

@ObjectType({ description: "The mean of an image's or a subject's readings, after the correction." })
class MeanColour extends SkinColour {
  constructor(
    lab: Lab,
    readonly position: number,
    key: string,
    readingCount: number,
  ) {
    super(lab)
    Object.assign(this, { key, readingCount })
  }

  @Field(() => String, { description: "The image's or the subject's." })
  key!: string

  @Field(() => Int, { description: 'The readings that it is the mean of.' })
  readingCount!: number
}

const MeanColourConnection = connectionOf(MeanColour, 'MeanColour')

@ObjectType({ description: 'The readings of a ColourChoice.' })
export class ChosenColours {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly colours: Colours,
  ) {
    const { name, control, cautions, exclusions, reading } = colours
    Object.assign(this, { name, control, cautions, exclusions, n: reading.length })
  }

  @Field(() => String, { description: 'The set, its sites and its correction, in words.' })
  name!: string

  @Field(() => Int, { description: 'The readings that are used.' })
  n!: number

  @Field(() => [Exclusion], { description: 'Those that lack what the correction needs.' })
  exclusions!: Exclusion[]

  @Field(() => Control, { description: 'How far their capture was controlled.' })
  control!: Control

  @Field(() => [Caution], { description: 'Reasons to read any result from them with care.' })
  cautions!: Caution[]

  @Field(() => MeanColourConnection, {
    description: 'Of each image or subject that has a reading, in the order of their keys.',
    complexity: SCAN_COST,
  })
  async means(
    @Arg('per', () => Unit) unit: Unit,
    @Args(() => PageArgs) page: PageArgs,
  ): Promise<Connection<MeanColour>> {
    const { snapshot, colours } = this
    const { keys } = await snapshot.units(unit)
    const { l, a, b, readings } = meanColours(colours, colours[unit === 'IMAGE' ? 'image' : 'subject'], keys.length)
    const positions = readings.map((_, at) => at).filter((at) => readings[at]! > 0)
    return pageOf(page, {
      count: () => positions.length,
      cursorOf: ({ position }) => String(position),
      async fetch(take, after) {
        const last = numericCursor(after) ?? -1
        return Array.from(
          positions.filter((at) => at > last).subarray(0, take),
          (at) => new MeanColour({ l: l[at]!, a: a[at]!, b: b[at]! }, at, keys[at]!, readings[at]!),
        )
      },
    })
  }
}
