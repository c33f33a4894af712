import type { OperatingPoint } from '../../../scores/analysis/operating-point.ts'
import type { Section } from '../../section-kind.ts'
import { sensitivityPart } from '../sensitivity/score-sensitivity.ts'
import type { ScoreSectionInput } from './score-section-input.ts'

/**
 * What a further study adds to the section. Its arguments and figures go beside the section's own, its summary before
 * the findings, and its sources into the table of samples.
 */
export type ScorePart = Partial<Omit<Section, 'title' | 'arguments'>> & { arguments?: object }

/** Each gives null where it does not apply. */
export const SCORE_PARTS: ((point: OperatingPoint, input: ScoreSectionInput) => Promise<ScorePart | null>)[] = [
  sensitivityPart,
]
