import { SimpleGrid, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { IrisStageName } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { EyeProps } from './eye.ts'

const stagesQuery = graphql(`
  query IrisStages($dataset: String!, $image: String!, $side: EyeSide!) {
    dataset(slug: $dataset) {
      irisStages(image: $image, side: $side) {
        name
        url
      }
    }
  }
`)

const STAGES: Record<IrisStageName, string> = {
  ORIGINAL: 'Resized',
  GREY: 'In grey',
  FILLED: 'Reflections filled',
  EDGES: 'Vertical edges',
  CLEANED: 'Cleaned edges, and the circle',
  IRIS: 'The iris',
  REFLECTIONS: 'Its reflections',
  FINAL: 'The pixels kept',
}

export function Stages({ image, eye }: EyeProps): ReactNode {
  const variables = { dataset: useDataset().slug, image: image.key, side: eye.side }
  const query = useApiQuery(stagesQuery, variables, ({ dataset }) => found(dataset).irisStages ?? [])
  return (
    <Loaded query={query} height={320}>
      {(stages) => (
        <SimpleGrid component="ol" aria-label="Stages" cols={{ base: 2, sm: 4 }} spacing="xs" m={0} p={0}>
          {stages.map(({ name, url }, at) => (
            <li key={name} style={{ listStyle: 'none' }}>
              <img
                src={url}
                alt={`Stage ${at + 1}`}
                style={{ display: 'block', width: '100%', borderRadius: 4, border: '1px solid var(--line)' }}
              />
              <Text size="xs" c="dimmed" mt={2}>
                {at + 1}. {STAGES[name]}
              </Text>
            </li>
          ))}
        </SimpleGrid>
      )}
    </Loaded>
  )
}
