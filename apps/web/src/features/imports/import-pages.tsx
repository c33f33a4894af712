'use client'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { useDataset } from '../shell/dataset.ts'
import { Main } from '../shell/main.tsx'
import { useViewer } from '../shell/viewer.ts'
import { ImportWizard } from './import-wizard.tsx'

const builtInScalesQuery = graphql(`
  query BuiltInScales {
    scales {
      name
      title
      categories {
        value
        label
      }
    }
  }
`)
const datasetScalesQuery = graphql(`
  query DatasetScales($dataset: String!) {
    dataset(slug: $dataset) {
      scales {
        name
        title
        categories {
          value
          label
        }
      }
    }
  }
`)

const description =
  'Labels, ratings, attributes, subjects, predictions, scores, readings or photos. An import is all or nothing, and repeating it changes nothing.'

export function NewImportPage(): ReactNode {
  const { mayCreateDatasets } = useViewer()
  const scales = useApiQuery(builtInScalesQuery, {}, ({ scales }) => scales)
  return (
    <Main>
      {mayCreateDatasets ? (
        <Page title="Import" description={description}>
          <Loaded query={scales} height={280}>
            {(scales) => <ImportWizard scales={scales} />}
          </Loaded>
        </Page>
      ) : (
        <Page
          title="Not open to your role"
          description="Guests cannot create datasets. To import into one that you curate, open it first."
        />
      )}
    </Main>
  )
}

export function DatasetImportPage(): ReactNode {
  const dataset = useDataset().slug
  const scales = useApiQuery(datasetScalesQuery, { dataset }, ({ dataset }) => found(dataset).scales)
  return (
    <Page title="Import" description={description}>
      <Loaded query={scales} height={280}>
        {(scales) => <ImportWizard dataset={dataset} scales={scales} />}
      </Loaded>
    </Page>
  )
}
