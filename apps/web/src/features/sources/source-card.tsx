import { useMemo, useState, type ReactNode } from 'react'
import { useApiMutation } from '../../api/use-api-mutation.ts'
import type { SentQuery } from '../../api/use-api-query.ts'
import type { ProvenanceInput, SourceSummaryFragment } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { DialogButton, quiet } from '../../ui/dialog-button.tsx'
import { Facts } from '../../ui/facts.tsx'
import { Form } from '../../ui/form.tsx'
import { count, counted } from '../../ui/format.ts'
import { Cautions } from '../results/cautions.tsx'
import { Chart } from '../results/chart.tsx'
import { useDataset } from '../shell/dataset.ts'
import { distribution } from './distribution.ts'
import { provenanceFacts, ProvenanceFields } from './provenance.tsx'

graphql(`
  fragment SourceSummary on LabelSource {
    name
    unit
    variable
    labelled
    unknown
    counts
    scale {
      categories {
        label
        swatch
      }
    }
    provenance {
      method
      labelledBy
      labelledOn
      raters
      disputes
      note
      derivedFrom
      derivation
      recordedBy
      recordedAt
      fileName
    }
    cautions {
      code
      message
    }
  }
`)
const describeMutation = graphql(`
  mutation DescribeSource($dataset: String!, $source: String!, $provenance: ProvenanceInput!) {
    describeSource(dataset: $dataset, source: $source, provenance: $provenance) {
      name
    }
  }
`)

function ProvenanceForm({ source, onDone }: { source: SourceSummaryFragment; onDone: () => void }): ReactNode {
  const dataset = useDataset().slug
  const { labelledBy, labelledOn, raters, disputes, note } = source.provenance
  const [provenance, setProvenance] = useState<ProvenanceInput>({ labelledBy, labelledOn, raters, disputes, note })
  const describe = useApiMutation(describeMutation, { done: 'Provenance saved.', onSuccess: onDone })
  return (
    <Form
      submit="Save"
      status={describe}
      onSubmit={() => describe.mutate({ dataset, source: source.name, provenance })}
    >
      <ProvenanceFields value={provenance} onChange={setProvenance} />
    </Form>
  )
}

interface Props {
  source: SourceSummaryFragment
  query: SentQuery
  /** A rater's provenance is the panel's, and cannot be edited. */
  readOnly?: boolean
}

export function SourceCard({ source, query, readOnly }: Props): ReactNode {
  const { permissions } = useDataset()
  const drawing = useMemo(
    () => distribution(source.scale.categories, source.counts, `${source.unit.toLowerCase()}s`),
    [source],
  )
  const summary = `${source.variable} · ${counted(source.labelled, source.unit.toLowerCase())} labelled, ${count(source.unknown)} unknown`
  return (
    <Chart title={source.name} description={summary} context={[summary]} drawing={drawing} query={query}>
      <Facts facts={provenanceFacts(source.provenance)} />
      {/* That the data is synthetic holds for the whole page, whose frame says so. */}
      <Cautions cautions={source.cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA')} />
      {!readOnly && permissions.includes('CURATE') && (
        <div>
          <DialogButton
            {...quiet}
            variant="default"
            label="Edit provenance"
            title={`Edit provenance of ${source.name}`}
            width="lg"
          >
            {(close) => <ProvenanceForm source={source} onDone={close} />}
          </DialogButton>
        </div>
      )}
    </Chart>
  )
}
