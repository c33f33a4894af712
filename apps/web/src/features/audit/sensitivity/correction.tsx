import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { decimal } from '../../../ui/format.ts'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { EstimateInline } from '../../results/estimate.tsx'
import { blockOf, groupPlot } from '../group-plot.ts'
import { Part } from '../part.tsx'
import type { Audit } from '../results.ts'
import { Declined } from './declined.tsx'
import { partOf } from './results.ts'
import type { Study } from './study.ts'

const correctionQuery = graphql(`
  query AuditCorrection(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
    $sources: [String!]
    $panels: [String!]
    $margin: Float
  ) {
    dataset(slug: $dataset) {
      audit(
        predictions: $predictions
        by: $by
        threshold: $threshold
        where: $where
        minGroupSize: $minGroupSize
        calibrationBins: $calibrationBins
        resampling: $resampling
      ) {
        labelSensitivity(metric: $metric, sources: $sources, panels: $panels, margin: $margin) {
          correction {
            reason
            assumption
            witnesses
            gap {
              ...Estimate
            }
            groups {
              name
              value {
                ...Estimate
              }
            }
            cautions {
              code
              message
            }
          }
        }
      }
    }
  }
`)

const title = 'The gap without label noise'

export function Correction({ study, audit }: { study: Study; audit: Audit }): ReactNode {
  const query = useApiQuery(correctionQuery, study.variables, (answer) => partOf(answer, 'correction'))
  const { style, groupedBy } = study.question
  const correction = query.data
  const drawing = useMemo(() => {
    const plain = blockOf(audit, 'As labelled')
    const groups = (correction?.groups ?? []).map(({ name, value }) => ({
      name,
      metric: value,
      compared: true,
      ungrouped: false,
    }))
    const blocks = [
      {
        ...plain,
        groups: plain.groups.filter(({ compared }) => compared).map((group) => ({ ...group, n: undefined })),
      },
      { name: 'Corrected', groups, gap: correction?.gap ?? {} },
    ]
    return groupPlot(blocks, style, { groups: groupedBy, blocks: 'estimate' })
  }, [audit, correction, groupedBy, style])
  return (
    <Part title={title} query={query} height={310}>
      {({ reason, assumption, witnesses, gap, cautions }) =>
        gap.value == null ? (
          <Declined title={title} what="The correction is declined." reason={reason ?? gap.reason} query={query.sent} />
        ) : (
          <Chart
            level={2}
            title={title}
            description="Wrong labels mix the groups, which tends to shrink a gap. This estimates it between the true groups."
            context={[...study.context, `Corrected from ${witnesses.join(', ')}`]}
            drawing={drawing}
            query={query.sent}
          >
            <Text size="sm">
              The corrected gap is <EstimateInline estimate={gap} format={decimal} />, against{' '}
              <b>{decimal(audit.disparity.gap.value ?? 0)}</b> as labelled.
            </Text>
            <Text size="xs" c="dimmed">
              It rests on {witnesses.join(', ')}, and on an assumption: {assumption}
            </Text>
            <Cautions cautions={cautions} />
          </Chart>
        )
      }
    </Part>
  )
}
