import { Stack, Text } from '@mantine/core'
import { rate, score } from '@tonemark/charts/score-numbers'
import type { ReactNode } from 'react'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count, counted, decimal } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { EstimateFigure } from '../results/estimate.tsx'
import { Exclusions } from '../results/exclusions.tsx'
import type { PanelProps } from './panels.ts'
import { RateFigure } from './rates.tsx'
import { analysisOf } from './results.ts'

const headlineQuery = graphql(`
  query ScoreHeadline(
    $dataset: String!
    $scores: String!
    $by: [GroupBy!]!
    $where: Filter
    $minGroupSize: Int
    $resampling: Resampling
  ) {
    dataset(slug: $dataset) {
      scoreAnalysis(scores: $scores, by: $by, where: $where, minGroupSize: $minGroupSize, resampling: $resampling) {
        overall {
          eer {
            ...Estimate
          }
          eerThreshold
          dPrime {
            ...Estimate
          }
        }
        eerDisparity {
          gap {
            ...Estimate
          }
        }
      }
    }
  }
`)

export function Headline({ question, analysis }: PanelProps): ReactNode {
  const query = useApiQuery(headlineQuery, question.variables, analysisOf)
  const { overall, matedAcrossGroups, exclusions, cautions } = analysis
  const { mated, nonMated, subjects } = overall
  return (
    <Stack gap="xs">
      <Loaded query={query} height={104}>
        {({ overall: { eer, eerThreshold, dPrime }, eerDisparity }) => (
          <Figures>
            <Figure
              label="Mated"
              value={count(mated.count)}
              note={subjects ? `comparisons, of ${counted(subjects, 'subject')}` : 'comparisons'}
            />
            <Figure label="Non-mated" value={count(nonMated.count)} note="comparisons" />
            <RateFigure label={eerThreshold == null ? 'EER' : `EER, at ${score(eerThreshold)}`} estimate={eer} />
            <EstimateFigure label="d′" estimate={dPrime} format={(value) => decimal(value, 2)} />
            {question.factors.length > 0 && (
              <EstimateFigure label="Gap in EER" estimate={eerDisparity.gap} format={rate} />
            )}
          </Figures>
        )}
      </Loaded>
      <Exclusions exclusions={exclusions} />
      {matedAcrossGroups > 0 && !cautions.some(({ code }) => code === 'UNEVEN_MISSING') && (
        <Text size="xs" c="dimmed">
          In no group, because their two samples are in different ones: {counted(matedAcrossGroups, 'mated comparison')}
          .
        </Text>
      )}
    </Stack>
  )
}
