import { Modal, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import type { VeinMatcher, VeinStageName } from '../../../generated/graphql.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { MATCHER_TITLES, MATCHERS } from '../matchers.ts'
import { usePreparation, type Capture } from './preparation.ts'

const STAGES: Record<VeinStageName, string> = {
  ORIGINAL: 'In grey',
  FINGER: 'The finger’s edges',
  ALIGNED: 'Levelled',
  REGION: 'The region of interest',
  EMPHASIS: 'High-frequency emphasis',
  GABOR: 'Circular Gabor filter',
  CLAHE: 'CLAHE',
  PATTERN: 'The extracted pattern',
}

const list = { cols: { base: 2, sm: 4 }, spacing: 'xs', m: 0, p: 0, style: { listStyle: 'none' } }
const picture = { display: 'block', width: '100%', borderRadius: 4, border: '1px solid var(--line)' }

function Caption({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="xs" c="dimmed" mt={2}>
      {children}
    </Text>
  )
}

function Pattern(capture: Capture): ReactNode {
  const title = MATCHER_TITLES[capture.matcher]
  return (
    <li>
      <Loaded query={usePreparation(capture)} height={80}>
        {({ stages, reason }) =>
          reason ? (
            <Text size="xs">{reason}</Text>
          ) : (
            <img src={stages.at(-1)?.url} alt={`What ${title} takes`} style={picture} />
          )
        }
      </Loaded>
      <Caption>{title}</Caption>
    </li>
  )
}

function Stages({ image, matcher }: Capture): ReactNode {
  return (
    <Loaded query={usePreparation({ image, matcher })} height={320}>
      {({ stages, failure, reason }) => (
        <Stack gap="sm">
          {reason && (
            <Notice tone="caution" title="A failure to acquire">
              {reason}
            </Notice>
          )}
          <Title order={3}>Stages of {MATCHER_TITLES[matcher]}</Title>
          <SimpleGrid component="ol" aria-label="Stages" {...list}>
            {stages.map(({ name, url }, at) => (
              <li key={name}>
                <img src={url} alt={`Stage ${at + 1}`} style={picture} />
                <Caption>
                  {at + 1}. {STAGES[name]}
                </Caption>
              </li>
            ))}
          </SimpleGrid>
          {/* The other failures come before anything in which the matchers differ. */}
          {(!failure || failure === 'NO_VEINS') && (
            <>
              <Title order={3}>What each matcher takes</Title>
              <SimpleGrid component="ul" aria-label="Patterns" {...list} cols={{ base: 2, sm: 3 }}>
                {MATCHERS.map((matcher) => (
                  <Pattern key={matcher} {...{ image, matcher }} />
                ))}
              </SimpleGrid>
            </>
          )}
        </Stack>
      )}
    </Loaded>
  )
}

/** The capture that the URL's `capture` names. */
export function CaptureDialog({ matcher }: { matcher: VeinMatcher }): ReactNode {
  const { capture } = useUrlState()
  return (
    <Modal opened={Boolean(capture)} onClose={() => changeUrl({ capture: null })} title={capture} size={1040}>
      {capture && <Stages image={capture} matcher={matcher} />}
    </Modal>
  )
}
