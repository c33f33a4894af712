import type { VeinMatcher } from '../../generated/graphql.ts'

/** Each title is also the `algorithm` of the score sets that the matcher makes. */
export const MATCHER_TITLES: Record<VeinMatcher, string> = {
  MAXIMUM_CURVATURE: 'Maximum curvature',
  PRINCIPAL_CURVATURE: 'Principal curvature',
  SIFT: 'SIFT',
  LBP: 'Log-Gabor LBP',
  LIGHTCNN: 'LightCNN',
}

export const MATCHERS = Object.keys(MATCHER_TITLES) as VeinMatcher[]
