import { Text } from '@mantine/core'
import type { ColumnSort } from '@tanstack/react-table'
import { useState, type ReactNode } from 'react'
import type { EstimateFragment, ParticipantFragment, ParticipantStatus } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { count, dateTime, decimal, percent } from '../../../ui/format.ts'
import { attributesText } from '../../panels/rater-fields.tsx'
import { ToneBadge, type Tone } from '../state-badge.tsx'
import { RaterActions, whoIs } from './rater-actions.tsx'

graphql(`
  fragment Participant on Participant {
    rater {
      id
      name
      kind
      excluded
      attributes {
        name
        value
      }
    }
    email
    accountName
    workerId
    status
    blind
    answered
    skipped
    medianSeconds
    lastAnswerAt
    goldAnswered
    goldAccuracy {
      ...Estimate
    }
    repeats
    selfConsistency {
      ...Estimate
    }
  }
`)

const statuses: Record<ParticipantStatus, [label: string, tone: Tone]> = {
  NO_ACCESS: ['No access', 'plain'],
  NOT_STARTED: ['Not started', 'plain'],
  QUALIFYING: ['Qualifying', 'good'],
  ACTIVE: ['Active', 'good'],
  NOT_QUALIFIED: ['Not qualified', 'caution'],
  LOW_ACCURACY: ['Paused: low accuracy', 'caution'],
  PAUSED_BY_CURATOR: ['Paused', 'caution'],
  EXCLUDED: ['Excluded', 'caution'],
}

const Aside = ({ children, wrap }: { children: ReactNode; wrap?: boolean }): ReactNode => (
  <Text size="xs" c="dimmed" style={{ whiteSpace: wrap ? undefined : 'nowrap' }}>
    {children}
  </Text>
)

const share = ({ value, low, high }: EstimateFragment, of: number): ReactNode =>
  value == null ? (
    'n/a'
  ) : (
    <>
      {percent(value, 0)} of {count(of)}
      <Aside>
        {percent(low!, 0)} to {percent(high!, 0)}
      </Aside>
    </>
  )

type RaterColumn = Column<ParticipantFragment> & { rank?: (row: ParticipantFragment) => number | null | undefined }

const columns: RaterColumn[] = [
  {
    header: 'Rater',
    cell(row) {
      const { rater, accountName, blind } = row
      const traits = [accountName, rater.name, rater.kind === 'EXPERT' && 'expert', attributesText(rater.attributes)]
      return (
        <>
          <Text size="sm" truncate maw={230} title={whoIs(row)}>
            {whoIs(row)}
          </Text>
          <Aside wrap>{traits.filter(Boolean).join(' · ')}</Aside>
          {!blind && <ToneBadge tone="caution">Not blind: can look up ratings</ToneBadge>}
        </>
      )
    },
  },
  {
    header: 'Status',
    cell: ({ status, lastAnswerAt }) => (
      <>
        <ToneBadge tone={statuses[status][1]}>{statuses[status][0]}</ToneBadge>
        {lastAnswerAt && <Aside>{dateTime(lastAnswerAt)}</Aside>}
      </>
    ),
  },
  {
    header: 'Answered',
    end: true,
    rank: ({ answered }) => answered,
    cell: ({ answered, skipped }) => (
      <>
        {count(answered)}
        {skipped > 0 && <Aside>{count(skipped)} skipped</Aside>}
      </>
    ),
  },
  {
    header: 'Median time',
    end: true,
    rank: ({ medianSeconds }) => medianSeconds,
    cell: ({ medianSeconds }) => (medianSeconds == null ? 'n/a' : `${decimal(medianSeconds, 1)} s`),
  },
  {
    header: 'Gold accuracy',
    end: true,
    rank: ({ goldAccuracy }) => goldAccuracy.value,
    cell: ({ goldAccuracy, goldAnswered }) => share(goldAccuracy, goldAnswered),
  },
  {
    header: 'Self-consistency',
    end: true,
    rank: ({ selfConsistency }) => selfConsistency.value,
    cell: ({ selfConsistency, repeats }) => share(selfConsistency, repeats),
  },
  { header: 'Actions', untitled: true, end: true, cell: (row) => <RaterActions participant={row} /> },
]

/** Raters without a value come last, either way. */
function sorted(rows: ParticipantFragment[], sort: ColumnSort | undefined): ParticipantFragment[] {
  const rank = columns.find(({ header }) => header === sort?.id)?.rank
  if (!rank) return rows
  const place = (row: ParticipantFragment): number => {
    const value = rank(row)
    return value == null ? Number.MAX_VALUE : sort?.desc ? -value : value
  }
  return rows.toSorted((a, b) => place(a) - place(b))
}

interface Props {
  rows: ParticipantFragment[]
  /** Whether these are all the raters. Sorting one page of several would hide the worst of the others. */
  whole: boolean
  empty: string
}

export function RaterTable({ rows, whole, empty }: Props): ReactNode {
  const [chosen, setSort] = useState<ColumnSort>()
  const sort = whole ? chosen : undefined
  return (
    <>
      <DataTable
        label="Raters"
        empty={empty}
        rows={sorted(rows, sort)}
        rowId={({ rater }) => rater.id}
        columns={columns.map((column) => ({ ...column, sortable: whole && 'rank' in column }))}
        sort={sort}
        onSort={setSort}
      />
      {rows.some(({ status }) => status === 'NO_ACCESS') && (
        <Aside wrap>
          A rater has “No access” until they accept their invitation, or after they are removed from the dataset.
        </Aside>
      )}
    </>
  )
}
