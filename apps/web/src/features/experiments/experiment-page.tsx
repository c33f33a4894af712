import type { ReactNode } from 'react'
import { dateTime } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'
import { DesignTab } from './design-tab.tsx'
import { useExperiment } from './experiment.ts'
import { ResultsTab } from './results-tab.tsx'
import { RunsTab } from './runs-tab.tsx'
import { TrainingStatus } from './training-status.tsx'

export function ExperimentPage({ name }: { name: string }): ReactNode {
  const { slug, permissions } = useDataset()
  const query = useExperiment(name)
  const { data } = query
  return (
    <Page
      title={name}
      description={data && `A granularity experiment, drawn by ${data.recordedBy} on ${dateTime(data.recordedAt)}.`}
      actions={
        <>
          {data && permissions.includes('CURATE') && (
            <LinkButton variant="default" href={datasetPath(slug, 'experiments/new', { from: name })}>
              Run with other labels
            </LinkButton>
          )}
          {data?.results && (
            <SaveReportButton section={{ experiment: { name } }} defaultTitle={`Label granularity: ${name}`} />
          )}
        </>
      }
    >
      {data && <TrainingStatus experiment={data} />}
      <Loaded query={query} height={480}>
        {(experiment) => (
          <UrlTabs
            label="Parts of the experiment"
            tabs={[
              { value: 'results', label: 'Results', body: <ResultsTab experiment={experiment} query={query.sent} /> },
              { value: 'runs', label: 'Runs', body: <RunsTab name={name} /> },
              { value: 'design', label: 'Design', body: <DesignTab experiment={experiment} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  )
}
