'use client'
import type { ReactNode } from 'react'
import { Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { ConfoundingTab } from './confounding/confounding-tab.tsx'
import { MeasureTab } from './measure/measure-tab.tsx'
import { ReadingsTab } from './readings/readings-tab.tsx'
import { ValidityTab } from './validity/validity-tab.tsx'

export function ColourPage(): ReactNode {
  return (
    <Page
      title="Skin colour"
      description="Colour as an instrument or a photo measures it, and how far each can be trusted."
    >
      <UrlTabs
        label="Skin colour"
        tabs={[
          { value: 'readings', label: 'Readings', body: <ReadingsTab /> },
          { value: 'measure', label: 'Measure', body: <MeasureTab /> },
          { value: 'validity', label: 'Validity', body: <ValidityTab /> },
          { value: 'confounding', label: 'Confounding', body: <ConfoundingTab /> },
        ]}
      />
    </Page>
  )
}
