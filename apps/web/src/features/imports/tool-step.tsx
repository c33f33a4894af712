import { Button, Group, Text } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { TableOptions, Tool } from '../../generated/graphql.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Card } from '../../ui/page.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'
import type { ImportFormProps, TableFormProps } from './import-kind.ts'
import { ToolForm } from './kinds/tool.tsx'
import { TableOptionFields } from './table-options.tsx'
import { toolPreviewQuery } from './tool-preview.ts'
import type { Upload } from './upload.ts'

const descriptions: Record<Tool, string> = {
  LABEL_STUDIO: 'Annotations from Label Studio. Skips become abstentions; predictions and drafts are left out.',
  CVAT: 'Tags from CVAT, a file for each rater. Images without a tag are left out.',
  MTURK: 'Batch results from Mechanical Turk. Rejected work is left out.',
}

interface Props extends ImportFormProps, Pick<TableFormProps, 'scales'> {
  upload: Upload
  /** The field that names a new dataset. */
  destination: ReactNode
}

/** Sets up the import of another tool's export. */
export function ToolStep({ upload, scales, destination, onReady }: Props): ReactNode {
  const [table, setTable] = useState<TableOptions>({})
  const query = useApiQuery(
    toolPreviewQuery,
    { upload: upload.id, table },
    ({ upload }) => found(upload, 'upload').toolPreview ?? null,
    { keepPrevious: true },
  )
  const files = query.data?.files.map(({ name }) => name) ?? [upload.sample]
  const isZip = files.every((name) => /\.zip$/i.test(name))
  const isTable = files.length === 1 && /\.(csv|tsv|xlsx|jsonl)$/i.test(files[0]!)
  return (
    <Card level={2} title={upload.name} description={query.data ? descriptions[query.data.tool] : undefined}>
      {(isZip || isTable) && (
        <Group gap="xs">
          <Text size="sm" c="dimmed">
            Not after the ratings?
          </Text>
          <Button variant="default" size="compact-sm" onClick={() => changeUrl({ holds: isZip ? 'images' : 'table' })}>
            {isZip ? 'Import its photos' : 'Read it as a plain table'}
          </Button>
        </Group>
      )}
      <TableOptionFields fileName={files[0]!} sheets={[]} value={table} onChange={setTable} />
      {destination}
      <Loaded query={query} height={420}>
        {(preview) =>
          preview ? (
            <ToolForm
              key={JSON.stringify([preview.keys, preview.values].map((fields) => fields.map(({ name }) => name)))}
              preview={preview}
              scales={scales}
              onReady={(start) => onReady((target) => start({ ...target, table }))}
            />
          ) : (
            <Notice tone="caution">Read in this way, it is not an export of Label Studio, CVAT or MTurk.</Notice>
          )
        }
      </Loaded>
    </Card>
  )
}
