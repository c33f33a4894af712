// The ways in which a colour becomes a category.
import {
  classAmong,
  identityGrouping,
  ITA_SCHEMES,
  itaClass,
  itaOf,
  type ItaScheme,
  type Lab,
  labToHex,
  nearestMonk,
  type Scale,
  UNKNOWN,
} from '@tonemark/core'
import { Field, Float, InputType } from 'type-graphql'
import { Refusal } from '../platform/errors.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import { type GroupedScale, resolveScale } from '../scales/scales.ts'

const MAX_EDGES = 19

const schemeWords = (scheme: ItaScheme): string =>
  `${ITA_SCHEMES[scheme].title}, with bounds at ${ITA_SCHEMES[scheme].bounds.join('°, ')}°`

const Scheme = describedEnum<ItaScheme>('ItaScheme', 'Six classes of ITA. A value on a bound goes to the darker.', {
  DEL_BINO: `${schemeWords('DEL_BINO')}, on the scale \`ita\`.`,
  KINYANJUI: `${schemeWords('KINYANJUI')}, on the scale \`fitzpatrick\`.`,
  GROH: `${schemeWords('GROH')}, on the scale \`fitzpatrick\`.`,
})

@InputType({ description: 'How a colour becomes a category. Give exactly one field.' })
export class ColourRule {
  @Field(() => Scheme, { nullable: true, description: 'By its ITA. A colour with no ITA is unknown.' })
  itaScheme?: ItaScheme | null

  @Field(() => Boolean, { nullable: true, description: 'True for the nearest Monk swatch, by CIEDE2000.' })
  monk?: boolean | null

  @Field(() => [Float], {
    nullable: true,
    description: `Up to ${MAX_EDGES} edges of bins of L*. A value on an edge goes to the darker bin.`,
  })
  lightnessBins?: number[] | null
}

export interface Rule {
  scale: GroupedScale
  /** To follow "by". */
  words: string
  categoryOf(colour: Lab): number
}

const refuse = (message: string): Refusal => new Refusal('BAD_INPUT', message, { field: 'rule' })

/** `edges` fall, so that it runs from light to dark as the other scales do. */
function lightnessScale(edges: number[]): Scale {
  const ends = [100, ...edges, 0]
  const categories = ends.slice(1).map((low, at) => {
    const high = ends[at]!
    const label = at === 0 ? `L* above ${low}` : at === edges.length ? `L* up to ${high}` : `L* ${low} to ${high}`
    return { value: String(at + 1), label, description: null, swatch: labToHex({ l: (low + high) / 2, a: 0, b: 0 }) }
  })
  const description = 'Bins of CIELAB lightness, from light to dark. A value on an edge goes to the darker bin.'
  return {
    name: `lightness-${edges.toReversed().join('-')}`,
    title: 'Lightness',
    description,
    ordered: true,
    categories,
  }
}

function byLightness(scales: GroupedScale[], given: number[]): Rule {
  const edges = [...new Set(given)].sort((a, b) => b - a)
  if (edges.length === 0 || edges.length > MAX_EDGES || edges.some((edge) => edge <= 0 || edge >= 100)) {
    throw refuse(`\`lightnessBins\` must be 1 to ${MAX_EDGES} numbers between 0 and 100.`)
  }
  const made = lightnessScale(edges)
  const stored = scales.find(({ name }) => name === made.name)
  if (stored && stored.categories.some(({ label }, at) => label !== made.categories[at]?.label)) {
    throw refuse(`The dataset has a scale "${made.name}" with other categories than these bins.`)
  }
  return {
    scale: stored ?? { ...made, id: null, builtIn: false, groupings: [identityGrouping(made)] },
    words: `bins of L* with edges at ${edges.toReversed().join(', ')}`,
    categoryOf: ({ l }) => classAmong(l, edges),
  }
}

export function readRule(scales: GroupedScale[], { itaScheme, monk, lightnessBins }: ColourRule): Rule {
  if ([itaScheme, monk, lightnessBins].filter(Boolean).length !== 1) {
    throw refuse('Give exactly one of `itaScheme`, `monk` and `lightnessBins`.')
  }
  if (lightnessBins) return byLightness(scales, lightnessBins)
  if (!itaScheme)
    return {
      scale: resolveScale(scales, 'monk'),
      words: 'the nearest Monk swatch (CIEDE2000)',
      categoryOf: nearestMonk,
    }
  return {
    scale: resolveScale(scales, ITA_SCHEMES[itaScheme].scale),
    words: `ITA in ${schemeWords(itaScheme)}`,
    categoryOf(colour) {
      const ita = itaOf(colour)
      return ita === null ? UNKNOWN : itaClass(ita, itaScheme)
    },
  }
}
