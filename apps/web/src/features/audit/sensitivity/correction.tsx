import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import type { NoiseCorrectionFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Cautions } from '../../results/cautions.tsx'
import { Chart } from '../../results/chart.tsx'
import { EstimateInline } from '../../results/estimate.tsx'
import { blockOf, groupPlot, type Block } from '../group-plot.ts'
import { Part } from '../part.tsx'
import type { Audit } from '../results.ts'
import { Declined } from './declined.tsx'
import { usePart } from './results.ts'
import { formatOf, type GapStudy, type Study } from './study.ts'

graphql(`
  fragment NoiseCorrection on NoiseCorrection {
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
`)

const title = 'The gap without label noise'

interface Props {
  study: GapStudy
  query: ApiQuery<NoiseCorrectionFragment>
  /** The groups as they are labelled. */
  plain: Block
}

export function CorrectionCard({ study, query, plain }: Props): ReactNode {
  const [style, { groupedBy }, format] = [study.measure, study.question, formatOf(study)]
  const correction = query.data
  const drawing = useMemo(() => {
    const groups = (correction?.groups ?? []).map(({ name, value }) => ({
      name,
      metric: value,
      compared: true,
      ungrouped: false,
    }))
    const blocks = [
      {
        ...plain,
        name: 'As labelled',
        groups: plain.groups.filter(({ compared }) => compared).map((group) => ({ ...group, n: undefined })),
      },
      { name: 'Corrected', groups, gap: correction?.gap ?? {} },
    ]
    return groupPlot(blocks, style, { groups: groupedBy, blocks: 'estimate' })
  }, [correction, groupedBy, plain, style])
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
              The corrected gap is <EstimateInline estimate={gap} format={format} />, against{' '}
              <b>{format(plain.gap.value ?? 0)}</b> as labelled.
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

export function Correction({ study, audit }: { study: Study; audit: Audit }): ReactNode {
  const query = usePart(study, 'correction', (part) => part)
  return <CorrectionCard study={study} query={query} plain={useMemo(() => blockOf(audit), [audit])} />
}
