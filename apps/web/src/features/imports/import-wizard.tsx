import { Button, Stack, Text, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { slugify } from '../../ui/format.ts'
import { Card } from '../../ui/page.tsx'
import { Steps } from '../../ui/steps.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'
import { useJob } from '../jobs/use-job.ts'
import { FileStep } from './file-step.tsx'
import type { ImportFormProps, StartImport, TableFormProps } from './import-kind.ts'
import { ImagesForm } from './kinds/images.tsx'
import { SaveFilesForm } from './kinds/readings.tsx'
import { RunStep, type Run } from './run-step.tsx'
import { TableStep } from './table-step.tsx'
import { ToolStep } from './tool-step.tsx'
import { uploadChoices, useUpload, type Upload } from './upload.ts'

const steps = ['File', 'Set up', 'Check', 'Import']

interface Props extends Pick<TableFormProps, 'scales'> {
  /** Without it, the wizard asks for a dataset. */
  dataset?: string
}

function Import({ dataset, scales, upload, onRestart }: Props & { upload: Upload; onRestart: () => void }): ReactNode {
  // Loose files go by their number, which is no name for a dataset.
  const suggested = /^[\d,]+ files$/.test(upload.name) ? '' : slugify(upload.name.replace(/\.\w+$/, ''))
  const [slug, setSlug] = useState(dataset ?? suggested)
  const launch = useMutation({
    mutationFn: ({ start, run }: { start: StartImport; run: Run; direct: boolean }) =>
      start({ dataset: slug, upload: upload.id, ...run }),
  })
  const job = useJob(launch.data?.job.id)
  const current = launch.variables
  const check: ImportFormProps['onReady'] = (start, { direct } = { direct: false }) =>
    launch.mutate({ start, direct, run: { dryRun: !direct, replace: false } })
  const destination = dataset === undefined && (
    <TextInput
      label="Dataset"
      description="Its slug: lower-case letters, digits and hyphens. It is created if it is new."
      required
      maw={440}
      value={slug}
      onChange={(event) => setSlug(event.currentTarget.value)}
    />
  )
  return (
    <>
      <Steps names={steps} current={current ? (current.run.dryRun ? 2 : 3) : 1} />
      {/* Hidden, not removed, so that going back finds the form as it was left. */}
      <div hidden={current !== undefined}>
        {upload.holds === 'tool' ? (
          <ToolStep upload={upload} scales={scales} destination={destination} onReady={check} />
        ) : upload.holds === 'table' ? (
          <TableStep upload={upload} scales={scales} destination={destination} onReady={check} />
        ) : (
          <Card
            level={2}
            title={upload.name}
            description={
              upload.holds === 'cmf'
                ? 'A colorimeter’s save files. A label such as Neck 5 is a site and a repeat.'
                : 'A photo’s key is its name without the extension.'
            }
          >
            <Text size="sm" c="dimmed">
              {upload.sample}
            </Text>
            {destination}
            {upload.holds === 'cmf' ? <SaveFilesForm onReady={check} /> : <ImagesForm onReady={check} />}
          </Card>
        )}
        <Button variant="subtle" mt="xs" onClick={onRestart}>
          Choose another file
        </Button>
      </div>
      {current && (
        <RunStep
          run={current.run}
          direct={current.direct}
          job={job.data}
          error={launch.error ?? job.error}
          onRun={(run) => launch.mutate({ ...current, run })}
          onBack={launch.reset}
          onRestart={onRestart}
        />
      )}
    </>
  )
}

export function ImportWizard(props: Props): ReactNode {
  const upload = useUpload()
  const restart = (): void => changeUrl({ upload: null, name: null, holds: null, sample: null })
  return (
    <Stack>
      {upload ? (
        <Import key={upload.id} {...props} upload={upload} onRestart={restart} />
      ) : (
        <>
          <Steps names={steps} current={0} />
          <FileStep onUploaded={(upload) => changeUrl(uploadChoices(upload))} />
        </>
      )}
    </Stack>
  )
}
