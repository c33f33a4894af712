// Fitzpatrick17k agreement and bucket shift with 1,000 resamples, against scikit-learn in a loop.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Client } from '../../apps/api/src/cli/client.ts'
import { hasPublicData, publicData } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, speedUp, timed } from '../benchmark.ts'
import { differences, type Estimates } from '../estimates.ts'
import { runPeer } from '../peer.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const FILE = publicData('fitzpatrick17k', 'fitzpatrick17k.csv')
const COLUMNS = ['fitzpatrick_scale', 'fitzpatrick_centaur']
const RESAMPLES = 1000
const RUNS = 5
const SPEED_UP = 50

const QUERY = `query ($slug: String!, $a: String!, $b: String!, $resampling: Resampling = { resamples: ${RESAMPLES} }) {
  dataset(slug: $slug) {
    agreement(a: $a, b: $b, resampling: $resampling) {
      exact { ...E } within1: within(steps: 1) { ...E } within2: within(steps: 2) { ...E }
      kappa { ...E } linearKappa: kappa(weights: LINEAR) { ...E } quadraticKappa: kappa(weights: QUADRATIC) { ...E }
    }
    bucketShift(a: $a, b: $b, resampling: $resampling) { movedShare { ...E } }
  }
}
fragment E on Estimate { value low high }`

async function estimates(client: Client, slug: string, a: string, b: string): Promise<Estimates> {
  const { dataset } = await client.query<{ dataset: Record<string, Estimates> }>(QUERY, { slug, a, b })
  return { ...dataset.agreement, ...dataset.bucketShift }
}

async function importInputs(workspace: Workspace): Promise<void> {
  const [header, ...rows] = readFileSync(FILE, 'utf8').trimEnd().split('\n')
  const tenfold = Array.from({ length: 10 }, (_, copy) => rows.map((row) => `${copy}-${row}`)).flat()
  const sources = [
    '--source',
    `a=${COLUMNS[0]}`,
    `b=${COLUMNS[1]}`,
    '--scale',
    'fitzpatrick',
    '--method',
    'image-crowd',
  ]
  for (const [slug, lines] of Object.entries({ 'warm-up': rows.slice(0, 1000), whole: rows, tenfold })) {
    const file = join(workspace.folder, `${slug}.csv`)
    writeFileSync(file, [header, ...lines].join('\n'))
    await tonemark(workspace, 'import', 'labels', file, '--dataset', slug, '--key', 'md5hash', ...sources)
  }
}

export default async function* agreement(workspace: Workspace): AsyncIterable<Finding> {
  if (!hasPublicData) throw new Error('This needs fitzpatrick17k/fitzpatrick17k.csv under TONEMARK_TEST_DATA.')
  await withServer(workspace, () => importInputs(workspace))
  const peer = runPeer<{ estimates: Estimates }>('agreement', FILE, ...COLUMNS, String(RESAMPLES))

  const whole = { slug: 'whole', fromDatabase: [] as number[], inMemory: [] as number[] }
  const tenfold: typeof whole = { slug: 'tenfold', fromDatabase: [], inMemory: [] }
  const wrong: string[] = []
  for (let run = 0; run < RUNS; run++) {
    await withServer(workspace, async (client) => {
      await estimates(client, 'warm-up', 'a', 'b')
      for (const input of [whole, tenfold]) {
        // With the sources swapped, the first query loads the labels but leaves no result that the second can use.
        input.fromDatabase.push((await timed(() => estimates(client, input.slug, 'b', 'a'))).seconds)
        const { seconds, result } = await timed(() => estimates(client, input.slug, 'a', 'b'))
        input.inMemory.push(seconds)
        wrong.push(...differences(result, peer.estimates, input === whole ? ['value', 'low', 'high'] : ['value']))
      }
    })
  }

  yield sameAnswer('Figures and intervals, beside scikit-learn', wrong)
  yield duration('scikit-learn, labels in memory', [peer.seconds])
  for (const [state, words] of [
    ['inMemory', 'labels in memory'],
    ['fromDatabase', 'labels read from the database'],
  ] as const) {
    yield duration(`Tonemark, ${words}`, whole[state])
    yield speedUp('  faster than scikit-learn', peer.seconds, whole[state], state === 'inMemory' ? SPEED_UP : undefined)
    yield duration('  on ten times the input', tenfold[state])
    yield growth('  growth', whole[state], tenfold[state])
  }
}
