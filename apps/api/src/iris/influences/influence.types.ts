import { distanceBetween, labToHex, srgbToLab } from '@tonemark/core'
import type { EyeSide } from '@tonemark/vision'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { Exclusion } from '../../analysis/coverage.ts'
import { smallGroups } from '../../analysis/small-groups.ts'
import { ChromaticityType, EyeSideEnum } from '../extraction/eye.types.ts'
import type { EyeStudy } from './eye-study.ts'
import { EyeGroup, IrisFactor, type ShiftSetting } from './factor.types.ts'
import { FACTORS } from './factors.ts'

const MAX_POINTS = 2000

@ObjectType({ description: 'One eye, for a plot.' })
class EyePoint extends ChromaticityType {
  @Field(() => String, { description: "Its image's key." })
  image!: string

  @Field(() => EyeSideEnum, { description: 'Which eye of the photo.' })
  side!: EyeSide

  @Field(() => String, { description: "The iris's colour in sRGB." })
  hex!: string

  @Field(() => String, { nullable: true, description: 'The label of its colour in the source.' })
  colour!: string | null

  @Field(() => [String], { nullable: 'items', description: 'Its level of each of `factors`.' })
  levels!: (string | null)[]
}

@ObjectType({ description: 'How far apart the centres of two eye colours lie in chromaticity.' })
class ColourDistance {
  @Field(() => String, { description: 'One colour.' })
  from!: string

  @Field(() => String, { description: 'The other.' })
  to!: string

  @Field(() => Float, { description: 'Euclidean, in r and g.' })
  distance!: number
}

@ObjectType({
  description: 'How far the conditions of a photo move the colour of an iris, against how far colours differ.',
})
export class IrisInfluences {
  constructor(
    private readonly study: EyeStudy,
    setting: Omit<ShiftSetting, 'nearest'>,
  ) {
    const { eyes, source } = study
    this.eyes = eyes.length
    this.exclusions = study.exclusions
    this.colours = (source?.scale.categories ?? []).flatMap(({ label }, at) => {
      const own = eyes.filter(({ category }) => category === at)
      return own.length > 0 ? new EyeGroup(label, own) : []
    })
    this.colourDistances = this.colours
      .flatMap((from, at) =>
        this.colours
          .slice(at + 1)
          .map((to) => ({ from: from.name, to: to.name, distance: distanceBetween(from.centre, to.centre) })),
      )
      .sort((a, b) => a.distance - b.distance)
    const nearest = this.colourDistances[0]?.distance ?? null
    this.factors = FACTORS.map((factor) => new IrisFactor(study, factor, { ...setting, nearest }))
  }

  @Field(() => Int, { description: 'How many eyes were used.' })
  eyes: number

  @Field(() => [Exclusion], { description: 'Images with photos that pass the filter, but were left out.' })
  exclusions: Exclusion[]

  @Field(() => [Caution], { description: 'What the figures should be read with.' })
  cautions(): Caution[] {
    const shifts = this.factors.map((factor) => ({
      name: `a shift by ${factor.name.toLowerCase()}`,
      subjects: factor.fewestSubjects(),
    }))
    return [...this.study.cautions, ...smallGroups(shifts, {})]
  }

  @Field(() => [EyeGroup], { description: 'The eyes of each colour in the source. Empty without one.' })
  colours: EyeGroup[]

  @Field(() => [ColourDistance], { description: 'For each pair of colours, the nearest first.' })
  colourDistances: ColourDistance[]

  @Field(() => [IrisFactor], { description: 'Illumination, glasses, camera and side.' })
  factors: IrisFactor[]

  @Field(() => [EyePoint], {
    description: `Each eye or, of more than ${MAX_POINTS.toLocaleString('en')}, an even sample.`,
  })
  points(): EyePoint[] {
    const { eyes, source } = this.study
    const length = Math.min(eyes.length, MAX_POINTS)
    return Array.from({ length }, (_, at) => {
      const { category, colour, ...eye } = eyes[Math.floor((at * eyes.length) / length)]!
      return { ...eye, hex: labToHex(srgbToLab(colour)), colour: source?.scale.categories[category]?.label ?? null }
    })
  }
}
