import type { ReactNode } from 'react'
import { useUrlState } from '../../ui/use-url-state.ts'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import { auditInput, type Question } from './question.ts'
import { inputsOf, type Study } from './sensitivity/study.ts'
import { versusThresholdOf } from './versus-tab.tsx'

/** The report holds every tab. A second model is in it once that tab has been opened, which names one in the URL. */
export function SaveAudit({ question, study }: { question: Question; study?: Study }): ReactNode {
  const url = useUrlState()
  const { metric, variables, groupedBy } = question
  const versus = url.versus && { versus: url.versus, versusThreshold: versusThresholdOf(question, url) }
  const audit = { ...auditInput(question), metric, ...(study && inputsOf(study).sensitivity), ...versus }
  return <SaveReportButton section={{ audit }} defaultTitle={`Audit of ${variables.predictions} by ${groupedBy}`} />
}
