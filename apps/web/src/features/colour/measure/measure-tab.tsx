import { Group, NativeSelect, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { SkinMask, MeasuringState } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { count, counted } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useDataset } from '../../shell/dataset.ts'
import { Gallery } from './gallery.tsx'
import { MeasureForm } from './measure-form.tsx'
import { MeasureJob } from './measure-job.tsx'
import { FAILURES, MASKS } from './measurement.ts'

const tallyQuery = graphql(`
  query SkinTally($dataset: String!, $mask: SkinMask!) {
    dataset(slug: $dataset) {
      attributes {
        name
        of
      }
      skinTally(mask: $mask) {
        photos
        measured
        pending
        failures {
          failure
          count
        }
      }
    }
  }
`)

const STATES: Record<MeasuringState, string> = {
  MEASURED: 'With a colour',
  FAILED: 'With a reason for none',
  PENDING: 'Not measured yet',
}

const keyOf = <Key extends string>(choices: Record<Key, unknown>, given?: string): Key | undefined =>
  (Object.keys(choices) as Key[]).find((key) => key === given)

export function MeasureTab(): ReactNode {
  const { slug, permissions } = useDataset()
  const url = useUrlState()
  const mask: SkinMask = keyOf(MASKS, url.mask) ?? 'CIRCLE'
  const state = keyOf(STATES, url.state)
  const curates = permissions.includes('CURATE')
  const query = useApiQuery(tallyQuery, { dataset: slug, mask }, ({ dataset }) => found(dataset), {
    keepPrevious: true,
  })

  return (
    <Loaded query={query} height={400}>
      {({ attributes, skinTally: { photos, measured, pending, failures } }) =>
        photos === 0 ? (
          <Empty title="No photos yet">Import photos, and their skin colour can be measured here.</Empty>
        ) : (
          <Stack gap="md">
            <Group align="flex-end" gap="sm">
              <NativeSelect
                label="Mask"
                value={mask}
                data={Object.entries(MASKS).map(([value, { label }]) => ({ value, label }))}
                onChange={({ target }) => changeUrl({ mask: target.value })}
              />
              <NativeSelect
                label="Show"
                value={state ?? ''}
                data={Object.entries({ '': 'All photos', ...STATES }).map(([value, label]) => ({ value, label }))}
                onChange={({ target }) => changeUrl({ state: target.value })}
              />
              {curates && (
                <DialogButton label="Measure photos" variant="filled">
                  {(close) => (
                    <MeasureForm
                      mask={mask}
                      attributes={attributes.flatMap(({ name, of }) => (of === 'IMAGE' ? name : []))}
                      onStart={(job) => {
                        close()
                        changeUrl({ job }, { replace: true })
                      }}
                    />
                  )}
                </DialogButton>
              )}
            </Group>
            <Text size="sm" c="dimmed" maw={760}>
              {MASKS[mask].description} These are the colours of the photos, uncorrected: light and camera change them.
            </Text>
            {curates && url.job && <MeasureJob id={url.job} />}
            <Text size="sm" role="status">
              {[
                `${counted(photos, 'photo')}: ${count(measured)} with a colour`,
                ...failures.map((group) => `${count(group.count)} ${FAILURES[group.failure]}`),
                ...(pending > 0 ? [`${count(pending)} not measured yet`] : []),
              ].join(', ')}
              .
            </Text>
            <Gallery mask={mask} state={state} />
          </Stack>
        )
      }
    </Loaded>
  )
}
