import { useEffect, type ReactNode } from 'react'
import { graphql } from '../../../generated/index.ts'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { JobOutcome } from '../../jobs/job-outcome.tsx'

const jobQuery = graphql(`
  query TrainIrisJob($id: ID!) {
    job(id: $id) {
      ...JobStatus
      trainedIrisModel {
        model
        version
      }
    }
  }
`)

function OpenModel({ model, version }: { model: string; version: number }): ReactNode {
  useEffect(() => changeUrl({ model, version: String(version), training: null }, { replace: true }), [model, version])
  return null
}

/** Follows a training, and then opens its model. */
export function TrainJob({ id }: { id: string }): ReactNode {
  return (
    <JobOutcome id={id} operation={jobQuery} cancelled="Cancelled, so no model was stored.">
      {({ trainedIrisModel }) => trainedIrisModel && <OpenModel {...trainedIrisModel} />}
    </JobOutcome>
  )
}
