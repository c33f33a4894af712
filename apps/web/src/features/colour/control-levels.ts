import type { ControlLevel } from '../../generated/graphql.ts'

/** From least to most. */
export const controlNames: Record<ControlLevel, string> = {
  UNCONTROLLED: 'Uncontrolled',
  CE: 'Constant environment',
  CET: 'Constant environment and time',
  CED: 'Controlled environment and device',
  CEDT: 'Controlled environment, device and time',
  CORRECTED: 'Fully controlled, background corrected',
  GROUND_TRUTH: 'Colorimeter',
}
