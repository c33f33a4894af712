import { NativeSelect, SimpleGrid, Stack, Text } from '@mantine/core'
import { useEffect, useMemo, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery, type SentQuery } from '../../api/use-api-query.ts'
import type { AuditVersusQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count, counted, decimal } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { including } from '../../ui/options.ts'
import { Empty } from '../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import { Cautions } from '../results/cautions.tsx'
import { Chart } from '../results/chart.tsx'
import { EstimateFigure } from '../results/estimate.tsx'
import { Exclusions } from '../results/exclusions.tsx'
import type { PredictionSet } from './choices.ts'
import { differencePlot } from './difference-plot.ts'
import { excludesZero } from './gap-words.ts'
import { blockOf, groupPlot } from './group-plot.ts'
import { ImportOffer } from './import-offer.tsx'

import type { Question } from './question.ts'
import { auditOf, cautionsBeyond, type Audit } from './results.ts'
import { readSetting, type Url } from './settings.ts'
import { SettingInput } from './url-input.tsx'

const versusQuery = graphql(`
  query AuditVersus(
    $dataset: String!
    $predictions: String!
    $by: [GroupBy!]!
    $threshold: Float
    $where: Filter
    $minGroupSize: Int
    $calibrationBins: Int
    $resampling: Resampling
    $metric: Metric!
    $versus: String!
    $versusThreshold: Float
  ) {
    dataset(slug: $dataset) {
      audit(
        predictions: $predictions
        by: $by
        threshold: $threshold
        where: $where
        minGroupSize: $minGroupSize
        calibrationBins: $calibrationBins
        resampling: $resampling
      ) {
        versus(predictions: $versus, threshold: $versusThreshold) {
          a {
            ...Gap
          }
          b {
            ...Gap
            cautions {
              code
              message
            }
          }
          groups {
            name
            difference(metric: $metric) {
              ...Estimate
            }
          }
          overall {
            difference(metric: $metric) {
              ...Estimate
            }
          }
          gapDifference(metric: $metric) {
            ...Estimate
          }
        }
      }
    }
  }
`)

type Comparison = NonNullable<NonNullable<NonNullable<AuditVersusQuery['dataset']>['audit']>['versus']>

interface Props {
  question: Question
  audit: Audit
}

function inWords({ gapDifference, overall }: Comparison, { style, variables }: Question, other: string): string {
  const own = variables.predictions
  const gaps =
    gapDifference.value == null
      ? `The gaps cannot be compared. ${gapDifference.reason}`
      : excludesZero(gapDifference)
        ? `${gapDifference.value > 0 ? other : own} has the smaller gap, by ${decimal(Math.abs(gapDifference.value))}.`
        : 'These images do not show that either model has the smaller gap.'
  const { value } = overall.difference
  if (value == null) return gaps
  const better = value > 0 === !style.lowerIsBetter ? own : other
  return excludesZero(overall.difference)
    ? `${gaps} Over all images, ${better} has the better ${style.words}, by ${decimal(Math.abs(value))}.`
    : `${gaps} Over all images, neither clearly has the better ${style.words}.`
}

interface ResultProps extends Props {
  other: string
  comparison: Comparison
  context: string[]
  query: SentQuery
}

function Result({ question, audit, other, comparison, ...frame }: ResultProps): ReactNode {
  const {
    style,
    groupedBy,
    variables: { predictions: own },
  } = question
  const { a, b, gapDifference } = comparison
  const drawings = useMemo(() => {
    const { a, b, groups, overall } = comparison
    const blocks = [blockOf(a, own), blockOf(b, other)]
    const rows = [
      ...groups.map(({ name, difference }, at) => ({ name, estimate: difference, n: a.groups[at]!.n })),
      { name: 'All images', estimate: overall.difference, n: a.n },
    ].map((row) => ({ ...row, current: excludesZero(row.estimate) }))
    return {
      both: groupPlot(blocks, style, { groups: groupedBy, blocks: 'model' }),
      differences: differencePlot({ rows, headers: [groupedBy, `Difference in ${style.words}`] }),
    }
  }, [comparison, groupedBy, other, own, style])
  if (a.n === 0) {
    return <Empty title="Nothing to compare">No image has a prediction from both models, with the same truth.</Empty>
  }
  const ownCautions = cautionsBeyond(audit, b.cautions)
  return (
    <Stack>
      <Text fw={600}>{inWords(comparison, question, other)}</Text>
      <Stack gap="xs">
        <Figures>
          <Figure label="Images that both predict" value={count(a.n)} />
          <EstimateFigure label={`Gap of ${own}`} estimate={a.disparity.gap} format={decimal} />
          <EstimateFigure label={`Gap of ${other}`} estimate={b.disparity.gap} format={decimal} />
          <EstimateFigure label="First gap minus second" estimate={gapDifference} format={decimal} />
        </Figures>
        <Exclusions exclusions={a.exclusions} />
        <Cautions
          cautions={ownCautions.map(({ message }) => ({ message: `For ${other}, on these images: ${message}` }))}
        />
      </Stack>
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Chart
          level={2}
          title="Both models by group"
          description="Lines are 95% intervals, and bands are gaps."
          drawing={drawings.both}
          {...frame}
        />
        <Chart
          level={2}
          title={`${own} minus ${other}`}
          description="The models differ in a group where its 95% interval misses zero. Those rows are tinted."
          drawing={drawings.differences}
          {...frame}
        />
      </SimpleGrid>
    </Stack>
  )
}

export const versusThresholdOf = ({ variables: { threshold } }: Question, url: Url): number | undefined =>
  threshold === undefined ? undefined : readSetting(url, 'versusThreshold', threshold)

function Versus({ others, ...props }: Props & { others: PredictionSet[] }): ReactNode {
  const { variables, metric, context } = props.question
  const url = useUrlState()
  const versus = url.versus ?? others[0]!.name
  const versusThreshold = versusThresholdOf(props.question, url)
  const query = useApiQuery(versusQuery, { ...variables, metric, versus, versusThreshold }, (answer) =>
    found(auditOf(answer).versus, 'comparison'),
  )
  useEffect(() => {
    if (!url.versus) changeUrl({ versus }, { replace: true })
  }, [url.versus, versus])
  const against = `Against ${versus}${versusThreshold === undefined ? '' : `, at the threshold ${versusThreshold}`}`
  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, md: 3 }}>
        <NativeSelect
          label="Compare with"
          data={including(
            others.map(({ name }) => ({ value: name, label: name })),
            versus,
          )}
          value={versus}
          onChange={(event) => changeUrl({ versus: event.currentTarget.value })}
        />
        {versusThreshold !== undefined && <SettingInput name="versusThreshold" usual={variables.threshold} />}
      </SimpleGrid>
      <Loaded query={query} height={420}>
        {(comparison) => (
          <Result
            {...{ ...props, comparison, other: versus, query: query.sent }}
            context={[...context, `${against}, on ${counted(comparison.a.n, 'image')}`]}
          />
        )}
      </Loaded>
    </Stack>
  )
}

export function VersusTab({ sets, ...props }: Props & { sets: PredictionSet[] }): ReactNode {
  const { set } = props.question
  const others = sets.filter(({ name, kind }) => name !== set?.name && kind === set?.kind)
  if (others.length > 0) return <Versus {...props} others={others} />
  return (
    <ImportOffer title="There is no second model" what="predictions">
      With another model’s {set?.kind.toLowerCase()} for the same images, you can see which has the smaller gap.
    </ImportOffer>
  )
}
