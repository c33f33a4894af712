import { Button, NativeSelect, NumberInput, Radio, Stack, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { found, request } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { SendForRelabellingMutation, SendForRelabellingMutationVariables } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { count, counted } from '../../../ui/format.ts'

import { Notice } from '../../../ui/notice.tsx'
import { campaignPath } from '../../campaigns/campaign.ts'
import { panelPath } from '../../panels/panel-path.ts'
import { useDataset } from '../../shell/dataset.ts'
import { inputsOf, type Study } from './study.ts'

const sendMutation = graphql(`
  mutation SendForRelabelling(
    $dataset: String!
    $audit: AuditInput!
    $sensitivity: LabelSensitivityInput!
    $count: Int!
    $campaign: RelabellingCampaign
    $panel: String
  ) {
    sendForRelabelling(
      dataset: $dataset
      audit: $audit
      sensitivity: $sensitivity
      count: $count
      campaign: $campaign
      panel: $panel
    ) {
      sent
      skipped {
        reason
        count
      }
      campaign {
        id
      }
    }
  }
`)

const campaignsQuery = graphql(`
  query CampaignsToCopy($dataset: String!) {
    dataset(slug: $dataset) {
      campaigns(first: 100) {
        nodes {
          name
          settings {
            title
          }
        }
      }
    }
  }
`)

const usualCount = 100
/** The API's limit. */
const mostSent = 10_000

/** The button that had the focus is gone, and React's autoFocus passes over links. */
const takeFocus = (link: HTMLElement | null): void => link?.focus()

function Outcome({
  result: { sent, skipped, campaign },
  panel,
}: {
  result: SendForRelabellingMutation['sendForRelabelling']
  panel: string
}): ReactNode {
  const { slug } = useDataset()
  const images = `${counted(sent, 'image')} ${sent === 1 ? 'is' : 'are'}`
  return (
    <Stack align="flex-start">
      <Notice tone={sent > 0 ? 'success' : 'caution'}>
        {sent === 0
          ? 'No image was sent.'
          : campaign
            ? `${images} in a new draft campaign. Add raters and start it. Then tick its panel here, to see what the new ratings change.`
            : `${images} at the top of the adjudication queue of ${panel}. Once they are decided, publish the panel’s labels and audit by those.`}
        {skipped.map(({ reason, count: many }) => (
          <div key={reason}>
            {count(many)} skipped. {reason}
          </div>
        ))}
      </Notice>

      <Button
        component={Link}
        ref={takeFocus}
        href={campaign ? campaignPath(slug, campaign.id) : panelPath(slug, panel, 'adjudicate')}
      >
        Open the {campaign ? 'campaign' : 'queue'}
      </Button>
    </Stack>
  )
}

interface Props {
  study: Study
  /** How many labels matter. */
  total: number
  havePixels: boolean
}

export function SendForm({ study, total, havePixels }: Props): ReactNode {
  const { dataset } = study.variables
  const client = useQueryClient()
  const campaigns =
    useApiQuery(campaignsQuery, { dataset }, (answer) => found(answer.dataset).campaigns.nodes).data ?? []
  const panels = [...new Set([...study.variables.panels, ...study.offers.panels.map(({ name }) => name)])]
  const form = useForm({
    initialValues: {
      count: Math.min(usualCount, total),
      to: havePixels || panels.length === 0 ? 'campaign' : 'panel',
      ...{ name: '', like: '', panel: panels[0] ?? '' },
    },
    validate: { count: (value) => (value >= 1 ? null : 'Give a number, at least 1.') },
  })
  const send = useMutation({
    mutationFn: (variables: SendForRelabellingMutationVariables) => request(sendMutation, variables),
    // Sending changes no figure here, so other pages are marked as stale and no analysis runs again.
    onSuccess: () => client.invalidateQueries({ refetchType: 'none' }),
  })
  if (send.data) return <Outcome result={send.data.sendForRelabelling} panel={send.variables.panel ?? ''} />

  // Raters see a campaign's name, so it says nothing of the model.
  const taken = new Set(campaigns.map(({ name }) => name))
  const names = Array.from({ length: taken.size + 1 }, (_, at) => `second-look-${at + 1}`)
  const freeName = names.find((name) => !taken.has(name))!
  const { to, name, like, panel } = form.values
  const destination =
    to === 'campaign' ? { campaign: { name: name.trim() || freeName, like: like || null } } : { panel }
  return (
    <Form
      submit="Send"
      status={send}
      disabled={to === 'campaign' && !havePixels}
      onSubmit={form.onSubmit(({ count }) => send.mutate({ dataset, ...inputsOf(study), count, ...destination }))}
    >
      <NumberInput
        label="How many images"
        description={`From the top of the list of ${count(total)}.`}
        data-autofocus
        hideControls
        allowDecimal={false}
        min={1}
        max={Math.min(total, mostSent)}
        {...form.getInputProps('count')}
      />
      <Radio.Group label="Send them to" {...form.getInputProps('to')}>
        <Stack gap="xs" mt={4}>
          <Radio
            value="campaign"
            label="A new campaign"
            disabled={!havePixels}
            description={
              havePixels
                ? 'Raters label them afresh. It begins as a draft.'
                : 'Raters need photos, and this dataset has none. Import them first.'
            }
          />
          <Radio
            value="panel"
            label="Adjudication"
            disabled={panels.length === 0}
            description={
              panels.length > 0
                ? 'A curator decides each, seeing a panel’s votes.'
                : 'That needs a panel, and this dataset has none.'
            }
          />
        </Stack>
      </Radio.Group>
      {to === 'panel' && <NativeSelect label="Panel" data={panels} {...form.getInputProps('panel')} />}
      {to === 'campaign' && havePixels && (
        <TextInput
          label="Name of the campaign"
          description="Letters, digits, hyphens and underscores."
          placeholder={freeName}
          {...form.getInputProps('name')}
        />
      )}
      {to === 'campaign' && campaigns.length > 0 && (
        <NativeSelect
          label="Copy the texts and settings of"
          data={[
            { value: '', label: 'No campaign' },
            ...campaigns.map(({ name, settings }) => ({ value: name, label: settings.title })),
          ]}
          {...form.getInputProps('like')}
        />
      )}
    </Form>
  )
}
