import { Button, Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import { count, counted } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { GroupSupply } from '../group-supply.tsx'
import { lackOf } from './draft.ts'
import type { Plan } from './plan.ts'
import type { DraftProps } from './setting-cards.tsx'

export function PlanCheck({ query, draft, change }: DraftProps & { query: ApiQuery<Plan> }): ReactNode {
  const lack = lackOf(draft)
  if (lack) {
    return (
      <Text size="sm" c="dimmed">
        {lack}
      </Text>
    )
  }
  return (
    <Loaded query={query} height={200}>
      {(plan) => (
        <Stack gap="sm">
          <GroupSupply {...plan} />
          {plan.problem ? (
            <Notice tone="error">{plan.problem}</Notice>
          ) : (
            <Notice tone="success">
              The design fits. It trains {counted(plan.arms.length * Number(draft.seeds), 'model')}: one for each arm
              and seed.
            </Notice>
          )}
          {plan.largest.length > 0 && (
            <Group gap="xs">
              {plan.largest.map(({ trainSize, testSize }) => (
                <Button
                  key={testSize}
                  variant="default"
                  size="xs"
                  onClick={() => change({ trainSize: String(trainSize), testSize: String(testSize) })}
                >
                  Use train size {count(trainSize)} and test size {count(testSize)}
                </Button>
              ))}
            </Group>
          )}
          <Cautions cautions={plan.cautions} />
        </Stack>
      )}
    </Loaded>
  )
}
