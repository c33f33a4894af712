import { type CohortPlan, oneEach, PAPER_COHORT, syntheticCohort } from '@tonemark/core'
import { z } from 'zod'
import { validate, whole } from '../platform/validate.ts'
import { between, LIMITS, type PlanArgs } from './check.args.ts'
import type { Study, Version } from './study.ts'

const size = whole(LIMITS.leastPlanned, LIMITS.mostPlanned)
const versions = `must have 1 to ${LIMITS.versions} entries`
const planRule = z.object({
  groupSizes: z
    .array(z.number())
    .length(2, 'must have two entries')
    .pipe(z.tuple([size, size])),
  rSquared: between(0, 0.99),
  correlations: z.array(between(0, 1)).min(1, versions).max(LIMITS.versions, versions),
})

export function readPlan(args: PlanArgs): CohortPlan {
  const plan = validate(planRule, {
    groupSizes: args.groupSizes ?? PAPER_COHORT.groupSizes,
    rSquared: args.rSquared ?? PAPER_COHORT.rSquared,
    correlations: args.correlations ?? PAPER_COHORT.correlations,
  })
  return { ...plan, correlations: [...new Set(plan.correlations)] }
}

const version = (name: string, values: Float64Array): Version => ({
  name,
  readings: oneEach(values),
  control: null,
  cautions: [],
})

export function syntheticStudy(plan: CohortPlan, seed: number): Study {
  const { cohort, measured } = syntheticCohort(plan, seed)
  return {
    synthetic: true,
    cohort,
    group: { name: 'group', levels: ['darker', 'lighter'] },
    covariates: [
      { name: 'gender', levels: ['female', 'male'] },
      { name: 'age', levels: null },
    ],
    versions: [
      version('True lightness', cohort.lightness),
      ...measured.map((values, at) => version(`Measured at r = ${plan.correlations[at]}`, values)),
    ],
    exclusions: [],
    cautions: [
      { code: 'SYNTHETIC_DATA', message: 'The cohort is synthetic.' },
      {
        code: 'ASSUMPTION_IN_DOUBT',
        message: 'Errors of measurement are taken to be normal and alike in both groups, which real ones need not be.',
      },
    ],
  }
}
