import { NativeSelect, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { MeasuringState } from '../../generated/graphql.ts'
import { count, counted } from '../../ui/format.ts'
import { keyOf, optionsOf } from '../../ui/options.ts'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'

export type StateWords = Record<MeasuringState, string>

const STATES: StateWords = {
  MEASURED: 'With a colour',
  FAILED: 'With a reason for none',
  PENDING: 'Not measured yet',
}

export const useShownState = (): MeasuringState | undefined => keyOf(STATES, useUrlState().state)

export function StateSelect({ states = STATES }: { states?: StateWords }): ReactNode {
  return (
    <NativeSelect
      label="Show"
      value={useShownState() ?? ''}
      data={optionsOf({ '': 'All photos', ...states })}
      onChange={({ target }) => changeUrl({ state: target.value })}
    />
  )
}

interface Props<Failure extends string> {
  tally: { photos: number; measured: number; pending: number; failures: { failure: Failure; count: number }[] }
  /** Each in a few words. */
  failures: Record<Failure, string>
  states?: StateWords
}

export function TallyText<Failure extends string>({ tally, failures, states = STATES }: Props<Failure>): ReactNode {
  return (
    <Text size="sm" role="status">
      {[
        `${counted(tally.photos, 'photo')}: ${count(tally.measured)} ${states.MEASURED.toLowerCase()}`,
        ...tally.failures.map((group) => `${count(group.count)} ${failures[group.failure]}`),
        ...(tally.pending > 0 ? [`${count(tally.pending)} ${states.PENDING.toLowerCase()}`] : []),
      ].join(', ')}
      .
    </Text>
  )
}
