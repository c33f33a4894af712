import type { ReactNode } from 'react'
import { graphql } from '../../generated/index.ts'
import { ConfirmButton } from '../../ui/confirm-button.tsx'
import type { Scope } from './cases.ts'

const mutation = graphql(`
  mutation WithdrawReviewRequests($dataset: String!, $panel: String!) {
    withdrawReviewRequests(dataset: $dataset, panel: $panel)
  }
`)

export function WithdrawRequests({ scope: { dataset, panel } }: { scope: Scope }): ReactNode {
  return (
    <ConfirmButton
      label="Withdraw the requests"
      title="Withdraw the requests for review"
      operation={mutation}
      variables={{ dataset, panel }}
    >
      The images that were sent for review return to their usual places in the queue. Decisions stay.
    </ConfirmButton>
  )
}
