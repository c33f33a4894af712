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
import classes from './verification.module.css'

export function VerificationPanel(props: PanelProps): ReactNode {
  const { question } = props
  const point = useOperatingPoint(question)
  const [moved, setMoved] = useState<number>()
  const threshold = point.data?.threshold
  const context = threshold == null ? question.context : [...question.context, `At the threshold ${score(threshold)}`]
  return (
    <Stack gap="lg">
      <div className={classes.threshold}>
        <ThresholdControl {...props} onMove={setMoved} />
      </div>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Distributions {...props} threshold={moved ?? question.at.threshold ?? threshold} />
        <Curves {...props} point={point.data} context={context} />
      </SimpleGrid>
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
