'use client'
import { Anchor } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { ListedReportFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import { DataTable, type Column } from '../../ui/data-table.tsx'
import { dateTime } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { Pager, usePaging } from '../../ui/pager.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'

graphql(`
  fragment ListedReport on Report {
    id
    title
    savedAt
    savedBy
    redactedAt
    sections {
      kind
    }
  }
`)
const reportsQuery = graphql(`
  query Reports($dataset: String!, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      reports(first: $first, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          ...ListedReport
        }
      }
    }
  }
`)
const deleteMutation = graphql(`
  mutation DeleteReport($dataset: String!, $id: ID!) {
    deleteReport(dataset: $dataset, id: $id)
  }
`)

const deleteColumn = (dataset: string): Column<ListedReportFragment> => ({
  header: 'Actions',
  untitled: true,
  end: true,
  cell: ({ id, title }) => (
    <ConfirmButton label="Delete" title={`Delete “${title}”`} operation={deleteMutation} variables={{ dataset, id }}>
      The report and its frozen inputs are deleted for good. If it has been published, keep a copy of both first.
    </ConfirmButton>
  ),
})

const inWords = (field: string): string => field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)

export function ReportsPage(): ReactNode {
  const { slug, permissions } = useDataset()
  const paging = usePaging(50)
  const query = useApiQuery(reportsQuery, { dataset: slug, ...paging.page }, ({ dataset }) => found(dataset).reports, {
    keepPrevious: true,
    alwaysFresh: true,
  })
  return (
    <Page
      title="Reports"
      description="Analyses that were saved with “Save as a report”, ready to publish. A report reads the same after the data changes."
    >
      <Loaded query={query} height={200}>
        {(reports) =>
          reports.totalCount === 0 ? (
            <Empty title="No reports yet">
              Choose “Save as a report” on the Compare, Audit or Scores page, or on a panel’s Reliability tab.
            </Empty>
          ) : (
            <>
              <DataTable<ListedReportFragment>
                label="Reports"
                rows={reports.nodes}
                rowId={({ id }) => id}
                columns={[
                  {
                    header: 'Report',
                    cell: ({ id, title }) => (
                      <Anchor component={Link} href={datasetPath(slug, `reports/${id}`)} size="sm" fw={500}>
                        {title}
                      </Anchor>
                    ),
                  },
                  { header: 'Sections', cell: ({ sections }) => sections.map(({ kind }) => inWords(kind)).join(', ') },
                  {
                    header: 'Saved',
                    cell: ({ savedAt, redactedAt }) => dateTime(savedAt) + (redactedAt ? ', since redacted' : ''),
                  },
                  { header: 'By', cell: ({ savedBy }) => savedBy },
                  ...(permissions.includes('MANAGE') ? [deleteColumn(slug)] : []),
                ]}
              />
              <Pager paging={paging} connection={reports} />
            </>
          )
        }
      </Loaded>
    </Page>
  )
}
