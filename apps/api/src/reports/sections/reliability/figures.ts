import type { Estimate } from '@tonemark/core'
import type { Caution } from '../../../analysis/caution.ts'
import type { Coverage } from '../../../analysis/coverage.ts'
import type { Reliability } from '../../../reliability/reliability.types.ts'
import { settleAll } from '../../section-kind.ts'

export const MEASURES = {
  exact: { title: 'Exact agreement', needsOrder: false },
  within1: { title: 'Within one step', needsOrder: true },
  nominalAlpha: { title: 'Nominal alpha', needsOrder: false },
  ordinalAlpha: { title: 'Ordinal alpha', needsOrder: true },
  intervalAlpha: { title: 'Interval alpha', needsOrder: true },
  fleissKappa: { title: "Fleiss' kappa", needsOrder: false },
  ac1: { title: "Gwet's AC1", needsOrder: false },
  ac2: { title: "Gwet's AC2, quadratic", needsOrder: true },
  icc11: { title: 'ICC(1,1), one rating', needsOrder: true },
  icc1k: { title: 'ICC(1,k), mean rating', needsOrder: true },
  icc21: { title: 'ICC(2,1), one rating', needsOrder: true },
}
export type Measure = keyof typeof MEASURES

export type Figures = Coverage &
  Pick<Reliability, 'ratingCount' | 'abstentionCount' | 'raterCount'> &
  Record<Measure, Estimate>
type Level = 'ORDINAL' | 'NOMINAL'

export interface GroupFigures extends Record<'exact' | 'alpha' | 'ac1', Estimate> {
  name: string
  ungrouped: boolean
  n: number
  cautions: Caution[]
}

export async function figuresOf(result: Reliability): Promise<Figures> {
  const { unit, n, excluded, exclusions, ratingCount, abstentionCount, raterCount } = result
  const estimates = await settleAll({
    exact: result.exact(),
    within1: result.within(1),
    nominalAlpha: result.alpha({ level: 'NOMINAL' }),
    ordinalAlpha: result.alpha({ level: 'ORDINAL' }),
    intervalAlpha: result.alpha({ level: 'INTERVAL' }),
    fleissKappa: result.fleissKappa('NONE'),
    ac1: result.ac1(),
    ac2: result.ac2('QUADRATIC'),
    icc11: result.icc('ICC_1_1'),
    icc1k: result.icc('ICC_1_K'),
    icc21: result.icc('ICC_2_1'),
  })
  return { unit, n, excluded, exclusions, ratingCount, abstentionCount, raterCount, ...estimates }
}

export async function groupFigures(
  groups: ReturnType<Reliability['breakdown']>,
  level: Level,
): Promise<GroupFigures[]> {
  return Promise.all(
    (await groups).map(async ({ name, ungrouped, reliability: group }) => ({
      ...{ name, ungrouped, n: group.n },
      ...(await settleAll({ exact: group.exact(), alpha: group.alpha({ level }), ac1: group.ac1() })),
      cautions: group.cautions().filter(({ code }) => code === 'SMALL_GROUP' || code === 'DOMINANT_CATEGORY'),
    })),
  )
}
