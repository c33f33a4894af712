import { Group, NativeSelect, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { SkinMask } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { keyOf } from '../../../ui/options.ts'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { imageAttributes } from '../../datasets/fields.ts'
import { MeasureJob } from '../../measuring/measure-job.tsx'
import { StateSelect, TallyText, useShownState } from '../../measuring/tally.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { Gallery } from './gallery.tsx'
import { FAILURES, MASKS } from './measurement.ts'
import { SkinForm } from './skin-form.tsx'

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

export function MeasureTab(): ReactNode {
  const { slug, permissions } = useDataset()
  const url = useUrlState()
  const mask: SkinMask = keyOf(MASKS, url.mask) ?? 'CIRCLE'
  const state = useShownState()
  const curates = permissions.includes('CURATE')
  const query = useApiQuery(tallyQuery, { dataset: slug, mask }, ({ dataset }) => found(dataset), {
    keepPrevious: true,
  })

  return (
    <Loaded query={query} height={400}>
      {({ attributes, skinTally }) =>
        skinTally.photos === 0 ? (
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
              <StateSelect />
              {curates && (
                <DialogButton label="Measure photos" variant="filled">
                  {(close) => <SkinForm mask={mask} attributes={imageAttributes(attributes)} onStart={close} />}
                </DialogButton>
              )}
            </Group>
            <Text size="sm" c="dimmed" maw={760}>
              {MASKS[mask].description} These are the colours of the photos, uncorrected: light and camera change them.
            </Text>
            {curates && url.job && <MeasureJob id={url.job} />}
            <TallyText tally={skinTally} failures={FAILURES} />
            <Gallery mask={mask} state={state} />
          </Stack>
        )
      }
    </Loaded>
  )
}
