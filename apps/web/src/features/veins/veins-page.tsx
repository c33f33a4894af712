'use client'
import type { ReactNode } from 'react'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { ImportOffer } from '../audit/import-offer.tsx'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import { useScoreSets, type ScoreSet } from '../scores/score-sets.ts'
import { useDataset } from '../shell/dataset.ts'
import { CapturesTab } from './captures/captures-tab.tsx'
import { CompareTab } from './compare/compare-tab.tsx'
import { MatchTab } from './match/match-tab.tsx'

const noCaptures = (
  <ImportOffer title="No captures yet" what="captures">
    Those are near-infrared photos of fingers, and a table with each one’s subject and finger.
  </ImportOffer>
)

function VeinTabs(props: { catalogue: Catalogue; sets: ScoreSet[] }): ReactNode {
  const curates = useDataset().permissions.includes('CURATE')
  const withCaptures = (body: ReactNode): ReactNode => (props.catalogue.imagesWithPixels > 0 ? body : noCaptures)
  return (
    <UrlTabs
      label="Finger veins"
      // A match may add sets, which a choice left from an earlier visit would hide.
      alsoChange={{ sets: null }}
      tabs={[
        ...(curates ? [{ value: 'match', label: 'Match', body: withCaptures(<MatchTab {...props} />) }] : []),
        { value: 'captures', label: 'Captures', body: withCaptures(<CapturesTab {...props} />) },
        { value: 'compare', label: 'Compare', body: <CompareTab {...props} /> },
      ]}
    />
  )
}

export function VeinsPage(): ReactNode {
  const [catalogue, sets] = [useCatalogue(), useScoreSets()]
  return (
    <Page
      title="Finger veins"
      description="Compare captures all against all, and see whether a bias finding holds across kinds of matcher."
    >
      <Loaded query={catalogue} height={480}>
        {(catalogue) => (
          <Loaded query={sets} height={480}>
            {(sets) => <VeinTabs {...{ catalogue, sets }} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
