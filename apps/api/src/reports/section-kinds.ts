import { Field, InputType } from 'type-graphql'
import type { SectionKind } from './section-kind.ts'
import { agreementSection } from './sections/agreement/agreement-section.ts'
import { auditSection } from './sections/audit/audit-section.ts'
import { confoundingSection, syntheticConfoundingSection } from './sections/confounding/confounding-section.ts'
import { experimentSection } from './sections/experiment-section.ts'
import { explanationSection } from './sections/explain/explanation-section.ts'
import { reliabilitySection } from './sections/reliability/reliability-section.ts'
import { scoreSection } from './sections/scores/score-section.ts'
import { colourValiditySection } from './sections/validity/colour-validity-section.ts'
import { labelValiditySection } from './sections/validity/label-validity-section.ts'
import { zSummarySection } from './sections/z-summary/z-summary-section.ts'

/** Each name is a field of `ReportSectionInput`, and the `kind` of saved sections. */
export const SECTION_KINDS = {
  agreement: agreementSection,
  audit: auditSection,
  confounding: confoundingSection,
  colourValidity: colourValiditySection,
  experiment: experimentSection,
  explainScores: explanationSection,
  labelValidity: labelValiditySection,
  reliability: reliabilitySection,
  scoreAnalysis: scoreSection,
  syntheticConfounding: syntheticConfoundingSection,
  zSummary: zSummarySection,
} satisfies Record<string, SectionKind>

export type KindName = keyof typeof SECTION_KINDS
export const KIND_NAMES = Object.keys(SECTION_KINDS) as KindName[]

@InputType({ description: 'One section of a report. Give exactly one of its fields.' })
export class ReportSectionInput {
  [kind: string]: object | null | undefined
}

for (const [name, { input, description }] of Object.entries(SECTION_KINDS)) {
  Field(() => input, { nullable: true, description })(ReportSectionInput.prototype, name)
}
