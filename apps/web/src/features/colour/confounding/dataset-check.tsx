import { Checkbox, Group, NativeSelect, SimpleGrid } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import * as z from 'zod/mini'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { ColourChoice, ConfoundingSetsQuery } from '../../../generated/graphql.ts'
import { including } from '../../../ui/options.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { UrlInput } from '../../audit/url-input.tsx'
import type { Catalogue } from '../../datasets/catalogue.ts'
import { attributeId, attributeTitle, fieldOptions, findField } from '../../datasets/fields.ts'
import { FilterEditor } from '../../filters/filter-editor.tsx'
import { filterText, parseFilter } from '../../filters/filter.ts'
import { suggestedBins } from '../../results/breakdown-choice.tsx'
import { breakdownOf, parseBins } from '../../results/breakdown.ts'
import { useDataset } from '../../shell/dataset.ts'
import { ChoiceFields } from '../choice-fields.tsx'
import { choiceShape, listIn } from '../choice-list.ts'
import { CheckLayout, fieldGrid } from './check-layout.tsx'
import { numberFaults, readSimulation } from './numbers.tsx'
import { datasetCheckQuery } from './queries.ts'

export type ReadingSet = NonNullable<ConfoundingSetsQuery['dataset']>['readingSets'][number]

const MOST_VERSIONS = 8
const MOST_COVARIATES = 6

/** A colorimeter against the other sets. */
function usualChoices(sets: ReadingSet[]): ColourChoice[] {
  const reference = sets.find(({ origin }) => origin === 'COLORIMETER') ?? sets[0]!
  return [reference, ...sets.filter((set) => set !== reference).slice(0, 3)].map(({ name }) => ({ readings: name }))
}

export function DatasetCheck({ catalogue, sets }: { catalogue: Catalogue; sets: ReadingSet[] }): ReactNode {
  const url = useUrlState()
  const named = listIn(choiceShape, url.lightness)
  const choices: ColourChoice[] = named.length > 0 ? named : usualChoices(sets)
  const [reference, measured] = [choices[0]!, choices.slice(1)]
  const choose = (at: number, choice?: ColourChoice): void =>
    changeUrl({ lightness: JSON.stringify(choices.toSpliced(at, 1, ...(choice ? [choice] : []))) })
  // The defaults change as the dataset grows, so a copied link must name its own.
  const unnamed = named.length === 0 && JSON.stringify(choices)
  useEffect(() => {
    if (unnamed) changeUrl({ lightness: unnamed, cohort: 'dataset' }, { replace: true })
  }, [unnamed])

  const group = breakdownOf(catalogue, url.demographic, url.demographicBins)
  const offered = catalogue.attributes.filter((attribute) => attributeId(attribute) !== url.demographic)
  const ticked = listIn(z.string(), url.covariates)
  const covariates = offered.filter((attribute) => ticked.includes(attributeId(attribute)))
  const check = {
    ...{ reference, measured, group: group?.by[0] ?? {}, where: parseFilter(url.where), ...readSimulation(url) },
    covariates: covariates.map(({ name, of }) => ({ attribute: name, of })),
    perSubject: url.perSubject === 'MEAN' ? ('MEAN' as const) : ('ONE_READING' as const),
  }
  const faults = numberFaults(url, [])
  const lacking =
    measured.length === 0
      ? 'Choose a measured version of lightness.'
      : group
        ? undefined
        : 'Choose the demographic group that a study might wrongly blame, such as race or ethnicity.'
  const query = useApiQuery(
    datasetCheckQuery,
    { dataset: useDataset().slug, ...check },
    ({ dataset }) => found(found(dataset).confoundingCheck),
    { enabled: faults.length === 0 && !lacking },
  )
  const chooseGroup = (demographic: string): void =>
    changeUrl({ demographic, demographicBins: suggestedBins(findField(catalogue, demographic).attribute) })
  return (
    <CheckLayout
      {...{ query, faults, lacking }}
      noise={check.noise}
      report={{ section: { confounding: check }, defaultTitle: `Confounding of lightness with ${group?.title}` }}
    >
      {[...choices, undefined].slice(0, 1 + MOST_VERSIONS).map((choice, at) => (
        <ChoiceFields
          key={at}
          label={at === 0 ? 'True lightness' : `Measured version ${at}`}
          optional={at > 0}
          {...{ sets, choice }}
          onChange={(changed) => choose(at, changed)}
        />
      ))}
      <SimpleGrid {...fieldGrid}>
        <NativeSelect
          label="Group, which has no effect"
          data={[
            ...(group ? [] : including([{ value: '', label: 'Choose one' }], url.demographic)),
            ...fieldOptions(catalogue),
          ]}
          value={url.demographic ?? ''}
          onChange={(event) => chooseGroup(event.currentTarget.value)}
        />
        {findField(catalogue, url.demographic).attribute?.numeric && (
          <UrlInput
            parameter="demographicBins"
            label={`Cut ${group?.title} at`}
            fault={(text) => (parseBins(text) ? undefined : 'Give numbers, with commas between them.')}
          />
        )}
        <NativeSelect
          label="A subject’s measured value"
          data={[
            { value: 'ONE_READING', label: 'One reading, at random' },
            { value: 'MEAN', label: 'The mean of their readings' },
          ]}
          value={check.perSubject}
          onChange={(event) => changeUrl({ perSubject: event.currentTarget.value })}
        />
      </SimpleGrid>
      {offered.length > 0 && (
        <Checkbox.Group
          label="Covariates, which have an effect"
          value={covariates.map(attributeId)}
          onChange={(ids) => changeUrl({ covariates: JSON.stringify(ids) })}
        >
          <Group gap="6px 16px" mt={6} mah={120} style={{ overflowY: 'auto' }}>
            {offered.map((attribute) => (
              <Checkbox
                key={attributeId(attribute)}
                size="xs"
                value={attributeId(attribute)}
                label={attributeTitle(attribute)}
                disabled={covariates.length >= MOST_COVARIATES && !covariates.includes(attribute)}
              />
            ))}
          </Group>
        </Checkbox.Group>
      )}
      <Group>
        <FilterEditor
          catalogue={catalogue}
          value={check.where}
          onChange={(where) => changeUrl({ where: filterText(where) })}
        />
      </Group>
    </CheckLayout>
  )
}
