import { hueOf, itaOf, type Lab, labToHex, nearestMonk, NO_ITA } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'

@ObjectType('Lab', { description: 'A colour in CIELAB, under D65.' })
export class LabType implements Lab {
  @Field(() => Float, { description: 'Lightness, from 0 to 100.' })
  l!: number

  @Field(() => Float, { description: 'From green, below 0, to red.' })
  a!: number

  @Field(() => Float, { description: 'From blue, below 0, to yellow.' })
  b!: number
}

/** The fields of any type that is a colour of skin. */
@ObjectType()
export abstract class SkinColour {
  constructor(lab: Lab) {
    this.lab = lab
  }

  @Field(() => LabType, { description: 'The colour.' })
  lab: Lab

  @Field(() => String, { description: 'The nearest colour that sRGB has, such as `#a07e56`.' })
  hex(): string {
    return labToHex(this.lab)
  }

  @Field(() => Float, { nullable: true, description: 'The individual typology angle, in degrees.' })
  ita(): number | null {
    return itaOf(this.lab)
  }

  @Field(() => String, { nullable: true, description: 'Why `ita` is null.' })
  itaReason(): string | null {
    return this.ita() === null ? NO_ITA : null
  }

  @Field(() => Float, {
    description: 'The hue angle, from 0 to 360 degrees. Skin is redder below, and yellower above.',
  })
  hue(): number {
    return hueOf(this.lab)
  }

  @Field(() => Int, { description: 'The Monk swatch that is nearest by CIEDE2000, from 1 to 10.' })
  nearestMonk(): number {
    return nearestMonk(this.lab) + 1
  }
}
