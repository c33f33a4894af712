import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import type { DrawnLabelsFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { counted, percent } from '../../../ui/format.ts'
import { Chart } from '../../results/chart.tsx'
import { Part } from '../part.tsx'
import type { Audit } from '../results.ts'
import { Declined } from './declined.tsx'
import { histogramPlot } from './histogram-plot.ts'
import { usePart } from './results.ts'
import { formatOf, type GapStudy, type Study } from './study.ts'

graphql(`
  fragment DrawnLabels on DrawnLabels {
    reason
    basis
    spread {
      draws
      mean
      low
      high
      sameDirection
      histogram {
        from
        to
        count
      }
    }
  }
`)

const title = 'If doubtful labels had gone another way'

interface Props {
  study: GapStudy
  query: ApiQuery<DrawnLabelsFragment>
  disparity: Pick<Audit['disparity'], 'gap' | 'highest' | 'lowest'>
}

export function DrawsCard({ study, query, disparity: { gap, highest, lowest } }: Props): ReactNode {
  const [bins, { words, notation }, format] = [query.data?.spread?.histogram, study.measure, formatOf(study)]
  const drawing = useMemo(
    () => histogramPlot(bins ?? [], `Gap in ${words}`, gap.value, notation),
    [bins, gap.value, notation, words],
  )
  return (
    <Part title={title} query={query} height={310}>
      {({ reason, basis, spread }) =>
        spread ? (
          <Chart
            level={2}
            title={title}
            description={`The ${study.nouns.analysis}, repeated with labels drawn from ${basis}.`}
            context={[...study.context, `${counted(spread.draws, 'draw')} from ${basis}`]}
            drawing={drawing}
            query={query.sent}
          >
            <Text size="sm">
              In 95% of {counted(spread.draws, 'draw')} the gap lies between <b>{format(spread.low)}</b> and{' '}
              <b>{format(spread.high)}</b>. {highest} stays above {lowest} in <b>{percent(spread.sameDirection)}</b> of
              them.
            </Text>
            <Text size="xs" c="dimmed">
              This spread is the labels’ alone, without the luck of the sample. Drawing labels does not undo the
              shrinking that wrong labels cause.
            </Text>
          </Chart>
        ) : (
          <Declined title={title} what="No labels were drawn." reason={reason} query={query.sent} />
        )
      }
    </Part>
  )
}

export function Draws({ study, audit }: { study: Study; audit: Audit }): ReactNode {
  const query = usePart(study, 'draws', (part) => part)
  return <DrawsCard study={study} query={query} disparity={audit.disparity} />
}
