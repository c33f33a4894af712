'use client'
import { Anchor, Button, Code } from '@mantine/core'
import { useParams } from 'next/navigation'
import { useRef, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { ReportQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { count, dateTime } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Page, Section } from '../../ui/page.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { ReportFrame } from './report-frame.tsx'

const reportQuery = graphql(`
  query Report($dataset: String!, $id: ID!) {
    dataset(slug: $dataset) {
      report(id: $id) {
        title
        savedAt
        savedBy
        redactionNotice
        html: url(format: HTML)
        markdown: url(format: MARKDOWN)
        json: url(format: JSON)
        inputs {
          number
          description
          rowCount
          erasedRows
          sha256
          url
        }
      }
    }
  }
`)

type Report = NonNullable<NonNullable<ReportQuery['dataset']>['report']>

function Saved({ report }: { report: Report }): ReactNode {
  const { title, savedAt, savedBy, redactionNotice, html, markdown, json, inputs } = report
  const frame = useRef<HTMLIFrameElement>(null)
  return (
    <Page
      title="Report"
      description={`Saved by ${savedBy} on ${dateTime(savedAt)}.`}
      actions={
        <>
          {Object.entries({ HTML: html, Markdown: markdown, JSON: json }).map(([name, url]) => (
            <Button key={name} variant="default" component="a" href={url} download aria-label={`Download ${name}`}>
              {name}
            </Button>
          ))}
          <Button onClick={() => frame.current?.contentWindow?.print()}>Print</Button>
        </>
      }
    >
      {redactionNotice && <Notice tone="caution">{redactionNotice}</Notice>}
      <ReportFrame ref={frame} url={html} title={title} />
      {inputs.length > 0 && (
        <Section
          title="Download the inputs"
          description="Unlike the report, these tables name images, subjects and raters. Check before you share them."
        >
          <DataTable
            label="Frozen inputs"
            rows={inputs}
            columns={[
              {
                header: 'Table',
                cell: ({ number, url }) => (
                  <Anchor href={url} download size="sm" fw={500} style={{ whiteSpace: 'nowrap' }}>
                    Input {number}
                  </Anchor>
                ),
              },
              { header: 'Holds', cell: ({ description }) => description },
              {
                header: 'Rows',
                end: true,
                cell: ({ rowCount, erasedRows }) =>
                  count(rowCount) + (erasedRows > 0 ? ` (${count(erasedRows)} erased)` : ''),
              },
              { header: 'SHA-256 begins', cell: ({ sha256 }) => <Code>{sha256.slice(0, 12)}</Code> },
            ]}
          />
        </Section>
      )}
    </Page>
  )
}

export function ReportPage(): ReactNode {
  const { slug } = useDataset()
  const { id } = useParams<{ id: string }>()
  const query = useApiQuery(reportQuery, { dataset: slug, id }, ({ dataset }) => found(dataset).report ?? null)
  return (
    <Loaded query={query} height={560}>
      {(report) =>
        report ? (
          <Saved report={report} />
        ) : (
          <Page title="Report">
            <Empty
              title="This dataset has no such report"
              action={<LinkButton href={datasetPath(slug, 'reports')}>All reports</LinkButton>}
            >
              An owner may have deleted it.
            </Empty>
          </Page>
        )
      }
    </Loaded>
  )
}
