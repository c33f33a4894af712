'use client'
import { Stack } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import { ImageDetail } from '../images/image-detail.tsx'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import { Cautions } from '../results/cautions.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { AgreementSection } from './agreement-section.tsx'
import { BreakdownSection } from './breakdown-section.tsx'
import { readComparison, type Comparison } from './comparison.ts'
import { Controls } from './controls.tsx'
import { Headline } from './headline.tsx'
import { ImageDrawer } from './image-drawer.tsx'
import { useRaterPanels, type RaterPanel } from './rater-sources.ts'
import { useAgreement, useBucketShift } from './results.ts'
import { ShiftSection } from './shift-section.tsx'

const heading = {
  title: 'Compare two sources',
  description: 'How far do two labellings agree, and how many images change bucket?',
}

function SaveComparison({ comparison }: { comparison: Comparison }): ReactNode {
  const { shift, agreement, breakdown } = comparison
  const { a, b, grouping, groupingB, where } = shift
  if (!useAgreement(comparison).data?.n) return null
  return (
    <SaveReportButton
      section={{ agreement: { a, b, grouping, groupingB, where, unknown: agreement.unknown, by: breakdown?.by } }}
      defaultTitle={`Agreement between ${a} and ${b}`}
    />
  )
}

function Results({ catalogue, comparison }: { catalogue: Catalogue; comparison: Comparison }): ReactNode {
  const agreement = useAgreement(comparison)
  const shift = useBucketShift(comparison)
  return (
    <Loaded query={agreement} height={560}>
      {(result) => (
        <Stack gap="lg">
          <Stack gap="xs">
            <Headline agreement={result} shift={shift.data} />
            <Cautions cautions={[...result.cautions, ...(shift.data?.cautions ?? [])]} />
          </Stack>
          {result.n === 0 ? (
            <Empty title="Nothing to compare">
              No {result.unit.toLowerCase()} has a label from both sources
              {comparison.shift.where && ' and passes the filter'}.
            </Empty>
          ) : (
            <>
              <AgreementSection comparison={comparison} agreement={result} query={agreement.sent} />
              <ShiftSection comparison={comparison} query={shift} />
              <BreakdownSection catalogue={catalogue} comparison={comparison} />
              <ImageDrawer
                catalogue={catalogue}
                comparison={comparison}
                categories={result.categories}
                buckets={shift.data?.buckets.map(({ name }) => name) ?? []}
              />
              <ImageDetail />
            </>
          )}
        </Stack>
      )}
    </Loaded>
  )
}

function Compare({ catalogue, panels }: { catalogue: Catalogue; panels: RaterPanel[] }): ReactNode {
  const url = useUrlState()
  const comparison = readComparison(useDataset().slug, catalogue, panels, url)
  const { a, b } = comparison.shift
  const unnamed = !url.a || !url.b
  // The default pair changes as sources are added, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ a, b }, { replace: true })
  }, [a, b, unnamed])
  return (
    <Page {...heading} actions={comparison.a && comparison.b && <SaveComparison comparison={comparison} />}>
      <Stack gap="md">
        <Controls catalogue={catalogue} panels={panels} comparison={comparison} />
        {comparison.a && comparison.b ? (
          <Results catalogue={catalogue} comparison={comparison} />
        ) : (
          <Notice tone="error">This dataset has no label source “{comparison.a ? b : a}”. Choose another.</Notice>
        )}
      </Stack>
    </Page>
  )
}

function TooFew({ sourceCount }: { sourceCount: number }): ReactNode {
  const { slug, permissions } = useDataset()
  return (
    <Empty
      title="A comparison needs two label sources"
      action={
        permissions.includes('CURATE') && <LinkButton href={datasetPath(slug, 'import')}>Import labels</LinkButton>
      }
    >
      This dataset has {sourceCount === 0 ? 'none' : 'one'}.
    </Empty>
  )
}

export function ComparePage(): ReactNode {
  const [catalogue, panels] = [useCatalogue(), useRaterPanels()]
  const raterCount = panels.data?.reduce((sum, { raters }) => sum + raters.totalCount, 0) ?? 0
  const sourceCount = raterCount + (catalogue.data?.sources.length ?? 0)
  if (catalogue.data && panels.data && sourceCount >= 2)
    return <Compare catalogue={catalogue.data} panels={panels.data} />
  return (
    <Page {...heading}>
      <Loaded query={catalogue} height={560}>
        {() => (
          <Loaded query={panels} height={560}>
            {() => <TooFew sourceCount={sourceCount} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
