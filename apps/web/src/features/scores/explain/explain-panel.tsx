import { Group, Paper, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Empty } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { contextOf, factorFaults, groupBy } from '../../audit/factors.ts'
import { ChoiceFields } from '../../colour/choice-fields.tsx'
import { choiceShape, listIn } from '../../colour/choice-list.ts'
import { setsQuery } from '../../colour/confounding/queries.ts'
import { SaveReportButton } from '../../reports/save-report-button.tsx'
import { ChosenFields, readChosen } from '../chosen-fields.tsx'
import type { PanelProps } from '../panels.ts'
import { ExplanationResult } from './explanation.tsx'
import { explainQuery } from './queries.ts'

const choice = { parameter: 'terms', label: 'Terms', binned: false }

export function ExplainPanel(props: PanelProps): ReactNode {
  const { catalogue, question } = props
  const { dataset, scores, where, resampling } = question.variables
  const url = useUrlState()
  const chosen = readChosen(choice, props, url)
  const [lightness] = listIn(choiceShape, url.lightness)
  const sets = useApiQuery(setsQuery, { dataset }, ({ dataset }) =>
    found(dataset).readingSets.filter(({ subjectCount }) => subjectCount > 0),
  )
  const input = { scores, terms: chosen.map(groupBy), lightness, where, resampling }
  const [faults, empty] = [factorFaults(chosen), chosen.length === 0 && !lightness]
  const query = useApiQuery(explainQuery, { dataset, ...input }, ({ dataset }) => found(found(dataset).explainScores), {
    enabled: faults.length === 0 && !empty,
  })
  return (
    <Stack gap="md">
      <Paper withBorder p="md">
        <Stack gap="sm">
          <ChosenFields {...{ choice, catalogue, chosen }} />
          <Loaded query={sets} height={60}>
            {(sets) =>
              (sets.length > 0 || lightness) && (
                <ChoiceFields
                  label="Lightness"
                  optional
                  sets={sets}
                  choice={lightness}
                  onChange={(changed) => changeUrl({ lightness: changed && JSON.stringify([changed]) })}
                />
              )
            }
          </Loaded>
        </Stack>
      </Paper>
      {faults.length > 0 ? (
        <Notice tone="error">{faults.join(' ')}</Notice>
      ) : empty ? (
        <Empty title="The model has no term yet">
          Choose what might go with a subject’s mean mated score, such as age, sex or measured lightness.
        </Empty>
      ) : (
        <Loaded query={query} height={560}>
          {(explanation) => (
            <Stack gap="md">
              <ExplanationResult
                {...{ explanation }}
                distance={question.distance}
                context={contextOf(scores, [], where)}
                query={query.sent}
              />
              <Group justify="end">
                <SaveReportButton
                  label="Save the model as a report"
                  section={{ explainScores: input }}
                  defaultTitle={`What explains the scores of ${scores}`}
                />
              </Group>
            </Stack>
          )}
        </Loaded>
      )}
    </Stack>
  )
}
