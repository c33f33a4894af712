'use client'
import type { ReactNode } from 'react'
import { Loaded } from '../../../ui/loaded.tsx'
import { Empty, Page } from '../../../ui/page.tsx'
import { useUrlState } from '../../../ui/use-url-state.ts'
import { ImportOffer } from '../../audit/import-offer.tsx'
import { useCatalogue, type Catalogue } from '../../datasets/catalogue.ts'
import { useDataset } from '../../shell/dataset.ts'
import { designOf, useExperiment, useExperiments } from '../experiment.ts'
import { useTrainer } from '../../trainer/trainer.ts'
import { DesignForm } from './design-form.tsx'
import { draftOf, type Draft } from './draft.ts'
import { suggestedImages } from './images-fields.tsx'

const HEIGHT = 640

function FormFrom(props: { catalogue: Catalogue; initial: Draft }): ReactNode {
  const [trainer, experiments] = [useTrainer(), useExperiments()]
  return (
    <Loaded query={trainer} height={HEIGHT}>
      {(trainer) => (
        <Loaded query={experiments} height={HEIGHT}>
          {(experiments) => <DesignForm {...props} trainer={trainer} taken={experiments.map(({ name }) => name)} />}
        </Loaded>
      )}
    </Loaded>
  )
}

function Copy({ catalogue, of }: { catalogue: Catalogue; of: string }): ReactNode {
  return (
    <Loaded query={useExperiment(of)} height={HEIGHT}>
      {(experiment) => <FormFrom catalogue={catalogue} initial={draftOf(designOf(experiment), experiment.training)} />}
    </Loaded>
  )
}

/** With `from` in the URL, the form starts as that experiment's design. */
export function NewExperimentPage(): ReactNode {
  const curates = useDataset().permissions.includes('CURATE')
  const { from } = useUrlState()
  const query = useCatalogue()
  return (
    <Page
      title="New experiment"
      description={
        from
          ? `This is the design of ${from}. Choose another label source or grouping to compare with it.`
          : 'The defaults are those of “The Impact of Skin Tone Label Granularity on the Performance and Fairness of AI Based Dermatology Image Classification Models”.'
      }
    >
      <Loaded query={query} height={HEIGHT}>
        {(catalogue) =>
          !curates ? (
            <Empty title="Not open to your role">A curator of this dataset can start an experiment.</Empty>
          ) : catalogue.sources.length === 0 || catalogue.attributes.length === 0 ? (
            <ImportOffer title="An experiment needs labels and diagnoses" what="a table">
              That is a label source for the groups, and an attribute that holds each image’s diagnosis.
            </ImportOffer>
          ) : from ? (
            <Copy key={from} catalogue={catalogue} of={from} />
          ) : (
            <FormFrom catalogue={catalogue} initial={draftOf(suggestedImages(catalogue))} />
          )
        }
      </Loaded>
    </Page>
  )
}
