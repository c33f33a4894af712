import { Group, SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count, counted, decimal, percent } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { Empty, Section } from '../../ui/page.tsx'
import { useUrlState } from '../../ui/use-url-state.ts'
import { useCatalogue, type Catalogue } from '../datasets/catalogue.ts'
import type { Panel } from '../panels/panel.ts'
import { SaveReportButton } from '../reports/save-report-button.tsx'
import { Cautions } from '../results/cautions.tsx'
import { EstimateFigure } from '../results/estimate.tsx'
import { Exclusions } from '../results/exclusions.tsx'
import { useDataset } from '../shell/dataset.ts'
import { BreakdownSection, useBreakdown } from './breakdown-section.tsx'
import { Controls } from './controls.tsx'
import { DisputedSection } from './disputed-section.tsx'
import { MeasuresChart } from './measures-chart.tsx'
import { PairsSection } from './pairs-section.tsx'
import { RepeatsSection } from './repeats-section.tsx'
import { useReliability, type Reliability } from './results.ts'
import { alphaLevel, readScope, useChoices, type Choices, type Scope } from './scope.ts'

function Headline({ scope, result, buckets }: { scope: Scope; result: Reliability; buckets?: Reliability }): ReactNode {
  const ordinal = alphaLevel(scope) === 'ORDINAL'
  const raters = result.raterCount == null ? '' : `${counted(result.raterCount, 'rater')} · `
  return (
    <>
      <Figures>
        <Figure label="Images compared" value={count(result.n)} note={`${count(result.excluded)} left out`} />
        <Figure
          label="Ratings"
          value={count(result.ratingCount)}
          note={raters + counted(result.abstentionCount, 'abstention')}
        />
        <EstimateFigure
          label={ordinal ? 'Ordinal alpha' : 'Nominal alpha'}
          estimate={ordinal ? result.ordinal : result.nominal}
          format={decimal}
        />
        <EstimateFigure label="Gwet’s AC1" estimate={result.ac1} format={decimal} />
        <EstimateFigure label="Same category" estimate={result.exact} format={percent} />
        {buckets && <EstimateFigure label="Same bucket" estimate={buckets.exact} format={percent} />}
      </Figures>
      <Exclusions exclusions={result.exclusions} />
    </>
  )
}

function SaveReliability({ scope, catalogue }: { scope: Scope; catalogue: Catalogue }): ReactNode {
  const { panel, where, raters, unknown, complete, referrals } = scope.variables
  const { by, byRater } = useBreakdown(scope, catalogue) ?? {}
  const reliability = { panel, where, raters, unknown, complete, referrals, grouping: scope.grouping, by, byRater }
  return (
    <Group justify="flex-end">
      <SaveReportButton section={{ reliability }} defaultTitle={`Reliability of ${panel}`} />
    </Group>
  )
}

function Results({ scope, catalogue }: { scope: Scope; catalogue: Catalogue }): ReactNode {
  const [categories, buckets] = [useReliability(scope), useReliability(scope, scope.grouping)]
  const { ordered } = scope.choices.scale
  const cautions = [...(categories.data?.cautions ?? []), ...(buckets.data?.cautions ?? [])]
  return (
    <Loaded query={categories} height={560}>
      {(result) => (
        <Stack gap="lg">
          <Stack gap="xs">
            <Headline scope={scope} result={result} buckets={buckets.data} />
            {/* That the data is synthetic holds for the whole page, whose frame says so. */}
            <Cautions cautions={cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA')} />
            {result.n > 0 && <SaveReliability scope={scope} catalogue={catalogue} />}
          </Stack>
          {result.n === 0 ? (
            <Empty title="Nothing to compare">
              Reliability needs images with two or more ratings, and none here has them.
            </Empty>
          ) : (
            <>
              <Section
                title="Agreement among raters"
                description="Exact agreement is the chance that two ratings of an image are the same. Alpha, kappa and AC allow for chance: 1 is perfect, and 0 is no better than chance."
              >
                <SimpleGrid cols={{ base: 1, md: 2 }}>
                  <MeasuresChart
                    title="Reliability on categories"
                    description="With 95% intervals."
                    {...{ result, ordered, context: scope.context, query: categories.sent }}
                  />
                  <Loaded query={buckets} height={420}>
                    {(result) => (
                      <MeasuresChart
                        title="Reliability on buckets"
                        description="The same after each rating is put into its bucket."
                        context={[...scope.context, `On the buckets ${scope.grouping}`]}
                        {...{ result, ordered, query: buckets.sent }}
                      />
                    )}
                  </Loaded>
                </SimpleGrid>
              </Section>
              <PairsSection scope={scope} />
              <BreakdownSection scope={scope} catalogue={catalogue} general={cautions} />
              <DisputedSection scope={scope} />
            </>
          )}
          {!scope.panel.countsOnly && <RepeatsSection scope={scope} />}
        </Stack>
      )}
    </Loaded>
  )
}

function Chosen(props: { panel: Panel; choices: Choices; catalogue: Catalogue }): ReactNode {
  const scope = readScope(useDataset().slug, props.panel, props.choices, useUrlState())
  return (
    <Stack gap="md">
      <Controls {...props} />
      {scope ? (
        <Results scope={scope} catalogue={props.catalogue} />
      ) : (
        <Notice tone="error">This panel has no such raters. Choose others.</Notice>
      )}
    </Stack>
  )
}

export function ReliabilityTab({ panel }: { panel: Panel }): ReactNode {
  const [catalogue, choices] = [useCatalogue(), useChoices(panel.name)]
  return (
    <Loaded query={catalogue} height={560}>
      {(catalogue) => (
        <Loaded query={choices} height={560}>
          {(choices) => <Chosen {...{ panel, choices, catalogue }} />}
        </Loaded>
      )}
    </Loaded>
  )
}
