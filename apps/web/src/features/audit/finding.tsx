import { Text } from '@mantine/core'
import IconEqualNot from '@tabler/icons-react/icons/IconEqualNot'
import IconQuestionMark from '@tabler/icons-react/icons/IconQuestionMark'
import IconTilde from '@tabler/icons-react/icons/IconTilde'
import type { ReactNode } from 'react'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count, counted, decimal, percent } from '../../ui/format.ts'
import { EstimateFigure } from '../results/estimate.tsx'
import { Answer, type AnswerLook } from './answer.tsx'
import { endsOf, evidenceFor, excludesZero, howOften, pValueText } from './gap-words.ts'

import type { Question } from './question.ts'
import type { Audit } from './results.ts'

interface Props {
  question: Question
  audit: Audit
}

const asked = 'Is there a gap between the groups?'

/** The gap, its interval, its ratio and its p-value, in plain sentences. */
export function Finding({ question: { style, variables }, audit }: Props): ReactNode {
  const { gap, ratio, pValue } = audit.disparity
  const ends = endsOf(audit, style)
  if (!ends || gap.value == null) {
    return (
      <Answer asked={asked} tone="neutral" Icon={IconQuestionMark} headline="It cannot be measured">
        <p>{gap.reason}</p>
      </Answer>
    )
  }
  const { best, worst } = ends
  const evidence = evidenceFor(audit.disparity)
  const looks: Record<typeof evidence, AnswerLook> = {
    clear: { tone: 'firm', Icon: IconEqualNot, headline: 'Yes, and chance does not explain it' },
    borderline: { tone: 'doubtful', Icon: IconQuestionMark, headline: 'Perhaps: the evidence is borderline' },
    none: { tone: 'neutral', Icon: IconTilde, headline: 'No clear gap: it could be chance' },
  }
  const valueOf = ({ metric }: typeof best): string => (style.share ? percent : decimal)(metric.value ?? NaN)
  return (
    <Answer asked={asked} {...looks[evidence]}>
      <p>
        The {style.words} of {variables.predictions} is{' '}
        {gap.value === 0 ? (
          <>
            <b>{valueOf(best)}</b> in every group that is compared.
          </>
        ) : (
          <>
            <b>{valueOf(best)}</b> for {best.name} and <b>{valueOf(worst)}</b> for {worst.name}: a gap of{' '}
            <b>{decimal(gap.value)}</b>
            {style.share && `, or ${decimal(gap.value * 100, 1)} percentage points`}
            {ratio.value != null && `. The lower is ${decimal(ratio.value, 2)} times the higher`}.
          </>
        )}{' '}
        {gap.low != null &&
          gap.high != null &&
          (evidence !== 'none' || !excludesZero(gap)) &&
          `The true gap is likely between ${decimal(gap.low)} and ${decimal(gap.high)}. `}
        {pValue != null && `A model that treats all groups alike would show groups this far apart ${howOften(pValue)}.`}
      </p>
      {evidence === 'none' && excludesZero(gap) && (
        <Text size="xs" c="dimmed">
          The gap’s interval misses zero, but the permutation test does not bear that out. Among many small groups an
          interval can be too narrow.
        </Text>
      )}
      {gap.reason && (
        <Text size="xs" c="dimmed">
          {gap.reason}
        </Text>
      )}
    </Answer>
  )
}

export function Headline({ question: { style }, audit }: Props): ReactNode {
  const { gap, ratio, pValue } = audit.disparity
  // The finding above gives the reason in full.
  const brief = (estimate: typeof gap): typeof gap => ({ ...estimate, reason: null })
  return (
    <Figures>
      <Figure label="Images" value={count(audit.n)} note={`of ${counted(audit.overall.subjects, 'subject')}`} />
      <EstimateFigure label={`${style.title}, all images`} estimate={audit.overall.metric} format={decimal} />
      <EstimateFigure label="Gap" estimate={brief(gap)} format={decimal} />
      <EstimateFigure label="Lowest over highest" estimate={brief(ratio)} format={decimal} />
      <Figure label="p-value" value={pValue == null ? 'n/a' : pValueText(pValue)} note="by permuting subjects" />
    </Figures>
  )
}
