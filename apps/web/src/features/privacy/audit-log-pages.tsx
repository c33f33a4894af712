'use client'
import { NativeSelect, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { AuditLogCategory, AuditLogPageFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { dateTime } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { keyOf, optionsOf } from '../../ui/options.ts'
import { Page } from '../../ui/page.tsx'
import { firstPage, Pager, useUrlPaging, type Paging } from '../../ui/pager.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { useDataset } from '../shell/dataset.ts'
import { Main } from '../shell/main.tsx'
import { useViewer } from '../shell/viewer.ts'

graphql(`
  fragment AuditLogPage on AuditLogEntryConnection {
    totalCount
    pageInfo {
      hasNextPage
      endCursor
    }
    nodes {
      id
      at
      description
      actor
      email
      address
      dataset
      target
      detail
    }
  }
`)
const serverQuery = graphql(`
  query ServerAuditLog($category: AuditLogCategory, $first: Int!, $after: String) {
    auditLog(category: $category, first: $first, after: $after) {
      ...AuditLogPage
    }
  }
`)
const datasetQuery = graphql(`
  query DatasetAuditLog($dataset: String!, $category: AuditLogCategory, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      auditLog(category: $category, first: $first, after: $after) {
        ...AuditLogPage
      }
    }
  }
`)

type Entry = AuditLogPageFragment['nodes'][number]

const CATEGORIES: Record<AuditLogCategory, string> = {
  ADMINISTRATION: 'Administration',
  EXPORT: 'Exports',
  DELETION: 'Deletions',
}
const PAGE_SIZE = 50
/** A download adds an entry without the page knowing. */
const LOADING = { keepPrevious: true, alwaysFresh: true }

const useCategory = (): AuditLogCategory | undefined => keyOf(CATEGORIES, useUrlState().category)

function Lines({ main, below }: { main: string; below: (string | null | undefined)[] }): ReactNode {
  return (
    <div style={{ minWidth: 170, overflowWrap: 'anywhere' }}>
      {main}
      <Text size="xs" c="dimmed">
        {below.filter(Boolean).join(' · ')}
      </Text>
    </div>
  )
}

const COLUMNS: Column<Entry>[] = [
  { header: 'What', cell: ({ description, target, detail }) => <Lines main={description} below={[target, detail]} /> },
  { header: 'Who', cell: ({ actor, email, address }) => <Lines main={actor} below={[email, address]} /> },
  { header: 'When', cell: ({ at }) => <span style={{ whiteSpace: 'nowrap' }}>{dateTime(at)}</span> },
]

interface Props {
  description: string
  query: ApiQuery<AuditLogPageFragment>
  paging: Paging
  columns: Column<Entry>[]
}

function AuditLog({ description, query, paging, columns }: Props): ReactNode {
  const category = useCategory()
  return (
    <Page title="Audit log" description={`${description} Nobody can change or remove an entry.`}>
      <Stack gap="sm">
        <NativeSelect
          label="Show"
          maw={220}
          data={[{ value: '', label: 'Everything' }, ...optionsOf(CATEGORIES)]}
          value={category ?? ''}
          onChange={(event) => changeUrl({ category: event.currentTarget.value, ...firstPage })}
        />
        <Loaded query={query} height={240}>
          {(log) => (
            <>
              <DataTable
                label="Audit log"
                empty={category ? 'Nothing of this kind has been recorded.' : 'Nothing has been recorded yet.'}
                rows={log.nodes}
                rowId={({ id }) => id}
                columns={columns}
              />
              <Pager paging={paging} connection={log} />
            </>
          )}
        </Loaded>
      </Stack>
    </Page>
  )
}

export function DatasetAuditLogPage(): ReactNode {
  const paging = useUrlPaging(PAGE_SIZE)
  const variables = { dataset: useDataset().slug, category: useCategory(), ...paging.page }
  const query = useApiQuery(datasetQuery, variables, ({ dataset }) => found(dataset).auditLog, LOADING)
  const description = 'Who gave access to this dataset, exported from it or deleted from it.'
  return <AuditLog {...{ description, query, paging }} columns={COLUMNS} />
}

function ServerAuditLog(): ReactNode {
  const paging = useUrlPaging(PAGE_SIZE)
  const query = useApiQuery(
    serverQuery,
    { category: useCategory(), ...paging.page },
    ({ auditLog }) => auditLog,
    LOADING,
  )
  const description = 'Administration, exports and deletions on this server, those of deleted datasets included.'
  const columns = [...COLUMNS, { header: 'Dataset', cell: ({ dataset }: Entry) => dataset }]
  return <AuditLog {...{ description, query, paging, columns }} />
}

export function ServerAuditLogPage(): ReactNode {
  return (
    <Main>
      {useViewer().administrator ? (
        <ServerAuditLog />
      ) : (
        <Page title="Not open to your role" description="Only administrators read the audit log of the whole server." />
      )}
    </Main>
  )
}
