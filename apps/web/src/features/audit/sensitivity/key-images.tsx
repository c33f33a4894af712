import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { ImageRowFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { DataTable, type Column } from '../../../ui/data-table.tsx'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty, Section } from '../../../ui/page.tsx'
import { Pager, usePaging } from '../../../ui/pager.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { ImageDetail } from '../../images/image-detail.tsx'
import { keyColumn, thumbnailColumn } from '../../images/image-table.tsx'
import { LabelText } from '../../images/label-text.tsx'
import { QueryButton } from '../../results/query-button.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { auditOf } from '../results.ts'
import { SendForm } from './send-form.tsx'
import type { Study } from './study.ts'

const keyImagesQuery = graphql(`
  query AuditKeyImages(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
    $sources: [String!]
    $panels: [String!]
    $margin: Float
    $shown: [String!]
    $first: Int!
    $after: String
  ) {
    dataset(slug: $dataset) {
      audit(
        predictions: $predictions
        by: $by
        threshold: $threshold
        where: $where
        minGroupSize: $minGroupSize
        calibrationBins: $calibrationBins
        resampling: $resampling
      ) {
        labelSensitivity(metric: $metric, sources: $sources, panels: $panels, margin: $margin) {
          keyImages(first: $first, after: $after) {
            totalCount
            nodes {
              key
              url(size: THUMBNAIL)
              labels(sources: $shown) {
                source
                category {
                  label
                  swatch
                }
              }
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    }
  }
`)

const title = 'Labels that matter most'

type Row = Pick<ImageRowFragment, 'key' | 'url' | 'labels'>

const labelColumn = (name: string): Column<Row> => ({
  id: `source:${name}`,
  header: name,
  cell: ({ labels }) => <LabelText label={labels.find(({ source }) => source === name)} />,
})

export function KeyImages({ study, catalogue }: { study: Study; catalogue: Catalogue }): ReactNode {
  const mayCurate = useDataset().permissions.includes('CURATE')
  const paging = usePaging(5, study.variables)
  const shown = [...new Set([study.source.name, ...study.variables.sources])]
  const query = useApiQuery(
    keyImagesQuery,
    { ...study.variables, ...paging.page, shown },
    (answer) => found(auditOf(answer).labelSensitivity?.keyImages, 'result'),
    { keepPrevious: true },
  )
  const total = query.data?.totalCount ?? 0
  const havePixels = catalogue.imagesWithPixels > 0
  return (
    <Section
      title={title}
      description={`Ranked by how far the doubts of the ticked sources and panels move the gap, without regard to where the model errs. A second look at the first ones helps most.${mayCurate ? '' : ' A curator can send them for one.'}`}
      actions={
        <>
          <QueryButton query={query.sent} of={title} />
          {mayCurate && total > 0 && (
            <DialogButton label="Send for a second look" variant="filled" disabled={query.isPlaceholderData}>
              {() => <SendForm study={study} total={total} havePixels={havePixels} />}
            </DialogButton>
          )}
        </>
      }
    >
      <Loaded query={query} height={300}>
        {(images) =>
          images.totalCount === 0 ? (
            <Empty title="No label stands out">
              That takes a gap that can be measured, and a source or a panel that disputes a label across its groups.
            </Empty>
          ) : (
            <>
              <DataTable<Row>
                label={title}
                rows={images.nodes}
                rowId={({ key }) => key}
                columns={[
                  ...(havePixels ? [thumbnailColumn] : []),
                  { ...keyColumn, sortable: false },
                  ...shown.map(labelColumn),
                ]}
              />
              <Pager paging={paging} connection={images} />
            </>
          )
        }
      </Loaded>
      <ImageDetail />
    </Section>
  )
}
