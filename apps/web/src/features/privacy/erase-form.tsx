import { Button, Code, Group, Stack, Text, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { found, request } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { DataTable } from '../../ui/data-table.tsx'
import { Form } from '../../ui/form.tsx'
import { count, counted } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { JobOutcome } from '../jobs/job-outcome.tsx'
import { useDataset } from '../shell/dataset.ts'

const previewQuery = graphql(`
  query ErasurePreview($dataset: String!, $subject: String!) {
    dataset(slug: $dataset) {
      erasurePreview(subject: $subject) {
        counts {
          description
          count
        }
        sharedPhotos
      }
    }
  }
`)
const eraseMutation = graphql(`
  mutation EraseSubject($dataset: String!, $subject: String!, $confirm: String!) {
    eraseSubject(dataset: $dataset, subject: $subject, confirm: $confirm) {
      id
    }
  }
`)
const jobQuery = graphql(`
  query ErasureJob($id: ID!) {
    job(id: $id) {
      ...JobStatus
    }
  }
`)

function Confirmation({ subject, onStarted }: { subject: string; onStarted: (job: string) => void }): ReactNode {
  const { slug: dataset } = useDataset()
  const [confirm, setConfirm] = useState('')
  const preview = useApiQuery(previewQuery, { dataset, subject }, (data) => found(data.dataset).erasurePreview, {
    alwaysFresh: true,
  })
  const erasure = useMutation({
    mutationFn: () => request(eraseMutation, { dataset, subject, confirm }),
    onSuccess: ({ eraseSubject }) => onStarted(eraseSubject.id),
  })
  return (
    <Form
      destructive
      submit="Erase for ever"
      disabled={confirm !== subject || !preview.data}
      status={erasure}
      onSubmit={() => erasure.mutate()}
    >
      <Text size="sm">
        This removes the subject from every revision, and cannot be undone. It does not reach backups, earlier exports
        or models that were fitted to their data.
      </Text>
      <Loaded query={preview}>
        {({ counts, sharedPhotos }) => (
          <Stack gap="sm">
            <DataTable
              label="What goes with the subject"
              empty="The dataset holds only this subject's key."
              rows={counts}
              columns={[
                { header: 'What goes with the subject', cell: ({ description }) => description },
                { header: 'Count', end: true, cell: (row) => count(row.count) },
              ]}
            />
            {sharedPhotos > 0 && (
              <Notice tone="caution">
                {counted(sharedPhotos, 'photo')} of theirs will stay, because another image has the same bytes.
              </Notice>
            )}
          </Stack>
        )}
      </Loaded>
      <TextInput
        label={`Type ${subject} to confirm`}
        autoComplete="off"
        value={confirm}
        onChange={(event) => setConfirm(event.currentTarget.value)}
      />
    </Form>
  )
}

/** Shows what would go, asks for the key, and follows the job. */
export function EraseForm({ subject, onDone }: { subject: string; onDone: () => void }): ReactNode {
  const [job, setJob] = useState<string>()
  if (!job) return <Confirmation subject={subject} onStarted={setJob} />
  return (
    <JobOutcome id={job} operation={jobQuery} cancelled="Cancelled. If the erasure had begun, the server finishes it.">
      {() => (
        <Stack>
          <Notice tone="success" title="The subject is erased">
            The audit log does not name them. Note this number with their request: <Code>{job}</Code>
          </Notice>
          <Group>
            <Button onClick={onDone} autoFocus>
              Done
            </Button>
          </Group>
        </Stack>
      )}
    </JobOutcome>
  )
}
