import type { ComponentType } from 'react'
import type { SentQuery } from '../../api/use-api-query.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { ExplainPanel } from './explain/explain-panel.tsx'
import { GroupsPanel } from './groups/groups-panel.tsx'
import { IdentificationPanel } from './identification-panel.tsx'
import type { ScoreQuestion } from './question.ts'
import type { ScoreAnalysis } from './results.ts'
import type { ScoreSet } from './score-sets.ts'
import { SensitivityPanel } from './sensitivity/sensitivity-panel.tsx'
import { VerificationPanel } from './verification/verification-panel.tsx'
import { ZSummaryPanel } from './z-summary/z-summary-panel.tsx'

export interface PanelProps {
  question: ScoreQuestion
  analysis: ScoreAnalysis
  /** The one that gave `analysis`. */
  query: SentQuery
  catalogue: Catalogue
  sets: ScoreSet[]
}

interface Panel {
  /** The URL's `tab`. */
  value: string
  label: string
  /** One that depends on `question.at` starts with a `ThresholdControl`. */
  Body: ComponentType<PanelProps>
  /** By default it always does. */
  applies?: (props: PanelProps) => boolean
}

/** The tabs of the page, in order. */
export const panels: Panel[] = [
  { value: 'verification', label: 'Verification', Body: VerificationPanel },
  { value: 'groups', label: 'Groups', Body: GroupsPanel },
  { value: 'ranks', label: 'Identification', Body: IdentificationPanel, applies: ({ question }) => !question.plain },
  { value: 'explain', label: 'What explains them', Body: ExplainPanel, applies: ({ question }) => !question.plain },
  { value: 'z-summary', label: 'Across sets', Body: ZSummaryPanel, applies: ({ question }) => !question.plain },
  {
    value: 'sensitivity',
    label: 'Label sensitivity',
    Body: SensitivityPanel,
    applies: ({ question }) => question.factors.some(({ source }) => source),
  },
]
