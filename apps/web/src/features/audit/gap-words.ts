import type { EstimateFragment } from '../../generated/graphql.ts'
import { count, decimal } from '../../ui/format.ts'
import type { MetricStyle } from './metrics.ts'
import type { Gap } from './results.ts'

type Group = Gap['groups'][number]

export const pValueText = (p: number): string => (p < 0.001 ? '< 0.001' : decimal(p))

/** A p-value as a frequency, which people read more surely than a probability. */
export function howOften(p: number): string {
  if (p < 0.001) return 'less than once in 1,000 audits'
  if (p >= 0.995) return 'in almost every audit'
  const among = p < 0.01 ? 1000 : 100
  return `in about ${count(Math.round(p * among))} of ${count(among)} audits`
}

/** Whether the whole interval lies on one side of zero. */
export const excludesZero = ({ low, high }: EstimateFragment): boolean =>
  low != null && high != null && (low > 0 || high < 0)

/** The two groups between which the gap lies, if there is a gap. */
export function endsOf({ groups, disparity }: Gap, style: MetricStyle): { best: Group; worst: Group } | undefined {
  const [highest, lowest] = [disparity.highest, disparity.lowest].map((end) =>
    groups.find(({ name, compared }) => compared && name === end),
  )
  if (!highest || !lowest) return undefined
  return style.lowerIsBetter ? { best: lowest, worst: highest } : { best: highest, worst: lowest }
}

/** A gap is clear by the verdict's rule: both the interval and the permutation test must find it. */
export function evidenceFor({ gap, pValue }: Gap['disparity']): 'clear' | 'borderline' | 'none' {
  const p = pValue ?? 1
  if (p <= 0.05) return excludesZero(gap) ? 'clear' : 'borderline'
  return p <= 0.1 && excludesZero(gap) ? 'borderline' : 'none'
}
