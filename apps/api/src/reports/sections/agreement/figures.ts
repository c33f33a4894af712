import type { Estimate } from '@tonemark/core'
import type { Agreement } from '../../../agreement/agreement.types.ts'
import type { BucketShift } from '../../../agreement/bucket-shift.types.ts'
import type { Caution } from '../../../analysis/caution.ts'
import type { Coverage } from '../../../analysis/coverage.ts'
import type { GroupBy } from '../../../analysis/filter.types.ts'
import { settleAll } from '../../section-kind.ts'
import { decimal, type Format, percent } from '../../wording.ts'

export const MEASURES = {
  exact: { title: 'Exact agreement', format: percent, needsOrder: false },
  within1: { title: 'Within one step', format: percent, needsOrder: true },
  within2: { title: 'Within two steps', format: percent, needsOrder: true },
  kappa: { title: "Cohen's kappa", format: decimal, needsOrder: false },
  linearKappa: { title: 'Linear kappa', format: decimal, needsOrder: true },
  quadraticKappa: { title: 'Quadratic kappa', format: decimal, needsOrder: true },
  meanDifference: { title: 'Mean difference in steps, second minus first', format: decimal, needsOrder: true },
} satisfies Record<string, { title: string; format: Format; needsOrder: boolean }>
export type Measure = keyof typeof MEASURES

export type AgreementFigures = Coverage & Pick<Agreement, 'categories' | 'confusion'> & Record<Measure, Estimate>
export type ShiftFigures = Coverage &
  Pick<BucketShift, 'moved' | 'transitions' | 'buckets' | 'boundaries'> & { movedShare: Estimate }

export interface GroupFigures extends Record<'exact' | 'kappa' | 'movedShare', Estimate> {
  name: string
  ungrouped: boolean
  n: number
  cautions: Caution[]
}

export async function agreementFigures(agreement: Agreement): Promise<AgreementFigures> {
  const { unit, n, excluded, exclusions, categories, confusion } = agreement
  const estimates = await settleAll({
    exact: agreement.exact(),
    within1: agreement.within(1),
    within2: agreement.within(2),
    kappa: agreement.kappa('NONE'),
    linearKappa: agreement.kappa('LINEAR'),
    quadraticKappa: agreement.kappa('QUADRATIC'),
    meanDifference: agreement.meanDifference(),
  })
  return { unit, n, excluded, exclusions, categories, confusion, ...estimates }
}

export async function shiftFigures(shift: BucketShift): Promise<ShiftFigures> {
  const { unit, n, excluded, exclusions, moved, transitions, buckets, boundaries } = shift
  const movedShare = await shift.movedShare().settled()
  return { unit, n, excluded, exclusions, moved, movedShare, transitions, buckets, boundaries }
}

export async function groupFigures(agreement: Agreement, shift: BucketShift, by: GroupBy[]): Promise<GroupFigures[]> {
  const [groups, shifts] = [await agreement.breakdown(by), await shift.breakdown(by)]
  return Promise.all(
    groups.map(async ({ name, ungrouped, agreement }, at) => ({
      ...{ name, ungrouped, n: agreement.n },
      ...(await settleAll({
        exact: agreement.exact(),
        kappa: agreement.kappa('NONE'),
        movedShare: shifts[at]!.bucketShift.movedShare(),
      })),
      cautions: agreement.cautions().filter(({ code }) => code === 'SMALL_GROUP' || code === 'UNEVEN_MISSING'),
    })),
  )
}
