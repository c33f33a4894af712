'use client'
import { Button, Group, Stack } from '@mantine/core'
import { useSearchParams } from 'next/navigation'
import { useEffect, useMemo, type ReactNode } from 'react'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { ImportOffer } from '../audit/import-offer.tsx'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import { Cautions } from '../results/cautions.tsx'
import { useDataset } from '../shell/dataset.ts'
import { Controls } from './controls.tsx'
import { Headline } from './headline.tsx'
import { panels } from './panels.ts'
import { readQuestion, type ScoreQuestion } from './question.ts'
import { useScoreAnalysis } from './results.ts'
import { SaveScores } from './save-scores.tsx'
import { useScoreSets, type ScoreSet } from './score-sets.ts'
import { SetList } from './set-list.tsx'
import { faultyNames } from './settings.ts'

const heading = {
  title: 'Biometric scores',
  description: 'Does a matcher make the same errors for every group?',
}

interface Props {
  catalogue: Catalogue
  sets: ScoreSet[]
}

/** The fields of most settings stand among the results, so a faulty one is put right from here. */
function Faults({ faults }: { faults: string[] }): ReactNode {
  const faulty = faultyNames(useUrlState())
  return (
    <Notice tone="error">
      <Group justify="space-between" gap="xs">
        {faults.join(' ')}
        {faulty.length > 0 && (
          <Button
            variant="default"
            size="compact-sm"
            onClick={() => changeUrl(Object.fromEntries(faulty.map((name) => [name, null])))}
          >
            Use the usual settings
          </Button>
        )}
      </Group>
    </Notice>
  )
}

function Results(props: Props & { question: ScoreQuestion }): ReactNode {
  const query = useScoreAnalysis(props.question)
  return (
    <Loaded query={query} height={640}>
      {(analysis) => {
        if (analysis.n === 0)
          return <Empty title="Nothing to analyse">No comparison has two samples that pass the filter.</Empty>
        const shown = { ...props, analysis, query: query.sent }
        return (
          // Parts keep their last figures up while the threshold moves, but never those of another analysis.
          <Stack gap="md" key={JSON.stringify(props.question.variables)}>
            <Headline {...shown} />
            <Cautions cautions={analysis.cautions} />
            <UrlTabs
              label="Parts of the analysis"
              tabs={panels
                .filter(({ applies }) => applies?.(shown) ?? true)
                .map(({ value, label, Body }) => ({ value, label, body: <Body {...shown} /> }))}
            />
          </Stack>
        )
      }}
    </Loaded>
  )
}

function Scores({ catalogue, sets }: Props): ReactNode {
  const parameters = useSearchParams()
  const { slug } = useDataset()
  const question = useMemo(
    () => readQuestion(slug, catalogue, sets, Object.fromEntries(parameters)),
    [catalogue, parameters, sets, slug],
  )
  const [scores, by, unnamed] = [question.variables.scores, question.factors[0]?.id, !parameters.has('scores')]
  // The defaults change as the dataset grows, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ scores, by }, { replace: true })
  }, [by, scores, unnamed])
  return (
    <Page {...heading} actions={question.faults.length === 0 && <SaveScores question={question} />}>
      <Stack gap="md">
        <Controls {...{ catalogue, sets, question }} />
        {question.faults.length > 0 ? (
          <Faults faults={question.faults} />
        ) : (
          <Results {...{ catalogue, sets, question }} />
        )}
      </Stack>
      <SetList sets={sets} />
    </Page>
  )
}

export function ScoresPage(): ReactNode {
  const [catalogue, sets] = [useCatalogue(), useScoreSets()]
  if (catalogue.data && sets.data?.length) return <Scores catalogue={catalogue.data} sets={sets.data} />
  return (
    <Page {...heading}>
      <Loaded query={catalogue} height={560}>
        {() => (
          <Loaded query={sets} height={560}>
            {() => (
              <ImportOffer title="This page needs a matcher’s scores" what="scores">
                That is a table with a row for each comparison: its probe, its reference, and their similarity or
                distance.
              </ImportOffer>
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
