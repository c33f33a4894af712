import { Anchor } from '@mantine/core'
import type { ReactNode } from 'react'
import type { SentQuery } from '../../api/use-api-query.ts'
import type { CaseStatus } from '../../generated/graphql.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count } from '../../ui/format.ts'
import { Section } from '../../ui/page.tsx'
import { Pager, type Paging } from '../../ui/pager.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { QueryButton } from '../results/query-button.tsx'
import { statusNames, type Queue, type Scope } from './cases.ts'
import { total } from './choice-row.tsx'
import { WithdrawRequests } from './withdraw-requests.tsx'

function votesText({ scale }: Queue, { votes }: Queue['queue']['nodes'][number]): string {
  return [...scale.categories, { value: undefined, label: 'cannot tell' }]
    .flatMap(({ value, label }) => {
      const given = total(votes.filter(({ category }) => category?.value === value))
      return given > 0 ? `${count(given)} × ${label}` : []
    })
    .join(', ')
}

function show(image: string): void {
  changeUrl({ image })
  scrollTo({ top: 0 })
}

interface Props {
  scope: Scope
  queue: Queue
  paging: Paging
  sent: SentQuery
}

export function QueueSection({ scope, queue, paging, sent }: Props): ReactNode {
  const current = useUrlState().image
  const having = (...statuses: CaseStatus[]): string =>
    count(total(queue.counts.filter(({ status }) => statuses.includes(status))))
  const requested = queue.counts.some((entry) => entry.status === 'REVIEW_REQUESTED' && entry.count > 0)
  return (
    <Section
      title="Queue"
      description={`${requested ? 'Images that were sent for review are at the top. ' : ''}Disputes that could move an image to another bucket come before the others, and the closest splits first.`}
      actions={
        <>
          {requested && <WithdrawRequests scope={scope} />}
          <QueryButton query={sent} of="Queue" />
        </>
      }
    >
      <Figures>
        {requested && <Figure label="Sent for review" value={having('REVIEW_REQUESTED')} />}
        <Figure label="Across a bucket boundary" value={having('ACROSS_BUCKETS')} />
        <Figure label="Other disputes" value={having('WITHIN_BUCKET', 'MOSTLY_ABSTAINED', 'UNSETTLED')} />
        {queue.referable && <Figure label="Sent to experts" value={having('REFERRED', 'EXPERTS_ANSWERED')} />}
        <Figure label="Settled by curators" value={having('DECIDED', 'UNCLASSIFIABLE')} />
        <Figure label="Agreed" value={having('AGREED')} />
      </Figures>
      <div>
        <DataTable
          label="Queue"
          empty="Nothing is in this part of the queue."
          rows={queue.queue.nodes}
          rowId={({ image }) => image.key}
          columns={[
            {
              header: 'Image',
              cell: ({ image: { key } }) => (
                <Anchor
                  component="button"
                  size="sm"
                  ta="left"
                  fw={key === current ? 700 : undefined}
                  aria-current={key === current}
                  onClick={() => show(key)}
                >
                  {key}
                </Anchor>
              ),
            },
            { header: 'Status', cell: ({ status }) => statusNames[status] },
            { header: 'Votes', cell: (row) => votesText(queue, row) },
          ]}
        />
        <Pager paging={paging} connection={queue.queue} />
      </div>
    </Section>
  )
}
