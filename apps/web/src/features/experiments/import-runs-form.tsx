import { Checkbox, Stack, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { request } from '../../api/request.ts'
import { uploadFiles } from '../../api/upload.ts'
import { graphql } from '../../generated/index.ts'
import { Form } from '../../ui/form.tsx'
import { counted } from '../../ui/format.ts'
import { Failure, Notice } from '../../ui/notice.tsx'
import { JobFailure } from '../jobs/job-failure.tsx'
import { JobProgress } from '../jobs/job-progress.tsx'
import { isActive, useJob } from '../jobs/use-job.ts'
import { Cautions } from '../results/cautions.tsx'
import { useDataset } from '../shell/dataset.ts'

const importMutation = graphql(`
  mutation ImportExperimentPredictions($dataset: String!, $name: String!, $upload: ID!, $replace: Boolean!) {
    job: importExperimentPredictions(dataset: $dataset, name: $name, upload: $upload, replace: $replace) {
      id
    }
  }
`)

/** Takes the runs of an experiment that were trained elsewhere. */
export function ImportRunsForm({ name }: { name: string }): ReactNode {
  const { slug } = useDataset()
  const [file, setFile] = useState<File>()
  const [replace, setReplace] = useState(false)
  const start = useMutation({
    async mutationFn(file: File) {
      const upload = await uploadFiles([{ path: file.name, file }], new AbortController().signal, () => {})
      return (await request(importMutation, { dataset: slug, name, upload, replace })).job.id
    },
  })
  const { data: job, error } = useJob(start.data)
  const summary = job?.state === 'SUCCEEDED' && job.importSummary
  const working = start.isPending || (job ? isActive(job) : start.isSuccess && !error)
  return (
    <Stack>
      <Form
        submit="Import"
        status={{ error: start.error, isPending: working }}
        disabled={!file}
        onSubmit={() => file && start.mutate(file)}
      >
        <TextInput
          type="file"
          label="Predictions"
          description="A table with the columns seed, arm, key and score, as the trainer writes it. It may hold only some runs, but each must be whole."
          variant="unstyled"
          onChange={({ target }) => setFile(target.files?.[0])}
        />
        <Checkbox
          label="Replace the scores of finished runs"
          checked={replace}
          onChange={({ target }) => setReplace(target.checked)}
        />
      </Form>
      {job && isActive(job) && <JobProgress job={job} />}
      {job?.state === 'CANCELLED' && <Notice tone="caution">Cancelled. Import the file again for the rest.</Notice>}
      {job?.error && <JobFailure error={job.error} />}
      {summary && (
        <>
          <Notice tone="success">
            {summary.changed
              ? `Imported ${counted(summary.rows, 'score')}.`
              : 'The experiment already holds all of this.'}
          </Notice>
          <Cautions cautions={summary.warnings.map((message) => ({ message }))} />
        </>
      )}
      <Failure error={error} />
    </Stack>
  )
}
