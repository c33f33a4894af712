'use client'
import type { ReactNode } from 'react'
import { Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { ExtractTab } from './extract/extract-tab.tsx'
import { InfluencesTab } from './influences/influences-tab.tsx'
import { ModelsTab } from './models/models-tab.tsx'

export function IrisPage(): ReactNode {
  return (
    <Page
      title="Iris"
      description="Eye colour from photos: find each iris, learn its colour from labels, and see what shifts it."
    >
      <UrlTabs
        label="Iris"
        tabs={[
          { value: 'extract', label: 'Extract', body: <ExtractTab /> },
          { value: 'models', label: 'Models', body: <ModelsTab /> },
          { value: 'influences', label: 'Influences', body: <InfluencesTab /> },
        ]}
      />
    </Page>
  )
}
