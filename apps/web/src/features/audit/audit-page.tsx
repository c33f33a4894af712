'use client'
import { Stack } from '@mantine/core'
import { useEffect, useRef, type ReactNode } from 'react'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Page } from '../../ui/page.tsx'
import { UrlTabs } from '../../ui/url-tabs.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import { Cautions } from '../results/cautions.tsx'
import { useDataset } from '../shell/dataset.ts'
import classes from './audit.module.css'
import { useChoices, type Choices } from './choices.ts'
import { Controls } from './controls.tsx'
import { Finding } from './finding.tsx'
import { GroupsTab } from './groups-tab.tsx'
import { ImportOffer } from './import-offer.tsx'
import { readQuestion, type Question } from './question.ts'
import { useAudit } from './results.ts'
import { SaveAudit } from './save-audit.tsx'
import { SensitivityTab } from './sensitivity/sensitivity-tab.tsx'
import { readStudy, type Study } from './sensitivity/study.ts'
import { NoVerdict, VerdictAnswer } from './sensitivity/verdict.tsx'
import { VersusTab } from './versus-tab.tsx'

const heading = {
  title: 'Audit a classifier',
  description: 'Does a model work as well for every group, and does the answer survive other labels?',
}

interface Props {
  catalogue: Catalogue
  choices: Choices
}

function Results({ catalogue, choices, question, study }: Props & { question: Question; study?: Study }): ReactNode {
  const query = useAudit(question)
  const parts = useRef<HTMLDivElement>(null)
  const openChecks = (): void => {
    changeUrl({ tab: 'labels' })
    parts.current?.focus({ preventScroll: true })
    parts.current?.scrollIntoView()
  }
  return (
    <Loaded query={query} height={640}>
      {(audit) => {
        if (audit.n === 0)
          return <Empty title="Nothing to audit">No image has a prediction and passes the filter.</Empty>
        const result = { question, audit }
        return (
          <Stack gap="md">
            <div className={classes.answers}>
              <Finding {...result} />
              {study ? <VerdictAnswer study={study} onOpen={openChecks} /> : <NoVerdict />}
            </div>
            <Cautions cautions={audit.cautions} />
            <div ref={parts} tabIndex={-1} className={classes.parts}>
              <UrlTabs
                label="Parts of the audit"
                tabs={[
                  { value: 'groups', label: 'Groups', body: <GroupsTab {...result} query={query.sent} /> },
                  ...(study
                    ? [
                        {
                          value: 'labels',
                          label: 'Label sensitivity',
                          body: <SensitivityTab {...{ study, audit, catalogue }} />,
                        },
                      ]
                    : []),
                  {
                    value: 'versus',
                    label: 'Two models',
                    body: <VersusTab {...result} sets={choices.predictionSets} />,
                  },
                ]}
              />
            </div>
          </Stack>
        )
      }}
    </Loaded>
  )
}

function Audit({ catalogue, choices }: Props): ReactNode {
  const url = useUrlState()
  const dataset = useDataset()
  const question = readQuestion(dataset.slug, catalogue, choices.predictionSets, url)
  const study = readStudy(question, choices, dataset, url)
  const [predictions, by] = [question.variables.predictions, question.factors[0]?.id]
  const [sources, panels] = [study?.variables.sources, study?.variables.panels].map(
    (names) => names && JSON.stringify(names),
  )
  const unnamed = !url.predictions || !url.by || (study !== undefined && !(url.sources && url.panels))
  // The defaults change as the dataset grows, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ predictions, by, sources, panels }, { replace: true })
  }, [by, panels, predictions, sources, unnamed])
  return (
    <Page {...heading} actions={question.faults.length === 0 && <SaveAudit question={question} study={study} />}>
      <Stack gap="md">
        <Controls catalogue={catalogue} sets={choices.predictionSets} question={question} />
        {question.faults.length > 0 ? (
          <Notice tone="error">{question.faults.join(' ')}</Notice>
        ) : (
          <Results {...{ catalogue, choices, question, study }} />
        )}
      </Stack>
    </Page>
  )
}

function Lacking({ choices }: { choices: Choices }): ReactNode {
  return choices.predictionSets.length === 0 ? (
    <ImportOffer title="An audit needs a model’s predictions" what="predictions">
      That is a table with a row for each image: its key, the model’s score or predicted class, and the truth.
    </ImportOffer>
  ) : (
    <ImportOffer title="An audit needs groups" what="labels">
      This dataset has no label source or attribute to group its images by.
    </ImportOffer>
  )
}

export function AuditPage(): ReactNode {
  const [catalogue, choices] = [useCatalogue(), useChoices()]
  const fields = catalogue.data ? catalogue.data.sources.length + catalogue.data.attributes.length : 0
  if (catalogue.data && fields > 0 && choices.data?.predictionSets.length)
    return <Audit catalogue={catalogue.data} choices={choices.data} />
  return (
    <Page {...heading}>
      <Loaded query={catalogue} height={560}>
        {() => (
          <Loaded query={choices} height={560}>
            {(choices) => <Lacking choices={choices} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  )
}
