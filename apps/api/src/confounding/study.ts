import type { Cohort, SubjectReadings } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import type { TermName } from '../analysis/model-terms.ts'
import type { Control } from '../colours/control.ts'

export interface Version {
  name: string
  readings: SubjectReadings
  control: Control | null
  cautions: Caution[]
}

/** The subjects of a confounding check, whether a dataset's or synthetic. */
export interface Study {
  synthetic: boolean
  cohort: Cohort
  group: TermName & { levels: string[] }
  covariates: TermName[]
  /** True lightness, and then the measured versions. */
  versions: Version[]
  exclusions: Exclusion[]
  cautions: Caution[]
}
