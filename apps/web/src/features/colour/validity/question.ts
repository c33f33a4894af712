import * as z from 'zod/mini'
import type { ColourChoice, Filter, GroupBy, ValiditySetsQuery } from '../../../generated/graphql.ts'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { conditionsOf, parseFilter } from '../../filters/filter.ts'
import { breakdownOf } from '../../results/breakdown.ts'
import { choiceShape, listIn } from '../choice-list.ts'

export type ReadingSet = NonNullable<ValiditySetsQuery['dataset']>['readingSets'][number]

/** What the URL says, with defaults filled in. */
export interface Question {
  measures: ColourChoice[]
  /** What both halves of the study are asked. */
  shared: { reference?: ColourChoice; by?: GroupBy; between?: string[]; where?: Filter }
  /** The filter in words, for downloads. */
  context: string[]
}

const MOST_BY_DEFAULT = 4

/** Each set from images as it was read and, if it has several devices, corrected by them. */
function usualMeasures(sets: ReadingSet[]): ColourChoice[] {
  return sets
    .filter(({ origin }) => origin === 'IMAGE')
    .flatMap(({ name: readings, devices }): ColourChoice[] => [
      { readings },
      ...(devices.length > 1 ? [{ readings, correction: 'DEVICE' as const }] : []),
    ])
    .slice(0, MOST_BY_DEFAULT)
}

export function readQuestion(catalogue: Catalogue, sets: ReadingSet[], url: Partial<Record<string, string>>): Question {
  const colorimeter = sets.find(({ origin }) => origin === 'COLORIMETER')
  const [reference] = url.truth ? listIn(choiceShape, url.truth) : colorimeter ? [{ readings: colorimeter.name }] : []
  const groups = breakdownOf(catalogue, url.groups, url.groupBins)
  const between = groups && url.between ? listIn(z.string(), url.between) : undefined
  const where = parseFilter(url.where)
  const conditions = conditionsOf(where).map(({ text }) => text)
  return {
    measures: url.measures ? listIn(choiceShape, url.measures) : usualMeasures(sets),
    shared: { reference, by: groups?.by[0], between, where },
    context: conditions.length > 0 ? [`Where ${conditions.join(', and ')}`] : [],
  }
}
