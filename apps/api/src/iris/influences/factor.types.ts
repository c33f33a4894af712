import {
  centreBySubject,
  type Chromaticity,
  groupedBy,
  type PlacedEye,
  type Resampling,
  type Shift,
  shiftSteps,
  subjectsOfShifts,
} from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { knownEstimate, LazyEstimate } from '../../analysis/estimate.ts'
import type { Workload } from '../../analysis/workload.ts'
import { orderOf } from '../../attributes/value-order.ts'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import { ChromaticityType } from '../extraction/eye.types.ts'
import type { EyeStudy, StudiedEye } from './eye-study.ts'
import { type Factor, FACTORS } from './factors.ts'

const MAX_LEVELS = 12

const FactorEnum = describedEnum<Uppercase<Factor>>(
  'IrisFactorName',
  'What may shift the colour of an iris in a photo.',
  {
    ILLUMINATION: 'The lighting.',
    GLASSES: 'Glasses.',
    CAMERA: 'The camera.',
    SIDE: 'The left eye against the right.',
  },
)

@ObjectType({ description: 'Eyes that have a colour, or a level of a factor, in common.' })
export class EyeGroup {
  constructor(name: string, eyes: StudiedEye[]) {
    this.name = name
    this.eyes = eyes.length
    this.subjects = new Set(eyes.map(({ subject }) => subject)).size
    this.centre = centreBySubject(eyes)
  }

  @Field(() => String, { description: 'What they have in common.' })
  name: string

  @Field(() => Int, { description: 'How many.' })
  eyes: number

  @Field(() => Int, { description: 'Of how many subjects.' })
  subjects: number

  @Field(() => ChromaticityType, { description: "The mean of the subjects' means." })
  centre: Chromaticity
}

@ObjectType({
  description: "How far one subject's iris moves in chromaticity between two levels, with all else the same.",
})
class IrisShift {
  constructor(names: string[], { from, to, subjects, r, g, distance }: Shift, nearest: number | null) {
    this.from = names[from]!
    this.to = names[to]!
    this.subjects = subjects
    ;[this.r, this.g, this.distance] = [knownEstimate(r), knownEstimate(g), knownEstimate(distance)]
    this.relativeToColours = nearest && distance.value !== null ? distance.value / nearest : null
  }

  @Field(() => String, { description: 'One level.' })
  from: string

  @Field(() => String, { description: 'The other.' })
  to: string

  @Field(() => Int, { description: 'Those seen at both. Each counts once.' })
  subjects: number

  @Field(() => LazyEstimate, { description: 'The mean change in r.' })
  r: LazyEstimate

  @Field(() => LazyEstimate, { description: 'The mean change in g.' })
  g: LazyEstimate

  @Field(() => LazyEstimate, {
    description: 'The mean length of the move, which includes the noise between two photos.',
  })
  distance: LazyEstimate

  @Field(() => Float, { nullable: true, description: '`distance` over that between the two nearest colours.' })
  relativeToColours: number | null
}

export interface ShiftSetting {
  workload: Workload
  resampling: Resampling
  /** The distance between the two nearest colours. */
  nearest: number | null
}

@ObjectType({ description: 'What one factor does to the colour of an iris.' })
export class IrisFactor {
  private readonly position: number
  private readonly eyes: StudiedEye[]

  constructor(
    { eyes, bases }: EyeStudy,
    factor: Factor,
    private readonly setting: ShiftSetting,
  ) {
    this.position = FACTORS.indexOf(factor)
    this.eyes = eyes.filter(({ levels }) => levels[this.position] !== null)
    const groups = groupedBy(this.eyes, ({ levels }) => levels[this.position]!)
    const names = groups.size > MAX_LEVELS ? [] : [...groups.keys()]
    this.name = factor.toUpperCase() as Uppercase<Factor>
    this.basis = groups.size > 0 ? bases[factor] : null
    this.levels = orderOf(names).map((at) => new EyeGroup(names[at]!, groups.get(names[at]!)!))
    this.reason =
      [`Nothing records it. Import an image attribute "${factor}".`, 'It is the same for all eyes.'][groups.size] ??
      null
    if (groups.size > MAX_LEVELS)
      this.reason = `It has more than ${MAX_LEVELS} levels. Use a filter, or another attribute.`
  }

  @Field(() => FactorEnum, { description: 'Which.' })
  name: Uppercase<Factor>

  @Field(() => String, { nullable: true, description: 'Where its levels come from, in words.' })
  basis: string | null

  @Field(() => [EyeGroup], {
    description: 'The eyes at each level. Their centres also differ by who was photographed.',
  })
  levels: EyeGroup[]

  @Field(() => String, { nullable: true, description: 'Why there are no shifts.' })
  reason: string | null

  @Field(() => [IrisShift], { description: 'For each pair of levels.' })
  async shifts(): Promise<IrisShift[]> {
    if (this.reason) return []
    const { workload, resampling, nearest } = this.setting
    const names = this.levels.map(({ name }) => name)
    const placed = this.placed()
    const steps = shiftSteps(placed, names.length, resampling)
    const shifts = await workload.run({ name: 'shiftsBetween', args: [placed, names.length, resampling] }, steps)
    return shifts.map((shift) => new IrisShift(names, shift, nearest))
  }

  /** Those behind its smallest shift. Infinity if it has none. */
  fewestSubjects(): number {
    return Math.min(...(this.reason ? [] : subjectsOfShifts(this.placed())))
  }

  /** A block is a subject's eyes that agree in the other factors. */
  private placed(): PlacedEye[] {
    const names = this.levels.map(({ name }) => name)
    const blocks = groupedBy(this.eyes, ({ subject, levels }) =>
      JSON.stringify([subject, levels.toSpliced(this.position, 1)]),
    )
    return [...blocks.values()].flatMap((eyes, block) =>
      eyes.map(({ r, g, subject, levels }) => ({ r, g, subject, block, level: names.indexOf(levels[this.position]!) })),
    )
  }
}
