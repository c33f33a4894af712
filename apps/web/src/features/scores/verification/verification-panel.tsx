import { SimpleGrid, Stack } from '@mantine/core'
import { score } from '@tonemark/charts/score-numbers'
import { useState, type ReactNode } from 'react'
import { Loaded } from '../../../ui/loaded.tsx'
import type { PanelProps } from '../panels.ts'
import { ThresholdControl } from '../threshold-control.tsx'
import { Curves } from './curves.tsx'
import { Differentials } from './differentials.tsx'
import { Distributions } from './distributions.tsx'
import { ErrorRates } from './error-rates.tsx'
import { FmrMatrix } from './fmr-matrix.tsx'
import { useOperatingPoint } from './operating-point.ts'

export function VerificationPanel(props: PanelProps): ReactNode {
  const { question } = props
  const point = useOperatingPoint(question)
  const [moved, setMoved] = useState<number>()
  const threshold = point.data?.threshold
  const context = threshold == null ? question.context : [...question.context, `At the threshold ${score(threshold)}`]
  return (
    <Stack gap="lg">
      <Stack gap="md">
        <ThresholdControl {...props} onMove={setMoved} />
        <SimpleGrid cols={{ base: 1, md: 2 }}>
          <Distributions {...props} threshold={moved ?? question.at.threshold ?? threshold} />
          <Curves {...props} point={point.data} context={context} />
        </SimpleGrid>
      </Stack>
      <Loaded query={point} height={320}>
        {(data) => <ErrorRates question={question} point={data} query={point.sent} context={context} />}
      </Loaded>
      {question.factors.length > 0 && !point.error && (
        <>
          <Differentials question={question} />
          <FmrMatrix question={question} context={context} />
        </>
      )}
    </Stack>
  )
}
