// How often each model finds the planted category of synthetic panels, and what stopping early gives on real ratings.
import { dawidSkene, medianConsensus, ordinalConsensus } from '../../packages/core/src/index.ts'
import { syntheticPanel, WORLD_NAMES } from '../../packages/core/src/consensus/synthetic-panels.ts'
import { hasPublicData, publicData } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const SEEDS = [101, 102, 103, 104, 105]
const SIZES = {
  '500 ratings a rater': { images: 2000, raters: 20, perImage: 5 },
  '16 ratings a rater': { images: 2000, raters: 625, perImage: 5 },
}
/** A campaign's default, and the highest that stayed within the ratings budget on seeds 1 to 10. */
const PROBABILITIES = [0.85, 0.86]
const MOST_RATINGS = 3.5
const MOST_LOSS = 0.003

interface Point {
  ratingsPerImage: number
  accuracy: { value: number }
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`

function* onSyntheticPanels(): Iterable<Finding> {
  for (const [words, size] of Object.entries(SIZES)) {
    for (const world of WORLD_NAMES) {
      const panels = SEEDS.map((seed) => syntheticPanel({ world, seed, ...size }))
      const accuracies = [medianConsensus, dawidSkene, ordinalConsensus].map((model) =>
        panels.map(({ ratings, truth }) => model(ratings).labels.filter((label, at) => label === truth[at]).length),
      )
      const measured = accuracies.map((right) => percent(mean(right) / size.images)).join(', ')
      yield { what: `${world}, ${words}: median, Dawid-Skene, ordinal`, measured }
    }
  }
}

export default async function* consensusAccuracy(workspace: Workspace): AsyncIterable<Finding> {
  yield* onSyntheticPanels()
  if (!hasPublicData)
    throw new Error('This needs fitzpatrick17k/x_centaur_group_annotations.csv under TONEMARK_TEST_DATA.')
  const file = publicData('fitzpatrick17k', 'x_centaur_group_annotations.csv')
  const counts = [1, 2, 3, 4, 5, 6].map((type) => `${type}=Reads ${type} [qualified]`)
  const flags = '--dataset reads --panel p --scale fitzpatrick --method image-crowd'.split(' ')
  await tonemark(workspace, 'import', 'ratings', file, ...flags, '--key', 'Case ID', '--counts', ...counts)
  const replays = await withServer(workspace, async (client) => {
    type Replay = Record<'fixed' | 'adaptive', Point[]>
    const point = '{ ratingsPerImage accuracy { value } }'
    const all: Replay[] = []
    for (const seed of SEEDS) {
      const replay = `replay(seed: ${seed}, probabilities: [${PROBABILITIES}]) { fixed ${point} adaptive ${point} }`
      const query = `{ dataset(slug: "reads") { panel(name: "p") { ${replay} } } }`
      all.push((await client.query<{ dataset: { panel: { replay: Replay } } }>(query)).dataset.panel.replay)
    }
    return all
  })
  const fixed = (ratings: number): number => mean(replays.map(({ fixed }) => fixed[ratings - 1]!.accuracy.value))
  for (const ratings of [3, 5, 7, 9]) yield { what: `Centaur, ${ratings} ratings`, measured: percent(fixed(ratings)) }
  const least = fixed(7) - MOST_LOSS
  for (const [at, probability] of PROBABILITIES.entries()) {
    const ratings = mean(replays.map(({ adaptive }) => adaptive[at]!.ratingsPerImage))
    const accuracy = mean(replays.map(({ adaptive }) => adaptive[at]!.accuracy.value))
    const limit = `at least ${percent(least)} with at most ${MOST_RATINGS}`
    yield {
      what: `Centaur, stopping at ${probability}`,
      measured: `${percent(accuracy)} with ${ratings.toFixed(2)} ratings an image`,
      budget:
        probability === PROBABILITIES.at(-1) ? { limit, met: accuracy >= least && ratings <= MOST_RATINGS } : undefined,
    }
  }
}
