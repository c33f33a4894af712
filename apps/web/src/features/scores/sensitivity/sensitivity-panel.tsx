import { Input, SegmentedControl, SimpleGrid, Stack } from '@mantine/core'
import { rate as written } from '@tonemark/charts/score-numbers'
import { useEffect, useMemo, type ReactNode } from 'react'
import { Loaded } from '../../../ui/loaded.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import classes from '../../audit/audit.module.css'
import { useChoices, type Choices } from '../../audit/choices.ts'
import { BySourceCard } from '../../audit/sensitivity/by-source.tsx'
import { CorrectionCard } from '../../audit/sensitivity/correction.tsx'
import { DrawsCard } from '../../audit/sensitivity/draws.tsx'
import { OtherLabels } from '../../audit/sensitivity/other-labels.tsx'
import { SweepCard, useSweptBuckets } from '../../audit/sensitivity/sweep.tsx'
import { TippingCard } from '../../audit/sensitivity/tipping-point.tsx'
import { Checks, NoVerdict, VerdictCard } from '../../audit/sensitivity/verdict.tsx'
import { UrlInput } from '../../audit/url-input.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { PanelProps } from '../panels.ts'
import { ThresholdControl } from '../threshold-control.tsx'
import { useLabelledGap, usePart } from './results.ts'
import { marginFault, readScoreStudy, type ScoreStudy } from './study.ts'

const pair = { cols: { base: 1, md: 2 }, className: classes.level }

function Judgement({ study, analysis }: { study: ScoreStudy } & Pick<PanelProps, 'analysis'>): ReactNode {
  const query = usePart(study, 'verdict', (verdict, { cautions, margin }) => ({ ...verdict, cautions, margin }))
  return (
    <>
      <VerdictCard asked={`Does the gap in ${study.measure.words} survive other labels?`} query={query} />
      <SimpleGrid {...pair}>
        <Checks study={study} query={query} shown={analysis.cautions} />
        <OtherLabels study={study}>
          <UrlInput
            parameter="margin"
            label="Largest gap that would not matter, in percentage points"
            description="“No gap was found” is said only if a larger one is ruled out. By default it is half the overall rate, and at most 10."
            placeholder={query.data && written(query.data.margin).replace('%', '')}
            fault={marginFault}
          />
        </OtherLabels>
      </SimpleGrid>
    </>
  )
}

function BySource({ study }: { study: ScoreStudy }): ReactNode {
  const query = usePart(
    study,
    'bySource',
    (repeats) =>
      repeats.map(({ rates, disparity: { gap }, ...repeat }) => {
        const groups = rates.groups.map(({ rate, comparisons, ...group }) => ({
          ...group,
          ungrouped: false,
          n: comparisons,
          metric: rate,
        }))
        return { ...repeat, n: rates.samples, block: { gap, groups } }
      }),
    { enabled: study.chosen.sources.length > 0 },
  )
  return <BySourceCard study={study} query={query} member="sample" outcomes="scores" />
}

function LabelNoise({ study }: { study: ScoreStudy }): ReactNode {
  const labelled = useLabelledGap(study)
  const draws = usePart(study, 'draws', (part) => part)
  const correction = usePart(study, 'correction', (part) => part)
  const [point, rate] = [labelled.data, study.alone.rate === 'FMR' ? ('fmr' as const) : ('fnmr' as const)]
  const plain = useMemo(
    () => ({
      gap: point?.disparity.gap ?? {},
      groups: point?.groups.map((group) => ({ ...group, metric: group[rate] })) ?? [],
    }),
    [point, rate],
  )
  return (
    <Loaded query={labelled} height={380}>
      {({ disparity }) => (
        <SimpleGrid {...pair}>
          <DrawsCard study={study} query={draws} disparity={disparity} />
          <CorrectionCard study={study} query={correction} plain={plain} />
        </SimpleGrid>
      )}
    </Loaded>
  )
}

function Parts({ study, analysis }: { study: ScoreStudy } & Pick<PanelProps, 'analysis'>): ReactNode {
  const tipping = usePart(study, 'tippingPoint', (part) => part)
  const sweep = usePart(
    study,
    'sweep',
    (all) => all.map(({ rates, ...grouping }) => ({ ...grouping, n: rates.samples })),
    { buckets: useSweptBuckets(study) },
  )
  return (
    <>
      <Judgement study={study} analysis={analysis} />
      <BySource study={study} />
      <LabelNoise study={study} />
      <TippingCard study={study} query={tipping} />
      <SweepCard study={study} query={sweep} />
    </>
  )
}

const rates = [
  { value: 'FNMR', label: 'False non-matches (FNMR)' },
  { value: 'FMR', label: 'False matches (FMR)' },
]

function Study({ question, analysis, choices }: PanelProps & { choices: Choices }): ReactNode {
  const url = useUrlState()
  const study = readScoreStudy(question, choices, useDataset(), url)
  const [sources, panels] = [study?.chosen.sources, study?.chosen.panels].map((names) => names && JSON.stringify(names))
  const unnamed = study !== undefined && !(url.sources && url.panels)
  // The defaults change as the dataset grows, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ sources, panels }, { replace: true })
  }, [panels, sources, unnamed])
  if (!study) return <NoVerdict />
  const { rate } = study.alone
  return (
    <Stack>
      <ThresholdControl question={question} analysis={analysis} />
      <Input.Wrapper label="Errors to examine" labelElement="div">
        <div>
          <SegmentedControl
            size="xs"
            aria-label="Errors to examine"
            data={rates}
            value={rate}
            onChange={(chosen) => changeUrl({ rate: chosen, margin: null })}
          />
        </div>
      </Input.Wrapper>
      <Parts key={rate} study={study} analysis={analysis} />
    </Stack>
  )
}

export function SensitivityPanel(props: PanelProps): ReactNode {
  return (
    <Loaded query={useChoices()} height={560}>
      {(choices) => <Study {...props} choices={choices} />}
    </Loaded>
  )
}
