'use client'
import { Anchor, Button, Modal, Stack, Text, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import Link from 'next/link'
import { useState, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { quiet } from '../../ui/dialog-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { Pager, usePaging } from '../../ui/pager.tsx'
import { colours } from '../../ui/theme.ts'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { EraseForm } from './erase-form.tsx'

const subjectsQuery = graphql(`
  query Subjects($dataset: String!, $keyContains: String, $first: Int!, $after: String) {
    dataset(slug: $dataset) {
      subjects(keyContains: $keyContains, first: $first, after: $after) {
        totalCount
        pageInfo {
          hasNextPage
          endCursor
        }
        nodes {
          key
          attributes {
            name
            value
          }
        }
      }
    }
  }
`)

function Subjects({ onErase }: { onErase: (key: string) => void }): ReactNode {
  const { slug } = useDataset()
  // Not in the URL, where the browser's history would keep the key of whoever is erased.
  const [typed, setTyped] = useState('')
  const [keyContains] = useDebouncedValue(typed.trim(), 200)
  const paging = usePaging(25, keyContains)
  const variables = { dataset: slug, keyContains, ...paging.page }
  const query = useApiQuery(subjectsQuery, variables, ({ dataset }) => found(dataset).subjects, { keepPrevious: true })
  return (
    <Stack gap="sm">
      <TextInput
        label="Find by key"
        maw={300}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      <Loaded query={query} height={320}>
        {(subjects) => (
          <>
            <DataTable
              label="Subjects"
              empty="No subject has such a key."
              rows={subjects.nodes}
              rowId={({ key }) => key}
              columns={[
                {
                  header: 'Key',
                  cell: ({ key }) => (
                    <Anchor
                      component={Link}
                      size="sm"
                      fw={500}
                      style={{ whiteSpace: 'nowrap' }}
                      href={datasetPath(slug, 'images', { where: JSON.stringify({ subjects: [key] }) })}
                    >
                      {key}
                    </Anchor>
                  ),
                },
                {
                  header: 'Attributes',
                  cell: ({ attributes }) => (
                    <Text size="sm" c="dimmed">
                      {attributes.map(({ name, value }) => `${name}: ${value}`).join(' · ')}
                    </Text>
                  ),
                },
                {
                  header: 'Actions',
                  untitled: true,
                  end: true,
                  cell: ({ key }) => (
                    <Button {...quiet} color={colours.danger} aria-label={`Erase ${key}`} onClick={() => onErase(key)}>
                      Erase
                    </Button>
                  ),
                },
              ]}
            />
            <Pager paging={paging} connection={subjects} />
          </>
        )}
      </Loaded>
    </Stack>
  )
}

export function SubjectsPage(): ReactNode {
  // The dialog belongs to the page, since its row goes before it closes.
  const [erasing, setErasing] = useState<string>()
  const close = (): void => setErasing(undefined)
  return (
    <Page title="Subjects" description="The people in this dataset. Erase one who withdraws their consent.">
      {useDataset().subjectCount === 0 ? (
        <Empty title="No subjects">
          Subjects come from a subject column in a file, or from a pattern in the names of photos.
        </Empty>
      ) : (
        <Subjects onErase={setErasing} />
      )}
      {erasing !== undefined && (
        <Modal opened onClose={close} title={`Erase ${erasing}`}>
          <EraseForm subject={erasing} onDone={close} />
        </Modal>
      )}
    </Page>
  )
}
