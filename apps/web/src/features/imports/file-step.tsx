import { Button, Group, Paper, Stack, Text } from '@mantine/core'
import { Dropzone, type FileWithPath } from '@mantine/dropzone'
import IconUpload from '@tabler/icons-react/icons/IconUpload'
import { useMutation } from '@tanstack/react-query'
import { useEffect, useRef, useState, type ReactNode } from 'react'
import { uploadFiles, type NamedFile } from '../../api/upload.ts'
import { counted } from '../../ui/format.ts'
import { Failure } from '../../ui/notice.tsx'
import { ProgressBar } from '../../ui/progress-bar.tsx'
import { isToolExport } from './tool-preview.ts'
import type { Upload } from './upload.ts'

const pathsShown = 3
const picture = /\.(jpe?g|png|webp|tiff?|gif|bmp|avif|heic|heif)$/i
const zip = /\.zip$/i
const cmf = /\.cmf$/i
const toolFile = /\.(jsonl?|xml|zip|csv|tsv|xlsx)$/i
const oneTable =
  'Import one table at a time. Only .cmf files, and exports of Label Studio, CVAT or MTurk, can come several at once. For two lists of scores, start with the mated one.'
const isHidden = (path: string): boolean => path.split('/').some((part) => part.startsWith('.'))

/** Paths start inside a chosen folder, as they do when the command line is given one. */
function nameFiles(chosen: FileWithPath[]): { folder?: string; files: NamedFile[] } {
  const files = chosen.map((file) => ({
    file,
    path: (file.webkitRelativePath || file.path || file.name).replace(/^\.?\//, ''),
  }))
  const top = files[0]?.path.split('/')[0]
  const folder = files.every(({ path }) => path.startsWith(`${top}/`)) ? top : undefined
  const inside = folder ? files.map(({ file, path }) => ({ file, path: path.slice(folder.length + 1) })) : files
  return { folder, files: inside.filter(({ path }) => !isHidden(path)) }
}

export function FileStep({ onUploaded }: { onUploaded: (upload: Upload) => void }): ReactNode {
  const openFiles = useRef<() => void>(null)
  const folderInput = useRef<HTMLInputElement>(null)
  const running = useRef<AbortController>(null)
  const [share, setShare] = useState(0)
  useEffect(() => () => running.current?.abort(), [])

  const upload = useMutation({
    mutationFn: async (chosen: FileWithPath[]): Promise<Upload> => {
      const { folder, files } = nameFiles(chosen)
      const [first, ...rest] = files
      if (!first) throw new Error('There is no file to upload here.')
      const has = (name: RegExp): boolean => files.some(({ path }) => name.test(path))
      const saveFiles = files.every(({ path }) => cmf.test(path))
      const plainly = saveFiles ? 'cmf' : has(picture) || has(zip) ? 'images' : 'table'
      const mayBeTool =
        !saveFiles && !has(picture) && (rest.length === 0 || files.every(({ path }) => toolFile.test(path)))
      if (plainly === 'table' && rest.length > 0 && !mayBeTool) throw new Error(oneTable)
      setShare(0)
      running.current = new AbortController()
      const id = await uploadFiles([first, ...rest], running.current.signal, setShare)
      // Only a tool's file can fail this test, or a damaged zip. The next step says why.
      const holds = mayBeTool && (await isToolExport(id).catch(() => plainly === 'table')) ? 'tool' : plainly
      if (holds === 'table' && rest.length > 0) throw new Error(oneTable)
      return {
        id,
        holds,
        name: folder ?? (rest.length === 0 ? first.path : counted(files.length, 'file')),
        sample: files
          .slice(0, pathsShown + 1)
          .map(({ path }, index) => (index < pathsShown ? path : `… (${counted(files.length, 'file')})`))
          .join(', '),
      }
    },
  })
  const start = (chosen: FileWithPath[]): void => upload.mutate(chosen, { onSuccess: onUploaded })

  if (upload.isPending) {
    return (
      <Paper withBorder p="xl">
        <ProgressBar
          label="Uploading"
          share={share}
          onCancel={() => {
            running.current?.abort()
            upload.reset()
          }}
        />
      </Paper>
    )
  }
  return (
    <Stack>
      <Dropzone
        onDrop={start}
        openRef={openFiles}
        activateOnClick={false}
        activateOnKeyboard={false}
        useFsAccessApi={false}
        enablePointerEvents
        inputProps={{ 'aria-label': 'Files to import' }}
        py={48}
      >
        <Stack align="center" gap={6} ta="center">
          <IconUpload size={30} stroke={1.5} color="var(--mantine-primary-color-filled)" aria-hidden />
          <Text fw={600}>Drop a table, a folder of photos or a zip</Text>
          <Text size="sm" c="dimmed">
            Tables can be CSV, TSV, xlsx, JSON Lines or Parquet. Exports of Label Studio, CVAT and MTurk are recognised,
            as are a colorimeter’s .cmf files and bob’s score files. Nothing is imported until you say so.
          </Text>
          <Group mt="sm" justify="center">
            <Button onClick={() => openFiles.current?.()}>Choose files</Button>
            <Button variant="default" onClick={() => folderInput.current?.click()}>
              Choose a folder
            </Button>
          </Group>
        </Stack>
      </Dropzone>
      {/* React's types do not know `webkitdirectory`. */}
      <input
        ref={folderInput}
        type="file"
        hidden
        aria-label="Folder to import"
        {...{ webkitdirectory: '' }}
        onChange={(event) => start([...(event.currentTarget.files ?? [])])}
      />
      <Failure error={upload.error} />
    </Stack>
  )
}
