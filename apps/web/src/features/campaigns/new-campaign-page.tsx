'use client'
import { Box } from '@mantine/core'
import { useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { useApiMutation } from '../../api/use-api-mutation.ts'
import { graphql } from '../../generated/index.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import { ImageDetail } from '../images/image-detail.tsx'
import { useDataset } from '../shell/dataset.ts'
import { campaignPath, useCampaign } from './campaign.ts'
import { blankDesign, changesOf, copyOf, type Design } from './setup/design.ts'
import { nameOf } from './setup/faults.ts'
import { SetupForm } from './setup/setup-form.tsx'
import { useEdits } from './setup/use-edits.ts'

const createMutation = graphql(`
  mutation CreateCampaign(
    $dataset: String!
    $name: String!
    $where: Filter
    $questions: [QuestionInput!]
    $references: [ReferenceInput!]
    $settings: CampaignSettingsInput
  ) {
    createCampaign(
      dataset: $dataset
      name: $name
      where: $where
      questions: $questions
      references: $references
      settings: $settings
    ) {
      id
    }
  }
`)

function NewCampaignForm({ from = '', start }: { from?: string; start: Design }): ReactNode {
  const { slug } = useDataset()
  const router = useRouter()
  const editing = useEdits(`${slug}/new/${from}`, start)
  const { design, edits, forget } = editing
  const create = useApiMutation(createMutation, {
    onSuccess({ createCampaign }) {
      forget(edits)
      router.replace(campaignPath(slug, createCampaign.id))
    },
  })
  if (create.isSuccess) return null
  return (
    <SetupForm
      editing={editing}
      submit="Create draft"
      status={create}
      onSubmit={() => create.mutate({ dataset: slug, name: nameOf(design), ...changesOf(design) })}
    />
  )
}

/** With `from` in its URL, it starts as a copy of that campaign. With `scale`, its question is on that scale. */
export function NewCampaignPage(): ReactNode {
  const { from, scale } = useUrlState()
  const original = useCampaign(from)
  return (
    <Page
      title="New campaign"
      description="Only the title is needed now. It begins as a draft, which you can edit and preview before raters see it."
    >
      <Box maw={920}>
        {from === undefined ? (
          <NewCampaignForm
            key={scale}
            from={scale && `scale/${scale}`}
            start={scale ? { ...blankDesign, questions: [{ scale, prompt: '', panel: '' }] } : blankDesign}
          />
        ) : (
          <Loaded query={original} height={600}>
            {(campaign) => <NewCampaignForm key={from} from={from} start={copyOf(campaign)} />}
          </Loaded>
        )}
      </Box>
      <ImageDetail />
    </Page>
  )
}
