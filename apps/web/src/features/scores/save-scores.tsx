import type { ReactNode } from 'react'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import type { ScoreQuestion } from './question.ts'
import { useReportedRates } from './sensitivity/study.ts'

export function SaveScores({ question }: { question: ScoreQuestion }): ReactNode {
  const { variables, at, weight, fmrs, rank, eitherWay, groupedBy } = question
  const { scores, by, where, minGroupSize, resampling } = variables
  const scoreAnalysis = { scores, by, where, minGroupSize, resampling, eitherWay, ...at, weight, fmrs, rank }
  const labelSensitivity = useReportedRates(question)
  return (
    <SaveReportButton
      section={{ scoreAnalysis: { ...scoreAnalysis, labelSensitivity } }}
      defaultTitle={`Scores of ${scores}${groupedBy && ` by ${groupedBy}`}`}
    />
  )
}
