import { SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { useUrlState } from '../../../ui/use-url-state.ts'
import { CheckLayout, fieldGrid } from './check-layout.tsx'
import { numberFaults, NumberInput, readNumbers, readSimulation, type FieldName } from './numbers.tsx'
import { plannedCheckQuery } from './queries.ts'

const planned: FieldName[] = ['darker', 'lighter', 'rSquared', 'correlations']

export function PlannedCheck(): ReactNode {
  const url = useUrlState()
  const faults = numberFaults(url, planned)
  const plan = {
    groupSizes: [...readNumbers(url, 'darker'), ...readNumbers(url, 'lighter')],
    rSquared: readNumbers(url, 'rSquared')[0],
    correlations: readNumbers(url, 'correlations'),
    ...readSimulation(url),
  }
  const query = useApiQuery(plannedCheckQuery, plan, (answer) => found(answer.syntheticConfoundingCheck), {
    enabled: faults.length === 0,
  })
  return (
    <CheckLayout
      {...{ query, faults }}
      noise={plan.noise}
      report={{ section: { syntheticConfounding: plan }, defaultTitle: 'Confounding check on a synthetic cohort' }}
    >
      <SimpleGrid {...fieldGrid}>
        {planned.map((name) => (
          <NumberInput key={name} name={name} />
        ))}
      </SimpleGrid>
    </CheckLayout>
  )
}
