import { Group, NativeSelect, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { VeinFailure } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { keyOf, optionsOf } from '../../../ui/options.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { StateSelect, TallyText, type StateWords } from '../../measuring/tally.tsx'
import type { ScoreSet } from '../../scores/score-sets.ts'
import { useDataset } from '../../shell/dataset.ts'
import { MATCHER_TITLES, MATCHERS } from '../matchers.ts'
import { CaptureDialog } from './capture-dialog.tsx'
import { CaptureGallery } from './capture-gallery.tsx'

const tallyQuery = graphql(`
  query VeinTally($dataset: String!, $matcher: VeinMatcher!) {
    dataset(slug: $dataset) {
      veinTally(matcher: $matcher) {
        photos
        measured
        pending
        failures {
          failure
          count
        }
      }
    }
  }
`)

const STATES: StateWords = { MEASURED: 'With a template', FAILED: 'Failures to acquire', PENDING: 'Not tried yet' }
const FAILURES: Record<VeinFailure, string> = {
  NO_FINGER: 'with no finger',
  NO_VEINS: 'with too few veins',
  UNREADABLE: 'unreadable',
}

export function CapturesTab({ sets }: { sets: ScoreSet[] }): ReactNode {
  const used = MATCHERS.find((matcher) => sets.some(({ algorithm }) => algorithm === MATCHER_TITLES[matcher]))
  const matcher = keyOf(MATCHER_TITLES, useUrlState().matcher) ?? used ?? 'MAXIMUM_CURVATURE'
  const query = useApiQuery(
    tallyQuery,
    { dataset: useDataset().slug, matcher },
    ({ dataset }) => found(dataset).veinTally,
    { keepPrevious: true },
  )
  return (
    <Stack gap="md">
      <Group align="flex-end" gap="sm">
        <NativeSelect
          label="Matcher"
          data={optionsOf(MATCHER_TITLES)}
          value={matcher}
          onChange={({ target }) => changeUrl({ matcher: target.value })}
        />
        <StateSelect states={STATES} />
      </Group>
      <Text size="sm" c="dimmed" maw={760}>
        Open a capture to see each stage of its preparation, and what each matcher takes from it. A failure to acquire
        is in no comparison, so error rates leave it out.
      </Text>
      <Loaded query={query} height={22}>
        {(tally) => <TallyText tally={tally} failures={FAILURES} states={STATES} />}
      </Loaded>
      <CaptureGallery matcher={matcher} />
      <CaptureDialog matcher={matcher} />
    </Stack>
  )
}
