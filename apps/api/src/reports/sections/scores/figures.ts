// A score analysis as plain JSON, under the names that GraphQL gives its fields.
import type { CurvePoint, Estimate, ScoreBin } from '@tonemark/core'
import type { Caution } from '../../../analysis/caution.ts'
import type { Omission } from '../../../analysis/group-gaps.ts'
import type { ScoreDistribution } from '../../../scores/analysis/distribution.types.ts'
import type { FmrCell } from '../../../scores/analysis/fmr-matrix.ts'
import type { ZPair } from '../../../scores/analysis/grouped-scores.ts'
import type { CmcPoint, Identification } from '../../../scores/analysis/identification.types.ts'
import type {
  ErrorRates,
  OperatingPointType,
  ScoreDisparityType,
} from '../../../scores/analysis/operating-point.types.ts'
import type { ScoreAnalysis } from '../../../scores/analysis/score-analysis.types.ts'
import type { ScoreGroup } from '../../../scores/analysis/score-group.types.ts'
import { settleAll } from '../../section-kind.ts'
import { MAX_PAIRED_GROUPS } from '../audit/figures.ts'

const [BINS, CURVE_POINTS, RANKS] = [50, 200, 20]

export interface Wanted {
  fmrs: number[]
  rank: number
  weight: number
}

export interface Named {
  name: string
  ungrouped: boolean
  compared: boolean
}

export interface DistributionFigures extends Record<'min' | 'max' | 'mean' | 'sd', number | null> {
  count: number
  histogram: ScoreBin[]
}

export interface RankFigures extends Pick<Identification, 'probes' | 'probesWithoutMate' | 'candidates'> {
  ranks: { k: number; rate: Estimate }[]
  cmc: CmcPoint[]
  cautions: Caution[]
}

export interface GroupFigures extends Named, Record<'mated' | 'nonMated', DistributionFigures> {
  subjects: number | null
  samples: number | null
  eer: Estimate
  eerThreshold: number | null
  dPrime: Estimate
  fnmrAt: { fmr: number; threshold: number | null; fnmr: Estimate }[]
  curve: CurvePoint[]
  identification: RankFigures | null
}

export interface GapFigures extends Record<'gap' | 'ratio', Estimate> {
  highest: string | null
  lowest: string | null
  omitted: Omission[]
}

export type RateFigures = Named &
  Pick<ErrorRates, 'mated' | 'nonMated' | 'falseMatches' | 'falseNonMatches'> &
  Record<'fmr' | 'fnmr', Estimate>

export interface PointFigures extends Record<'fairnessDiscrepancyRate' | 'inequityRate' | 'garbe', Estimate> {
  threshold: number
  overall: RateFigures
  groups: RateFigures[]
  /** Null where there are too many groups. */
  fmrMatrix: (Omit<FmrCell, 'fmr'> & { fmr: Estimate })[] | null
  disparity: Record<'FMR' | 'FNMR', GapFigures>
  maxOverGeometricMean: Record<'FMR' | 'FNMR', Estimate>
}

export interface ScoreFigures extends Pick<ScoreAnalysis, 'n' | 'excluded' | 'exclusions' | 'eitherWay'> {
  matedAcrossGroups: number
  overall: GroupFigures
  groups: GroupFigures[]
  eerDisparity: GapFigures
  /** Null where there are too many groups. */
  zPairs: ZPair[] | null
  at: PointFigures
}

async function distributionFigures(distribution: ScoreDistribution): Promise<DistributionFigures> {
  const { count, min, max } = distribution
  return {
    count,
    min,
    max,
    mean: await distribution.mean(),
    sd: await distribution.sd(),
    histogram: distribution.histogram(BINS),
  }
}

async function rankFigures(identification: Identification, rank: number): Promise<RankFigures> {
  const { probes, probesWithoutMate, candidates } = identification
  const ranks = [...new Set([1, rank])].map(async (k) => ({ k, rate: await identification.rank(k).settled() }))
  return {
    ...{ probes, probesWithoutMate, candidates, ranks: await Promise.all(ranks) },
    ...{ cmc: identification.cmc(RANKS), cautions: identification.cautions() },
  }
}

async function groupFigures(group: ScoreGroup, { fmrs, rank }: Wanted): Promise<GroupFigures> {
  const targets = fmrs.map(async (fmr) => ({
    fmr,
    threshold: group.thresholdAt(fmr),
    fnmr: await group.fnmrAt(fmr).settled(),
  }))
  const [fnmrAt, estimates] = await Promise.all([
    Promise.all(targets),
    settleAll({ eer: group.eer(), dPrime: group.dPrime() }),
  ])
  const identification = await group.identification()
  return {
    ...{ name: group.name, ungrouped: group.ungrouped, compared: await group.compared() },
    ...{ subjects: await group.subjects(), samples: group.samples() },
    mated: await distributionFigures(group.mated()),
    nonMated: await distributionFigures(group.nonMated()),
    ...{ ...estimates, eerThreshold: group.eerThreshold(), fnmrAt, curve: group.curve(CURVE_POINTS) },
    identification: identification && (await rankFigures(identification, rank)),
  }
}

const gapFigures = async (disparity: ScoreDisparityType): Promise<GapFigures> => ({
  ...(await settleAll({ gap: disparity.gap(), ratio: disparity.ratio() })),
  ...{ highest: disparity.highest(), lowest: disparity.lowest(), omitted: disparity.omitted() },
})

async function rateFigures(rates: ErrorRates): Promise<RateFigures> {
  const { name, ungrouped, mated, nonMated, falseMatches, falseNonMatches } = rates
  return {
    ...{ name, ungrouped, compared: await rates.compared(), mated, nonMated, falseMatches, falseNonMatches },
    ...(await settleAll({ fmr: rates.fmr(), fnmr: rates.fnmr() })),
  }
}

async function pointFigures(point: OperatingPointType, weight: number, paired: boolean): Promise<PointFigures> {
  const cells = paired ? await point.fmrMatrix() : null
  return {
    threshold: point.threshold(),
    overall: await rateFigures(point.overall()),
    groups: await Promise.all(point.groups().map(rateFigures)),
    fmrMatrix: cells && (await Promise.all(cells.map(async (cell) => ({ ...cell, fmr: await cell.fmr.settled() })))),
    disparity: {
      FMR: await gapFigures(await point.disparity('FMR')),
      FNMR: await gapFigures(await point.disparity('FNMR')),
    },
    maxOverGeometricMean: await settleAll({
      FMR: point.maxOverGeometricMean('FMR'),
      FNMR: point.maxOverGeometricMean('FNMR'),
    }),
    ...(await settleAll({
      fairnessDiscrepancyRate: point.fairnessDiscrepancyRate({ weight }),
      inequityRate: point.inequityRate({ weight }),
      garbe: point.garbe({ weight }),
    })),
  }
}

export async function scoreFigures(
  analysis: ScoreAnalysis,
  point: OperatingPointType,
  wanted: Wanted,
): Promise<ScoreFigures> {
  const { n, excluded, exclusions, eitherWay } = analysis
  const groups = await Promise.all(analysis.groups().map((group) => groupFigures(group, wanted)))
  const paired = groups.filter(({ ungrouped }) => !ungrouped).length <= MAX_PAIRED_GROUPS
  return {
    ...{ n, excluded, exclusions, eitherWay, matedAcrossGroups: analysis.matedAcrossGroups() },
    ...{ overall: await groupFigures(analysis.overall(), wanted), groups },
    eerDisparity: await gapFigures(await analysis.eerDisparity()),
    zPairs: paired ? await analysis.zPairs() : null,
    at: await pointFigures(point, wanted.weight, paired),
  }
}
