import type { VeinMatcher } from '@tonemark/vision'

/** Each matcher's name in GraphQL. */
export const MATCHERS = {
  MAXIMUM_CURVATURE: { id: 'maximum-curvature', title: 'Maximum curvature' },
  PRINCIPAL_CURVATURE: { id: 'principal-curvature', title: 'Principal curvature' },
  SIFT: { id: 'sift', title: 'SIFT' },
  LBP: { id: 'lbp', title: 'Log-Gabor LBP' },
  LIGHTCNN: { id: 'lightcnn', title: 'LightCNN' },
} as const satisfies Record<string, { id: VeinMatcher; title: string }>

export type MatcherName = keyof typeof MATCHERS
