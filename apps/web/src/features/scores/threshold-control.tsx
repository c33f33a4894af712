import { Button, Group, Input, Paper, SimpleGrid, Text } from '@mantine/core'
import { useDebouncedCallback } from '@mantine/hooks'
import { boundedRate, roundRate } from '@tonemark/charts/score-numbers'
import { useId, useState, type ReactNode } from 'react'
import type { EstimateFragment } from '../../generated/graphql.ts'
import { quiet } from '../../ui/dialog-button.tsx'
import { changeUrl } from '../../ui/use-url-state.ts'
import { settingFault } from '../audit/settings.ts'
import { UrlInput } from '../audit/url-input.tsx'
import type { PanelProps } from './panels.ts'
import type { ScoreAnalysis } from './results.ts'
import { faultOf } from './settings.ts'
import { useOperatingPoint } from './verification/operating-point.ts'

/** Each stop starts an analysis, so a held key or a drag is waited out. In milliseconds. */
const PAUSE = 250

/** Round steps, from a hundred to a thousand of them, over all the scores. */
function trackOf({ overall: { mated, nonMated } }: ScoreAnalysis): Record<'min' | 'max' | 'step', number> {
  const ends = [mated.min, mated.max, nonMated.min, nonMated.max].filter((end) => end != null)
  const [least, most] = [Math.min(...ends), Math.max(...ends)]
  const step = Number(`1e${Math.floor(Math.log10(most - least || 1)) - 2}`)
  const stepped = (steps: number): number => Number((steps * step).toPrecision(15))
  return { step, min: stepped(Math.ceil(least / step) - 1), max: stepped(Math.floor(most / step) + 1) }
}

const inWords = (estimate: EstimateFragment): string => boundedRate(estimate).replace('<', 'below')

interface Props extends Pick<PanelProps, 'question' | 'analysis'> {
  /** Follows the slider as it moves, and gets undefined once the URL has its value. */
  onMove?: (threshold: number | undefined) => void
}

/** Sets the URL's `threshold` or `fmr`. With neither, the threshold is that of the overall EER. */
export function ThresholdControl({ question, analysis, onMove }: Props): ReactNode {
  const { at, distance } = question
  const point = useOperatingPoint(question)
  const [moved, setMoved] = useState<{ value: number; over: Props['question'] }>()
  const id = useId()
  const settle = useDebouncedCallback((value: number) => {
    changeUrl({ threshold: String(value), fmr: null }, { replace: at.threshold !== undefined })
    onMove?.(undefined)
  }, PAUSE)
  const move = (value: number): void => {
    setMoved({ value, over: question })
    onMove?.(value)
    settle(value)
  }
  const moving = moved?.over === question && moved.value !== at.threshold
  const threshold = moving ? moved.value : (at.threshold ?? point.data?.threshold)
  const track = trackOf(analysis)
  const overall = moving || point.isPlaceholderData ? undefined : point.data?.overall
  const chosenBy = at.fmr ? `for an FMR of at most ${roundRate(at.fmr)}` : 'of the EER'
  return (
    <Paper withBorder p="md" role="group" aria-label="The threshold" aria-busy={moving}>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg" verticalSpacing="xs">
        <div>
          <Group justify="space-between" gap="xs" h={25}>
            <Input.Label htmlFor={id}>Move the threshold</Input.Label>
            {(at.threshold ?? at.fmr) !== undefined && (
              <Button {...quiet} onClick={() => changeUrl({ threshold: null, fmr: null })}>
                Back to the EER
              </Button>
            )}
          </Group>
          <input
            {...{ id, type: 'range', ...track }}
            value={threshold ?? track.min}
            onChange={(event) => move(event.currentTarget.valueAsNumber)}
            style={{
              display: 'block',
              width: '100%',
              height: 36,
              margin: 0,
              accentColor: 'var(--mantine-primary-color-filled)',
            }}
          />
          <Text size="xs" c="dimmed" mt={5} mih="2lh" role="status">
            {threshold != null &&
              `A ${distance ? 'distance' : 'similarity'} of ${threshold} or ${distance ? 'less' : 'more'} is a match. `}
            {overall && at.threshold === undefined && `That is the threshold ${chosenBy}. `}
            {overall && `Over all comparisons: FMR ${inWords(overall.fmr)}, FNMR ${inWords(overall.fnmr)}.`}
          </Text>
        </div>
        <SimpleGrid cols={2}>
          <UrlInput
            parameter="threshold"
            clears="fmr"
            label="Threshold"
            placeholder={threshold == null ? undefined : String(threshold)}
            fault={(text) => settingFault('threshold', text)}
          />
          <UrlInput
            parameter="fmr"
            clears="threshold"
            label="Target FMR, in %"
            description="Over all comparisons."
            fault={(text) => faultOf('fmr', text)}
          />
        </SimpleGrid>
      </SimpleGrid>
    </Paper>
  )
}
