import type { ComparisonKind } from '@tonemark/core'
import { registerEnumType } from 'type-graphql'

export const ErrorRate = { FMR: 'FMR', FNMR: 'FNMR' } as const
export type ErrorRate = keyof typeof ErrorRate

registerEnumType(ErrorRate, {
  name: 'ErrorRate',
  description: 'The two ways in which a matcher errs.',
  valuesConfig: {
    FMR: { description: 'The false match rate: the share of non-mated comparisons that match.' },
    FNMR: { description: 'The false non-match rate: the share of mated comparisons that do not.' },
  },
})

export const KIND_OF_RATE: Record<ErrorRate, ComparisonKind> = { FMR: 'nonMated', FNMR: 'mated' }
