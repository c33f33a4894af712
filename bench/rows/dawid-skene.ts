// Twenty iterations of Dawid-Skene on a million synthetic ratings by 500 raters, against crowd-kit.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Client } from '../../apps/api/src/cli/client.ts'
import { syntheticPanel } from '../../packages/core/src/consensus/synthetic-panels.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, speedUp, timed } from '../benchmark.ts'
import { runPeer } from '../peer.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const IMAGES = { tenth: 20_000, whole: 200_000 }
const PER_IMAGE = 5
const ITERATIONS = 20
const RUNS = 5
const SPEED_UP = 15
const FLAGS = '--panel p --key task --rater worker --value label --scale fitzpatrick --method image-crowd'
const FIT = `model: DAWID_SKENE, maxIterations: ${ITERATIONS}, tolerance: 0`

interface Answer {
  counts: number[]
  expectedCounts: number[]
  probabilities: number[][]
}

function writePanel(folder: string, name: string, images: number): string {
  const { ratings } = syntheticPanel({ world: 'gaussian', seed: 1, images, raters: 500, perImage: PER_IMAGE })
  const keyOf = (at: number): string => `image-${String(Math.floor(at / PER_IMAGE)).padStart(6, '0')}`
  const rows = Array.from(ratings.rater, (rater, at) => `${keyOf(at)},rater-${rater},${ratings.category[at]! + 1}`)
  const file = join(folder, `${name}.csv`)
  writeFileSync(file, `task,worker,label\n${rows.join('\n')}\n`)
  return file
}

async function onPanel<Result>(client: Client, slug: string, field: string): Promise<Result> {
  const query = `{ dataset(slug: "${slug}") { panel(name: "p") { result: ${field} } } }`
  return (await client.query<{ dataset: { panel: { result: Result } } }>(query)).dataset.panel.result
}

async function differences(client: Client, peer: Answer): Promise<string[]> {
  const fields = `counts expectedCounts labels(first: ${peer.probabilities.length}) { nodes { probabilities } }`
  type Ours = Answer & { labels: { nodes: { probabilities: number[] }[] } }
  const ours = await onPanel<Ours>(client, 'whole', `consensus(${FIT}) { ${fields} }`)
  const compare = (what: string, own: number[], theirs: number[], within: number): string[] =>
    theirs.every((value, at) => Math.abs(value - own[at]!) <= within) ? [] : [`${what} differ`]
  const probabilities = ours.labels.nodes.flatMap((label) => label.probabilities)
  return [
    ...compare('counts of labels', ours.counts, peer.counts, 0),
    ...compare('sums of probabilities', ours.expectedCounts, peer.expectedCounts, 0.01),
    ...compare('probabilities', probabilities, peer.probabilities.flat(), 1e-4),
  ]
}

export default async function* dawidSkene(workspace: Workspace): AsyncIterable<Finding> {
  for (const [slug, images] of Object.entries(IMAGES)) {
    const file = writePanel(workspace.folder, slug, images)
    await tonemark(workspace, 'import', 'ratings', file, '--dataset', slug, ...FLAGS.split(' '))
  }
  const peer = runPeer<Answer>('dawid_skene', join(workspace.folder, 'whole.csv'), String(ITERATIONS))

  const seconds = { tenth: [] as number[], whole: [] as number[], ordinal: [] as number[] }
  const wrong: string[] = []
  for (let run = 0; run < RUNS; run++) {
    await withServer(workspace, async (client) => {
      const time = async (slug: string, args: string): Promise<number> =>
        (await timed(() => onPanel(client, slug, `consensus(${args}) { counts }`))).seconds
      for (const slug of ['tenth', 'whole'] as const) {
        // It loads the ratings and starts the worker, but leaves no result that the timed fit can use.
        await time(slug, 'model: DAWID_SKENE, maxIterations: 10')
        seconds[slug].push(await time(slug, FIT))
      }
      seconds.ordinal.push(await time('whole', 'model: ORDINAL'))
      wrong.push(...(await differences(client, peer)))
    })
  }

  yield sameAnswer('Labels and probabilities, beside crowd-kit', wrong)
  yield duration('crowd-kit', [peer.seconds])
  yield duration('Tonemark', seconds.whole)
  yield speedUp('  faster than crowd-kit', peer.seconds, seconds.whole, SPEED_UP)
  yield duration('  on a tenth of the input', seconds.tenth)
  yield growth('  growth', seconds.tenth, seconds.whole)
  yield duration('The ordinal model, until it converges', seconds.ordinal)
}
