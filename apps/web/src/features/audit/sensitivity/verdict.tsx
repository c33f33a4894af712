import { Anchor, Badge, Stack, Text } from '@mantine/core'
import IconArrowsShuffle from '@tabler/icons-react/icons/IconArrowsShuffle'
import IconCheck from '@tabler/icons-react/icons/IconCheck'
import IconEqual from '@tabler/icons-react/icons/IconEqual'
import IconMinus from '@tabler/icons-react/icons/IconMinus'
import IconQuestionMark from '@tabler/icons-react/icons/IconQuestionMark'
import type { ReactNode } from 'react'
import type { ApiQuery } from '../../../api/use-api-query.ts'
import type { GapCheckResult, GapVerdictKind } from '../../../generated/graphql.ts'
import { Card } from '../../../ui/page.tsx'

import { Cautions } from '../../results/cautions.tsx'
import { QueryButton } from '../../results/query-button.tsx'
import { Answer, type AnswerLook } from '../answer.tsx'
import classes from '../audit.module.css'
import { Part } from '../part.tsx'
import { cautionsBeyond } from '../results.ts'
import { useVerdict, type Verdict } from './results.ts'
import type { Labellings, Study } from './study.ts'

const asked = 'Does that survive other labels?'

const looks: Record<GapVerdictKind, Omit<AnswerLook, 'headline'>> = {
  HOLDS: { tone: 'firm', Icon: IconCheck },
  DEPENDS_ON_LABELS: { tone: 'doubtful', Icon: IconArrowsShuffle },
  NO_GAP_FOUND: { tone: 'firm', Icon: IconEqual },
  TOO_LITTLE_DATA: { tone: 'neutral', Icon: IconQuestionMark },
}

const results: Record<GapCheckResult, { word: string; c: string; bg: string }> = {
  PASSED: { word: 'Agrees', c: 'accent.8', bg: 'accent.1' },
  FAILED: { word: 'Disagrees', c: '#7a5200', bg: '#fdf1cc' },
  INCONCLUSIVE: { word: 'Cannot tell', c: 'dimmed', bg: 'gray.1' },
}

export function NoVerdict(): ReactNode {
  return (
    <Answer asked={asked} tone="neutral" Icon={IconMinus} headline="These groups rest on no labels">
      <p>
        An attribute is taken as exact. Group by a label source to see whether a gap depends on who labelled the images.
      </p>
    </Answer>
  )
}

export function VerdictCard({
  asked,
  query,
  children,
}: {
  asked: string
  query: ApiQuery<Verdict>
  children?: ReactNode
}): ReactNode {
  return (
    <Part title={asked} query={query} height={110}>
      {({ kind, message }) => {
        // The API's first sentence names no group, and is written to stand alone.
        const [headline = '', ...rest] = message.split('. ')
        return (
          <Answer asked={asked} {...looks[kind]} headline={headline}>
            <p>{rest.join('. ')}</p>
            {children}
          </Answer>
        )
      }}
    </Part>
  )
}

export const VerdictAnswer = ({ study, onOpen }: { study: Study; onOpen: () => void }): ReactNode => (
  <VerdictCard asked={asked} query={useVerdict(study)}>
    <Anchor component="button" size="sm" mt="auto" mr="auto" onClick={onOpen}>
      See the checks
    </Anchor>
  </VerdictCard>
)

const title = 'Checks behind the verdict'

interface ChecksProps {
  study: Labellings
  query: ApiQuery<Verdict>
  /** The cautions that are on the page already. */
  shown: Verdict['cautions']
}

export function Checks({ study, query, shown }: ChecksProps): ReactNode {
  // The verdict's own place shows the error.
  if (query.error) return null
  return (
    <Part title={title} query={query} height={150}>
      {({ checks, cautions }) => (
        <Card
          level={2}
          title={title}
          description={`Does each other labelling agree with what ${study.source.name} shows?`}
          actions={<QueryButton query={query.sent} of={title} />}
        >
          {checks.length === 0 ? (
            <Text size="sm">
              No check could be made. A check needs a gap that can be measured, and a second labelling.
            </Text>
          ) : (
            <ul className={classes.checks}>
              {checks.map(({ name, result, message }) => (
                <li key={name}>
                  <Badge w="100%" c={results[result].c} bg={results[result].bg}>
                    {results[result].word}
                  </Badge>
                  <Stack gap={0}>
                    <Text size="sm" fw={550}>
                      {name}
                    </Text>
                    <Text size="xs" c="dimmed">
                      {message}
                    </Text>
                  </Stack>
                </li>
              ))}
            </ul>
          )}
          <Cautions cautions={cautionsBeyond({ cautions: shown }, cautions)} />
        </Card>
      )}
    </Part>
  )
}
