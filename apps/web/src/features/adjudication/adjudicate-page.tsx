'use client'
import { Anchor, Checkbox, Group, NativeSelect, Stack } from '@mantine/core'
import Link from 'next/link'
import { useParams } from 'next/navigation'
import type { ReactNode } from 'react'
import type { CaseStatus } from '../../generated/graphql.ts'
import { DialogButton } from '../../ui/dialog-button.tsx'
import { count } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { firstPage, useUrlPaging, type Paging } from '../../ui/pager.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { panelPath } from '../panels/panel-path.ts'
import { groupingOptions } from '../scales/scale.ts'
import { useDataset } from '../shell/dataset.ts'
import { statusNames, useQueue, type Queue } from './cases.ts'
import { total } from './choice-row.tsx'
import { PublishForm } from './publish-form.tsx'
import { QueueSection } from './queue-section.tsx'
import { Workbench } from './workbench.tsx'

const PAGE_SIZE = 15

function Controls({ queue: { counts, scale, grouping } }: { queue: Queue }): ReactNode {
  const { status = '', names } = useUrlState()
  const groupings = groupingOptions(scale)
  const chooser = (name: string) => (event: { currentTarget: HTMLSelectElement }) =>
    changeUrl({ [name]: event.currentTarget.value, image: null, ...firstPage })
  return (
    <Group gap="sm" align="flex-end">
      <NativeSelect
        label="Show"
        size="xs"
        value={status}
        onChange={chooser('status')}
        data={[
          { value: '', label: `All that are open (${count(total(counts.filter(({ open }) => open)))})` },
          ...counts
            .filter((entry) => entry.count > 0 || entry.status === status)
            .map((entry) => ({ value: entry.status, label: `${statusNames[entry.status]} (${count(entry.count)})` })),
        ]}
      />
      <NativeSelect
        label="Buckets"
        size="xs"
        value={grouping.name}
        onChange={chooser('grouping')}
        data={groupings.some(({ value }) => value === grouping.name) ? groupings : [...groupings, grouping.name]}
      />
      <Checkbox
        label="Hide raters’ names"
        size="xs"
        mb={7}
        checked={names === 'hidden'}
        onChange={({ currentTarget }) =>
          changeUrl({ names: currentTarget.checked ? 'hidden' : null }, { replace: true })
        }
      />
    </Group>
  )
}

export function AdjudicatePage(): ReactNode {
  const { slug } = useDataset()
  const panel = decodeURIComponent(useParams<{ name: string }>().name)
  const { grouping, status = '' } = useUrlState()
  const scope = { dataset: slug, panel, grouping }
  const pages = useUrlPaging(PAGE_SIZE)
  const paging: Paging = {
    ...pages,
    go(place) {
      pages.go(place)
      changeUrl({ image: null }, { replace: true })
    },
  }
  const query = useQueue(scope, Object.hasOwn(statusNames, status) ? (status as CaseStatus) : undefined, paging)
  const loaded = query.data
  return (
    <Page
      title="Adjudicate"
      description={
        <>
          <Anchor component={Link} inherit href={panelPath(slug, panel)}>
            {panel}
          </Anchor>
          {loaded && ` · ${loaded.variable}`}
          {loaded?.publishedAs.length ? ` · published as ${loaded.publishedAs.join(', ')}` : ''}
        </>
      }
      actions={
        loaded && (
          <DialogButton variant="filled" label="Publish" title="Publish the panel" width="lg">
            {() => <PublishForm scope={scope} queue={loaded} />}
          </DialogButton>
        )
      }
    >
      <Loaded query={query} height={640}>
        {(queue) => (
          <Stack gap="lg">
            <Stack gap="sm">
              <Controls queue={queue} />
              <Workbench scope={scope} queue={queue} paging={paging} outdated={query.isPlaceholderData} />
            </Stack>
            <QueueSection scope={scope} queue={queue} paging={paging} sent={query.sent} />
          </Stack>
        )}
      </Loaded>
    </Page>
  )
}
