import { Stack, Text, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useRouter } from 'next/navigation'
import { useEffect, useState, type ReactNode } from 'react'
import { request } from '../../api/request.ts'
import type { ReportSectionInput } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DialogButton } from '../../ui/dialog-button.tsx'
import { Form } from '../../ui/form.tsx'
import { Failure } from '../../ui/notice.tsx'
import { JobFailure } from '../jobs/job-failure.tsx'
import { JobProgress } from '../jobs/job-progress.tsx'
import { isActive, useJob } from '../jobs/use-job.ts'
import { datasetPath, useDataset } from '../shell/dataset.ts'

const saveMutation = graphql(`
  mutation SaveReport($dataset: String!, $title: String!, $sections: [ReportSectionInput!]!) {
    saveReport(dataset: $dataset, title: $title, sections: $sections) {
      id
    }
  }
`)

const LONGEST_TITLE = 200

interface Props {
  section: ReportSectionInput
  defaultTitle: string
}

function SaveForm({ section, defaultTitle }: Props): ReactNode {
  const { slug } = useDataset()
  const router = useRouter()
  const [title, setTitle] = useState(defaultTitle.slice(0, LONGEST_TITLE))
  // Starting the job changes nothing on the page, so its analyses are not loaded again.
  const save = useMutation({ mutationFn: () => request(saveMutation, { dataset: slug, title, sections: [section] }) })
  const id = save.data?.saveReport.id
  const { data: job, error } = useJob(id)
  const saved = job?.state === 'SUCCEEDED'
  useEffect(() => {
    if (saved) router.push(datasetPath(slug, `reports/${id}`))
  }, [id, router, saved, slug])
  const working = save.isPending || saved || (job ? isActive(job) : id !== undefined && !error)
  return (
    <Stack>
      <Form submit="Save" status={{ error: save.error, isPending: working }} onSubmit={() => working || save.mutate()}>
        <Text size="sm">
          A report freezes these figures with their arguments, seeds and input labels. It cannot be edited, and everyone
          who can read this dataset sees it.
        </Text>
        <TextInput
          label="Title"
          required
          data-autofocus
          maxLength={LONGEST_TITLE}
          value={title}
          onChange={(event) => setTitle(event.currentTarget.value)}
        />
      </Form>
      {job && isActive(job) && <JobProgress job={job} />}
      {job?.error && <JobFailure error={job.error} />}
      <Failure error={error} />
    </Stack>
  )
}

/** Saves one analysis as a report, and then opens it. */
export function SaveReportButton({ label = 'Save as a report', ...props }: Props & { label?: string }): ReactNode {
  return <DialogButton label={label}>{() => <SaveForm {...props} />}</DialogButton>
}
