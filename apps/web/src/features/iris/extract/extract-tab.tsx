import { Group, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty } from '../../../ui/page.tsx'
import { useUrlState } from '../../../ui/use-url-state.ts'
import { imageAttributes } from '../../datasets/fields.ts'
import { MeasureJob } from '../../measuring/measure-job.tsx'
import { StateSelect, TallyText } from '../../measuring/tally.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { ExtractForm } from './extract-form.tsx'
import { EyeDialog } from './eye-dialog.tsx'
import { EyeGallery } from './eye-gallery.tsx'
import { FAILURES } from './eye.ts'

const tallyQuery = graphql(`
  query IrisTally($dataset: String!) {
    dataset(slug: $dataset) {
      attributes {
        name
        of
      }
      irisTally {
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

export function ExtractTab(): ReactNode {
  const { slug, permissions } = useDataset()
  const { job } = useUrlState()
  const curates = permissions.includes('CURATE')
  const query = useApiQuery(tallyQuery, { dataset: slug }, ({ dataset }) => found(dataset))
  return (
    <Loaded query={query} height={400}>
      {({ attributes, irisTally }) =>
        irisTally.photos === 0 ? (
          <Empty title="No photos yet">
            Import faces or close-ups of eyes, and their irises can be extracted here.
          </Empty>
        ) : (
          <Stack gap="md">
            <Group align="flex-end" gap="sm">
              <StateSelect />
              {curates && (
                <DialogButton label="Extract irises" variant="filled">
                  {(close) => <ExtractForm attributes={imageAttributes(attributes)} onStart={close} />}
                </DialogButton>
              )}
            </Group>
            <Text size="sm" c="dimmed" maw={760}>
              Open an eye to see each stage of its extraction{curates && ', or to correct it'}. Left and right are the
              person’s own. These are the colours of the photos, uncorrected: light and camera change them.
            </Text>
            {curates && job && <MeasureJob id={job} />}
            <TallyText tally={irisTally} failures={FAILURES} />
            <EyeGallery />
            <EyeDialog />
          </Stack>
        )
      }
    </Loaded>
  )
}
