export type VeinMatcher = 'maximum-curvature' | 'principal-curvature' | 'sift' | 'lbp' | 'lightcnn'

/** Failures to acquire: no finger's outline, or an outline with nothing to be seen inside it. */
export type VeinFailure = 'NO_FINGER' | 'NO_VEINS'

export interface FailedCapture {
  failure: VeinFailure
  /** One sentence, for users. */
  reason: string
}

export type VeinResult = { template: Uint8Array } | FailedCapture

export type VeinStageName = 'ORIGINAL' | 'FINGER' | 'ALIGNED' | 'REGION' | 'EMPHASIS' | 'GABOR' | 'CLAHE' | 'PATTERN'
