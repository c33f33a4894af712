'use client'
import { Group, NativeSelect, Skeleton, Text, Title } from '@mantine/core'
import dynamic from 'next/dynamic'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../api/use-api-query.ts'
import type { ExampleDataQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { SyntheticBadge } from '../datasets/synthetic-badge.tsx'
import { examples } from './examples.ts'

const Editor = dynamic(() => import('./editor.tsx').then(({ Editor }) => Editor), {
  ssr: false,
  loading: () => <Skeleton height={480} role="status" aria-label="Loading" aria-busy />,
})

const datasetsQuery = graphql(`
  query ExampleDatasets {
    datasets {
      nodes {
        slug
        permissions
        sourceCount
      }
    }
  }
`)
const dataQuery = graphql(`
  query ExampleData($dataset: String!) {
    dataset(slug: $dataset) {
      slug
      synthetic
      panels {
        name
      }
      predictionSets {
        name
      }
      sources {
        name
        scale {
          name
        }
      }
    }
  }
`)

function Console({ dataset }: ExampleDataQuery): ReactNode {
  const url = useUrlState()
  const sources = dataset?.sources ?? []
  const [a, b] =
    sources
      .map(({ scale }) => sources.filter((other) => other.scale.name === scale.name))
      .find((same) => same.length > 1) ?? []
  const values = {
    dataset: dataset?.slug,
    a: a?.name,
    b: b?.name,
    panel: dataset?.panels[0]?.name,
    predictions: dataset?.predictionSets[0]?.name,
  }
  const offered = examples.filter(({ needs }) => needs.every((name) => values[name]))
  const example = url.query ? undefined : (offered.find(({ title }) => title === url.example) ?? offered[0])
  const query = url.query ?? example?.query.toString().trim()
  const variables = example ? JSON.stringify(values, example.needs, 2) : url.variables
  return (
    <>
      <Group px="lg" py="xs" gap="4px 16px">
        <Title order={1} size="h2">
          GraphiQL
        </Title>
        <Text size="sm" c="dimmed" mr="auto">
          Queries and mutations run as you, on the live data.
        </Text>
        {dataset?.synthetic && variables?.includes(JSON.stringify(dataset.slug)) && <SyntheticBadge />}
        <NativeSelect
          size="xs"
          label="Example"
          styles={{ root: { display: 'flex', alignItems: 'center', gap: 8 } }}
          data={[...(example ? [] : [{ value: '', label: 'Examples…' }]), ...offered.map(({ title }) => title)]}
          value={example?.title ?? ''}
          onChange={(event) => changeUrl({ example: event.currentTarget.value, query: null, variables: null })}
        />
      </Group>
      <Editor key={`${query}${variables}`} query={query} variables={variables} />
    </>
  )
}

function ConsoleOn({ dataset }: { dataset: string }): ReactNode {
  return (
    <Loaded query={useApiQuery(dataQuery, { dataset }, (answer) => answer)} height={480}>
      {(answer) => <Console {...answer} />}
    </Loaded>
  )
}

export function GraphiqlPage(): ReactNode {
  const readable = useApiQuery(datasetsQuery, {}, ({ datasets }) =>
    datasets.nodes.filter(({ permissions }) => permissions.includes('READ')),
  )
  return (
    <main id="main" tabIndex={-1}>
      <Loaded query={readable} height={480}>
        {(datasets) => {
          const dataset = datasets.find(({ sourceCount }) => sourceCount > 1) ?? datasets[0]
          return dataset ? <ConsoleOn dataset={dataset.slug} /> : <Console dataset={null} />
        }}
      </Loaded>
    </main>
  )
}
