import { identityGrouping } from './grouping.ts'
import { rangeGrouping } from './ranges.ts'
import type { Category, Grouping, Scale } from './scale.ts'

type Row = [value: string, label: string, description: string | null, swatch: string]

const categories = (rows: Row[]): Category[] =>
  rows.map(([value, label, description, swatch]) => ({ value, label, description, swatch }))

const fitzpatrick: Scale = {
  name: 'fitzpatrick',
  title: 'Fitzpatrick type',
  description:
    'Six types, by how skin responds to the sun. The instrument is a questionnaire and has no official colours: the swatches only illustrate.',
  ordered: true,
  categories: categories([
    ['1', 'I', 'Burns every time and does not tan.', '#f6e0d0'],
    ['2', 'II', 'Burns readily and tans only a little.', '#ebc8a8'],
    ['3', 'III', 'Burns now and then, and tans slowly.', '#d4a47c'],
    ['4', 'IV', 'Seldom burns and tans readily.', '#b07c52'],
    ['5', 'V', 'Hardly ever burns and tans deeply.', '#7d5134'],
    ['6', 'VI', 'Almost never burns; deeply pigmented.', '#442c20'],
  ]),
}

const fitzpatrickPairs: Scale = {
  name: 'fitzpatrick-pairs',
  title: 'Fitzpatrick type, in pairs',
  description: 'For data that records only I-II, III-IV or V-VI. The swatches only illustrate.',
  ordered: true,
  categories: categories([
    ['12', 'I-II', 'Burns readily; tans little or not at all.', '#f1d4bc'],
    ['34', 'III-IV', 'Burns at times; tans.', '#c29067'],
    ['56', 'V-VI', 'Hardly ever burns; tans deeply.', '#603e2a'],
  ]),
}

// The swatches are those of the Monk Skin Tone Scale, by Ellis Monk.
export const MONK_SWATCHES = '#f6ede4 #f3e7db #f7ead0 #eadaba #d7bd96 #a07e56 #825c43 #604134 #3a312a #292420'.split(
  ' ',
)

const monk: Scale = {
  name: 'monk',
  title: 'Monk skin tone',
  description: 'The Monk Skin Tone Scale: ten tones from light to dark, each defined by its swatch.',
  ordered: true,
  categories: categories(MONK_SWATCHES.map((swatch, index) => [`${index + 1}`, `${index + 1}`, null, swatch])),
}

const ita: Scale = {
  name: 'ita',
  title: 'ITA class',
  description:
    "Del Bino's classes of the individual typology angle, from light to dark. A boundary value goes to the darker class. The swatches only illustrate.",
  ordered: true,
  categories: categories([
    ['very-light', 'Very light', 'Above 55°.', '#e9cdbb'],
    ['light', 'Light', 'Above 41°, up to 55°.', '#d3ad95'],
    ['intermediate', 'Intermediate', 'Above 28°, up to 41°.', '#bd9478'],
    ['tan', 'Tan', 'Above 10°, up to 28°.', '#a97e62'],
    ['brown', 'Brown', 'Above -30°, up to 10°.', '#8b6249'],
    ['dark', 'Dark', '-30° or below.', '#583e30'],
  ]),
}

const iris: Scale = {
  name: 'iris',
  title: 'Iris colour',
  description: 'Four colours of the iris, in no order. The swatches only illustrate.',
  ordered: false,
  categories: categories([
    ['black', 'Black', null, '#1f1a17'],
    ['brown', 'Brown', null, '#6b4226'],
    ['green', 'Green', null, '#667c4f'],
    ['blue', 'Blue', null, '#5f87a8'],
  ]),
}

/** Each grouping is given by the position, counted from 1, at which each of its buckets ends. */
function withGroupings(scale: Scale, ...groupings: number[][]): Scale & { groupings: Grouping[] } {
  const grouping = (ends: number[]): Grouping =>
    rangeGrouping(
      scale,
      ends.map((end, index) => [ends[index - 1] ?? 0, end - 1]),
    )
  return { ...scale, groupings: groupings.map(grouping) }
}

/** The first grouping of each is its default. */
export const BUILT_IN_SCALES: (Scale & { groupings: Grouping[] })[] = [
  withGroupings(fitzpatrick, [2, 4, 6], [3, 6], [4, 6]),
  withGroupings(fitzpatrickPairs, [1, 2, 3], [2, 3]),
  withGroupings(monk, [3, 7, 10], [3, 6, 10], [5, 10]),
  withGroupings(ita, [2, 4, 6]),
  { ...iris, groupings: [identityGrouping(iris)] },
]
