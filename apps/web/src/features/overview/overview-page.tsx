'use client'
import { Group, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Empty, Page, Section } from '../../ui/page.tsx'
import { JobList } from '../jobs/job-list.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { SourceCard } from '../sources/source-card.tsx'
import { AttributeList } from './attribute-list.tsx'
import { ExportMenu } from './export-menu.tsx'
import { History } from './history.tsx'
import { PredictionList } from './prediction-list.tsx'

const overviewQuery = graphql(`
  query Overview($dataset: String!) {
    dataset(slug: $dataset) {
      revision
      imagesWithPixels
      panels {
        name
      }
      sources {
        ...SourceSummary
      }
      predictionSets {
        ...PredictionSetSummary
      }
    }
  }
`)

export function OverviewPage(): ReactNode {
  const { slug, name, description, permissions, imageCount, subjectCount, sourceCount } = useDataset()
  const query = useApiQuery(overviewQuery, { dataset: slug }, ({ dataset }) => found(dataset))
  const mayCurate = permissions.includes('CURATE')
  return (
    <Page
      title={name}
      description={description}
      actions={
        <>
          {sourceCount > 0 && <ExportMenu />}
          {sourceCount > 1 && <LinkButton href={datasetPath(slug, 'compare')}>Compare sources</LinkButton>}
        </>
      }
    >
      <Loaded query={query} height={420}>
        {({ revision, imagesWithPixels, sources, panels, predictionSets }) => (
          <Stack gap="lg">
            <Figures>
              <Figure label="Images" value={count(imageCount)} note={`${count(imagesWithPixels)} with pixels`} />
              <Figure label="Subjects" value={count(subjectCount)} />
              <Figure label="Label sources" value={count(sourceCount)} />
              <Figure label="Revision" value={count(revision)} />
            </Figures>
            <Section title="Label sources">
              {sources.length === 0 && panels.length > 0 ? (
                <Empty
                  title="Only ratings so far"
                  action={<LinkButton href={datasetPath(slug, 'panels')}>See the panels</LinkButton>}
                >
                  Publishing a panel makes a label source of its votes. Single raters can be compared already.
                </Empty>
              ) : sources.length === 0 ? (
                <Empty
                  title="No labels yet"
                  action={
                    mayCurate && (
                      <Group gap="xs" justify="center">
                        <LinkButton href={datasetPath(slug, 'import')}>Import a file</LinkButton>
                        {imagesWithPixels > 0 && (
                          <LinkButton href={datasetPath(slug, 'campaigns/new')} variant="default">
                            Have the photos rated
                          </LinkButton>
                        )}
                      </Group>
                    )
                  }
                >
                  Import a file of labels, or collect them from raters in a campaign.
                </Empty>
              ) : (
                <SimpleGrid cols={{ base: 1, md: 2 }}>
                  {sources.map((source) => (
                    <SourceCard key={source.name} source={source} query={query.sent} />
                  ))}
                </SimpleGrid>
              )}
            </Section>
            <PredictionList sets={predictionSets} />
          </Stack>
        )}
      </Loaded>
      <AttributeList />
      <History />
      {mayCurate && <JobList />}
    </Page>
  )
}
