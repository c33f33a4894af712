import type { ReactNode } from 'react'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import type { ScoreQuestion } from './question.ts'

export function SaveScores({ question }: { question: ScoreQuestion }): ReactNode {
  const { variables, at, weight, fmrs, rank, eitherWay, groupedBy } = question
  const { scores, by, where, minGroupSize, resampling } = variables
  const scoreAnalysis = { scores, by, where, minGroupSize, resampling, eitherWay, ...at, weight, fmrs, rank }
  return (
    <SaveReportButton
      section={{ scoreAnalysis }}
      defaultTitle={`Scores of ${scores}${groupedBy && ` by ${groupedBy}`}`}
    />
  )
}
