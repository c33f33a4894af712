import { Anchor, Button, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import { type ApiQuery, useApiQuery } from '../../../api/use-api-query.ts'
import type { ReadingListQuery, ReadingListQueryVariables } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { type Column, DataTable } from '../../../ui/data-table.tsx'
import { quiet } from '../../../ui/dialog-button.tsx'
import { decimal } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Failure } from '../../../ui/notice.tsx'
import { Pager, type Paging, usePaging } from '../../../ui/pager.tsx'
import { colours } from '../../../ui/theme.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { useDataset } from '../../shell/dataset.ts'
import { itaText, Swatch } from './swatch.tsx'

const listQuery = graphql(`
  query ReadingList(
    $dataset: String!
    $set: String!
    $subject: String
    $deviationAbove: Float
    $withdrawn: Boolean! = false
    $first: Int
    $after: String
  ) {
    dataset(slug: $dataset) {
      readingSet(name: $set) {
        readings(
          subject: $subject
          deviationAbove: $deviationAbove
          withdrawn: $withdrawn
          first: $first
          after: $after
        ) {
          totalCount
          pageInfo {
            hasNextPage
            endCursor
          }
          nodes {
            set
            number
            subject
            image
            site
            side
            repeat
            device
            time
            hex
            lab {
              l
              a
              b
            }
            ita
            itaReason
            melanin
            erythema
            deviation
            withdrawn
          }
        }
      }
    }
  }
`)
const withdrawMutation = graphql(`
  mutation WithdrawReading($dataset: String!, $set: String!, $number: Int!) {
    withdrawReading(dataset: $dataset, set: $set, number: $number)
  }
`)
const restoreMutation = graphql(`
  mutation RestoreReading($dataset: String!, $set: String!, $number: Int!) {
    restoreReading(dataset: $dataset, set: $set, number: $number)
  }
`)

type Readings = NonNullable<NonNullable<ReadingListQuery['dataset']>['readingSet']>['readings']
type Reading = Readings['nodes'][number]
type Scope = Omit<ReadingListQueryVariables, 'dataset' | 'first' | 'after'>

export interface ReadingList {
  query: ApiQuery<Readings>
  paging: Paging
  scope: Scope
}

export function useReadingList(scope: Scope, pageSize = 10): ReadingList {
  const paging = usePaging(pageSize, scope)
  const query = useApiQuery(
    listQuery,
    { dataset: useDataset().slug, ...scope, ...paging.page },
    ({ dataset }) => found(found(dataset).readingSet, 'reading set').readings,
    { keepPrevious: true },
  )
  return { query, paging, scope }
}

/** Times without an offset are stored as UTC, so only UTC shows them as their file did. */
const moment = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' })
const unbroken = (text: ReactNode): ReactNode => <span style={{ whiteSpace: 'nowrap' }}>{text}</span>
const figure = (value: number | null | undefined): string => (value == null ? '' : decimal(value, 1))
const placeOf = ({ site, side }: Reading): string => [site, side?.toLowerCase()].filter(Boolean).join(', ')

function columnsFor(rows: Reading[], limit: number, { subject: only }: Scope): Column<Reading>[] {
  const ifAny = (field: keyof Reading, column: Column<Reading>): Column<Reading>[] =>
    rows.some((row) => row[field] != null) ? [column] : []
  const subjectLink = ({ subject }: Reading): ReactNode =>
    subject && (
      <Anchor component="button" fz="inherit" onClick={() => changeUrl({ subject })}>
        {unbroken(subject)}
      </Anchor>
    )
  const deviation = ({ deviation }: Reading): ReactNode =>
    deviation != null && deviation > limit ? (
      <Text span fz="inherit" fw={600} c={colours.danger}>
        {unbroken(`${figure(deviation)}, flagged`)}
      </Text>
    ) : (
      figure(deviation)
    )
  return [
    { header: 'Colour', cell: ({ hex }) => <Swatch hex={hex} width={36} height={20} /> },
    ...(only ? [] : ifAny('subject', { header: 'Subject', cell: subjectLink })),
    ...ifAny('image', { header: 'Image', cell: ({ image }) => unbroken(image) }),
    ...ifAny(rows.some(({ site }) => site) ? 'site' : 'side', {
      header: 'Site',
      cell: (row) => unbroken(placeOf(row)),
    }),
    { header: 'Repeat', end: true, cell: ({ repeat }) => repeat },
    { header: 'L*', end: true, cell: ({ lab }) => figure(lab.l) },
    { header: 'a*', end: true, cell: ({ lab }) => figure(lab.a) },
    { header: 'b*', end: true, cell: ({ lab }) => figure(lab.b) },
    {
      header: 'ITA',
      end: true,
      cell: ({ ita, itaReason }) => <span title={itaReason ?? undefined}>{itaText(ita)}</span>,
    },
    ...ifAny('deviation', { header: 'ΔE from repeats', end: true, cell: deviation }),
    ...ifAny('melanin', { header: 'Melanin', end: true, cell: ({ melanin }) => figure(melanin) }),
    ...ifAny('erythema', { header: 'Erythema', end: true, cell: ({ erythema }) => figure(erythema) }),
    ...ifAny('device', { header: 'Device', cell: ({ device }) => unbroken(device) }),
    ...ifAny('time', { header: 'Time', cell: ({ time }) => time && unbroken(moment.format(new Date(time))) }),
  ]
}

interface Props {
  label: string
  list: ReadingList
  /** Of a repeat's deviation. */
  limit: number
  empty?: string
}

export function ReadingTable({ label, list: { query, paging, scope }, limit, empty }: Props): ReactNode {
  const { slug: dataset, permissions } = useDataset()
  const withdraw = useApiMutation(withdrawMutation, { done: 'Withdrawn. It can be restored.' })
  const restore = useApiMutation(restoreMutation, { done: 'Restored.' })
  const action: Column<Reading> = {
    header: 'Action',
    untitled: true,
    end: true,
    cell({ set, number, withdrawn }) {
      const [verb, change] = withdrawn ? (['Restore', restore] as const) : (['Withdraw', withdraw] as const)
      return (
        <Button
          {...quiet}
          aria-label={`${verb} reading ${number}`}
          disabled={change.isPending}
          onClick={() => change.mutate({ dataset, set, number })}
        >
          {verb}
        </Button>
      )
    },
  }
  return (
    <Loaded query={query}>
      {(readings) => (
        <>
          <DataTable
            label={label}
            empty={empty}
            rows={readings.nodes}
            rowId={({ number }) => String(number)}
            columns={[...columnsFor(readings.nodes, limit, scope), ...(permissions.includes('CURATE') ? [action] : [])]}
          />
          <Pager paging={paging} connection={readings} />
          <Failure error={withdraw.error ?? restore.error} />
        </>
      )}
    </Loaded>
  )
}
