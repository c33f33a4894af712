import { Radio, SimpleGrid, Stack, Text } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { TableOptions } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Card } from '../../ui/page.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import type { ImportFormProps, TableFormProps } from './import-kind.ts'
import { tableKinds } from './kinds/index.ts'
import { TableOptionFields } from './table-options.tsx'
import type { Upload } from './upload.ts'

const previewQuery = graphql(`
  query Preview($upload: ID!, $table: TableOptions) {
    upload(id: $upload) {
      preview(table: $table, rows: 20) {
        fileName
        columns
        rows
        sheets
        preset
      }
    }
  }
`)

function Mapping({ destination, ...props }: TableFormProps & { destination: ReactNode }): ReactNode {
  const kinds = tableKinds.filter(({ preset }) => !preset || preset === props.preview.preset)
  const wanted = useUrlState().kind
  const likeliest =
    kinds.find(({ title }) => title === wanted) ?? kinds.find(({ preset, suits }) => preset ?? suits?.(props.preview))
  const [title, setTitle] = useState((likeliest ?? kinds[0])?.title)
  const kind = kinds.find((kind) => kind.title === title)
  return (
    <Card level={2} title="What to import">
      {destination}
      <Radio.Group label="This file holds" value={title} onChange={setTitle}>
        <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} mt={6}>
          {kinds.map(({ title, description }) => (
            <Radio key={title} value={title} label={title} description={description} />
          ))}
        </SimpleGrid>
      </Radio.Group>
      {kind && <kind.Form key={kind.title} {...props} />}
    </Card>
  )
}

interface Props extends ImportFormProps, Pick<TableFormProps, 'scales'> {
  upload: Upload
  /** The field that names a new dataset. */
  destination: ReactNode
}

export function TableStep({ upload, onReady, ...props }: Props): ReactNode {
  const [table, setTable] = useState<TableOptions>({})
  const query = useApiQuery(
    previewQuery,
    { upload: upload.id, table },
    ({ upload }) => found(upload, 'upload').preview,
    { keepPrevious: true },
  )
  const preview = query.data
  return (
    <Stack>
      <Card level={2} title={upload.name} description="Its first rows. If they look wrong, say how to read it.">
        <TableOptionFields fileName={upload.sample} sheets={preview?.sheets ?? []} value={table} onChange={setTable} />
        <Loaded query={query} height={220}>
          {({ columns, rows }) => (
            <DataTable
              label="Preview"
              empty="The file has no rows under its header."
              maxHeight={185}
              rows={rows}
              columns={columns.map((header, index) => ({
                id: String(index),
                header,
                cell: (row: string[]) => (
                  <Text size="xs" truncate maw={200}>
                    {row[index]}
                  </Text>
                ),
              }))}
            />
          )}
        </Loaded>
      </Card>
      {preview && (
        <Mapping
          key={JSON.stringify(preview.columns)}
          preview={preview}
          file={{ upload: upload.id, table }}
          onReady={(start, options) => onReady((target) => start({ ...target, table }), options)}
          {...props}
        />
      )}
    </Stack>
  )
}
