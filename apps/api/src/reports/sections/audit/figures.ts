// An audit as plain JSON, under the names that GraphQL gives its fields.
import type { CalibrationBin, Estimate } from '@tonemark/core'
import type { Coverage } from '../../../analysis/coverage.ts'
import type { LazyEstimate } from '../../../analysis/estimate.ts'
import type { AuditGroup } from '../../../audits/audit-group.types.ts'
import type { Audit } from '../../../audits/audit.types.ts'
import type { GroupPair, Omission } from '../../../analysis/group-gaps.ts'
import type { DisparityType } from '../../../audits/disparity.types.ts'
import type { AuditedGroup } from '../../../audits/grouped-audit.ts'
import type { Metric } from '../../../audits/metric.ts'
import type { ModelComparison, ModelComparisonGroup } from '../../../audits/two-models.types.ts'
import { settleAll } from '../../section-kind.ts'

/** Their pairs make 66 rows. */
export const MAX_PAIRED_GROUPS = 12

export type ByMetric<Value> = Partial<Record<Metric, Value>>

export interface GroupFigures extends AuditedGroup {
  metrics: ByMetric<Estimate>
  calibration: CalibrationBin[] | null
}

export type PairFigures = Pick<GroupPair, 'a' | 'b'> & Record<'difference' | 'ratio', Estimate>

export interface GapFigures extends Record<'gap' | 'ratio', Estimate> {
  pValue: number | null
  highest: string | null
  lowest: string | null
  omitted: Omission[]
  /** Null where there are too many groups. */
  pairs: PairFigures[] | null
}

export interface AuditFigures extends Coverage {
  metrics: Metric[]
  groups: GroupFigures[]
  overall: GroupFigures
  disparities: ByMetric<GapFigures>
}

export interface VersusFigures extends Record<'a' | 'b', AuditFigures> {
  /** a's value minus b's. */
  groups: { name: string; difference: ByMetric<Estimate> }[]
  overall: { name: string; difference: ByMetric<Estimate> }
  gapDifference: ByMetric<Estimate>
}

const byMetric = async <Value>(metrics: Metric[], of: (metric: Metric) => Promise<Value>): Promise<ByMetric<Value>> =>
  Object.fromEntries(await Promise.all(metrics.map(async (metric) => [metric, await of(metric)])))

const estimates = async (
  metrics: Metric[],
  of: (metric: Metric) => Promise<LazyEstimate>,
): Promise<ByMetric<Estimate>> => settleAll((await byMetric(metrics, of)) as Record<Metric, LazyEstimate>)

export const pairFigures = async ({ a, b, difference, ratio }: GroupPair): Promise<PairFigures> => ({
  ...{ a, b },
  ...(await settleAll({ difference, ratio })),
})

async function gapFigures(disparity: DisparityType, groupCount: number): Promise<GapFigures> {
  const omitted = disparity.omitted()
  return {
    ...(await settleAll({ gap: disparity.gap(), ratio: disparity.ratio() })),
    pValue: await disparity.pValue(),
    highest: disparity.highest(),
    lowest: disparity.lowest(),
    omitted,
    pairs:
      groupCount - omitted.length > MAX_PAIRED_GROUPS ? null : await Promise.all(disparity.pairs().map(pairFigures)),
  }
}

/** In the wanted metrics or, without any, in all that the predictions can give. */
export async function auditFigures(audit: Audit, wanted?: Metric[]): Promise<AuditFigures> {
  const { unit, n, excluded, exclusions } = audit
  const metrics = wanted ?? audit.metrics()
  const groupFigures = async (group: AuditGroup): Promise<GroupFigures> => {
    const { name, ungrouped, n, subjects, positives, compared } = group
    return {
      ...{ name, ungrouped, n, subjects, positives, compared },
      metrics: await estimates(metrics, (metric) => group.metric(metric)),
      calibration: metrics.includes('ECE') ? group.calibration() : null,
    }
  }
  const groups = await Promise.all(audit.groups().map(groupFigures))
  return {
    ...{ unit, n, excluded, exclusions, metrics, groups },
    overall: await groupFigures(audit.overall()),
    disparities: await byMetric(metrics, async (metric) => gapFigures(await audit.disparity(metric), groups.length)),
  }
}

export async function versusFigures(models: ModelComparison, metric: Metric): Promise<VersusFigures> {
  const differences = async (group: ModelComparisonGroup): Promise<VersusFigures['overall']> => ({
    name: group.name,
    difference: await estimates([metric], (metric) => group.difference(metric)),
  })
  return {
    a: await auditFigures(models.a(), [metric]),
    b: await auditFigures(models.b(), [metric]),
    groups: await Promise.all(models.groups().map(differences)),
    overall: await differences(models.overall()),
    gapDifference: await estimates([metric], (metric) => models.gapDifference(metric)),
  }
}
