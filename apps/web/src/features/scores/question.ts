import { MOST_SERIES } from '@tonemark/charts/legend'
import type { Filter, GroupBy } from '../../generated/graphql.ts'
import { contextOf, defaultFactor, factorFaults, groupBy, readFactors, type Factor } from '../audit/factors.ts'
import { faultsIn as sharedFaultsIn, readSetting, type Url } from '../audit/settings.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { parseFilter } from '../filters/filter.ts'
import type { ScoreSet } from './score-sets.ts'
import { faultsIn, readAt, sharesOf, USUAL_FMRS, USUAL_RANK, USUAL_WEIGHT, type At } from './settings.ts'

/** The variables of `Dataset.scoreAnalysis`, which every query of it takes. */
export interface ScoreVariables {
  dataset: string
  scores: string
  by: GroupBy[]
  where?: Filter
  minGroupSize: number
  resampling: { resamples: number; seed: number }
}

/** Everything that the page's URL says, with defaults filled in. */
export interface ScoreQuestion {
  variables: ScoreVariables
  /** The variables of `ScoreAnalysis.at`. */
  at: At
  /** Of FMR against FNMR, in the measures that combine them. */
  weight: number
  /** Those at which the table gives FNMR. */
  fmrs: number[]
  /** The one at which identification is given, besides the first. */
  rank: number
  /** Whether each sample of a comparison is a probe for the other. Undefined leaves that to the API. */
  eitherWay?: boolean
  set?: ScoreSet
  distance: boolean
  /** Plain lists name no samples, so nothing groups or filters them. */
  plain: boolean
  factors: Factor[]
  /** The factors in words. */
  groupedBy: string
  /** Why it cannot be asked. */
  faults: string[]
  /** The set, the groups and the filter in words, for downloads. */
  context: string[]
}

/** What is known of subjects comes first, since it keeps both samples of a mated comparison in one group. */
function suggestedFactor(catalogue: Catalogue): string | undefined {
  const ofSubjects = {
    ...catalogue,
    sources: catalogue.sources.filter(({ unit }) => unit === 'SUBJECT'),
    attributes: catalogue.attributes.filter(
      ({ of, distinctCount }) => of === 'SUBJECT' && distinctCount <= MOST_SERIES,
    ),
  }
  return ofSubjects.sources.length + ofSubjects.attributes.length > 0 ? defaultFactor(ofSubjects) : undefined
}

/** The dataset must have a score set. Only a URL that names none gets a default grouping, so that it can be cleared. */
export function readQuestion(dataset: string, catalogue: Catalogue, sets: ScoreSet[], url: Url): ScoreQuestion {
  const scores = url.scores ?? sets[0]!.name
  const set = sets.find(({ name }) => name === scores)
  const plain = set?.samples === 0
  const factors = plain ? [] : readFactors(catalogue, url, url.scores ? undefined : suggestedFactor(catalogue))
  const where = plain ? undefined : parseFilter(url.where)
  return {
    ...{ set, plain, factors },
    distance: set?.direction === 'DISTANCE',
    groupedBy: factors.map(({ title }) => title).join(' × '),
    variables: {
      ...{ dataset, scores, where },
      by: factors.map(groupBy),
      minGroupSize: readSetting(url, 'minGroupSize'),
      resampling: { resamples: readSetting(url, 'resamples'), seed: readSetting(url, 'seed') },
    },
    at: readAt(url),
    weight: Number(url.weight?.trim() || USUAL_WEIGHT),
    fmrs: [...new Set(sharesOf(url.fmrs?.trim() || USUAL_FMRS))],
    rank: Number(url.rank?.trim() || USUAL_RANK),
    eitherWay: url.probes ? url.probes === 'both' : undefined,
    faults: [
      ...(set ? [] : [`This dataset has no score set “${scores}”. Choose another.`]),
      ...factorFaults(factors),
      ...sharedFaultsIn(url),
      ...faultsIn(url),
    ],
    context: contextOf(scores, factors, where),
  }
}
