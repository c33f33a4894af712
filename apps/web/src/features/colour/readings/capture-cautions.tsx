import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { useDataset } from '../../shell/dataset.ts'

const cautionsQuery = graphql(`
  query CaptureCautions($dataset: String!, $readings: String!) {
    dataset(slug: $dataset) {
      colours(of: { readings: $readings }) {
        cautions {
          code
          message
        }
      }
    }
  }
`)

export function CaptureCautions({ readings }: { readings: string }): ReactNode {
  const query = useApiQuery(cautionsQuery, { dataset: useDataset().slug, readings }, ({ dataset }) =>
    // That the data is synthetic holds for the whole page, whose frame says so.
    found(found(dataset).colours).cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA'),
  )
  return (
    <Loaded query={query} height={40}>
      {(cautions) => <Cautions cautions={cautions} />}
    </Loaded>
  )
}
