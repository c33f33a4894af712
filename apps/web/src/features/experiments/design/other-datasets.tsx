import { Button, NativeSelect, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { found, request } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { OtherImagesInput } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { quiet } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { Failure } from '../../../ui/notice.tsx'
import { Card } from '../../../ui/page.tsx'
import { catalogueQuery, useCatalogue } from '../../datasets/catalogue.ts'
import { currentDatasetQuery, DatasetContext, useDataset } from '../../shell/dataset.ts'
import type { ExperimentImagesInput } from './draft.ts'
import { ImagesFields, suggestedImages } from './images-fields.tsx'

const datasetsQuery = graphql(`
  query ExperimentDatasets {
    datasets(first: 1000) {
      nodes {
        slug
        name
        permissions
      }
    }
  }
`)

const MOST_OTHERS = 9

interface FieldsProps {
  images: OtherImagesInput
  onChange: (changes: Partial<ExperimentImagesInput>) => void
}

function OwnFields(props: FieldsProps): ReactNode {
  return (
    <Loaded query={useCatalogue()} height={240}>
      {(catalogue) => (
        <Stack gap="sm">
          <ImagesFields catalogue={catalogue} {...props} />
        </Stack>
      )}
    </Loaded>
  )
}

/** Inside it, the other dataset is the current one, so that filters and pickers offer its values. */
function OtherFields(props: FieldsProps): ReactNode {
  const query = useApiQuery(currentDatasetQuery, { dataset: props.images.dataset }, ({ dataset }) => found(dataset))
  return (
    <Loaded query={query} height={240}>
      {(dataset) => (
        <DatasetContext value={dataset}>
          <OwnFields {...props} />
        </DatasetContext>
      )}
    </Loaded>
  )
}

/** It starts with the first dataset's choices, as far as it has the same source and attribute. */
async function startingImages(dataset: string, first: ExperimentImagesInput): Promise<OtherImagesInput> {
  const catalogue = found((await request(catalogueQuery, { dataset })).dataset)
  const { source, grouping, target, positive, negative } = first
  return {
    ...{ dataset, ...suggestedImages(catalogue) },
    ...(catalogue.sources.some(({ name }) => name === source) && { source, grouping }),
    ...(catalogue.attributes.some(({ name }) => name === target) && { target, positive, negative }),
  }
}

interface Props {
  first: ExperimentImagesInput
  others: OtherImagesInput[]
  onChange: (others: OtherImagesInput[]) => void
}

export function OtherDatasets({ first, others, onChange }: Props): ReactNode {
  const used = [useDataset().slug, ...others.map(({ dataset }) => dataset)]
  const datasets = useApiQuery(datasetsQuery, {}, ({ datasets }) => datasets.nodes)
  const offered = (datasets.data ?? [])
    .filter(({ slug, permissions }) => !used.includes(slug) && permissions.includes('CURATE'))
    .map(({ slug, name }) => ({ value: slug, label: name === slug ? name : `${name} (${slug})` }))
  const add = useMutation({
    mutationFn: (dataset: string) => startingImages(dataset, first),
    onSuccess: (images) => onChange([...others, images]),
  })
  return (
    <>
      {others.map((images, at) => (
        <section key={images.dataset} aria-label={`Images of ${images.dataset}`}>
          <Card
            level={2}
            title={`Images of ${images.dataset}`}
            description="Its groups must have the same names. Nothing is copied, and its predictions go to it."
            actions={
              <Button
                {...quiet}
                aria-label={`Remove ${images.dataset}`}
                onClick={() => onChange(others.toSpliced(at, 1))}
              >
                Remove
              </Button>
            }
          >
            <OtherFields images={images} onChange={(changes) => onChange(others.with(at, { ...images, ...changes }))} />
          </Card>
        </section>
      ))}
      {offered.length > 0 && others.length < MOST_OTHERS && (
        <NativeSelect
          aria-label="Add images from another dataset"
          maw={320}
          data={[{ value: '', label: 'Add images from another dataset…' }, ...offered]}
          value=""
          disabled={add.isPending}
          onChange={({ target }) => add.mutate(target.value)}
        />
      )}
      <Failure error={add.error ?? datasets.error} />
    </>
  )
}
