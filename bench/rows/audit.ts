// AUC by three groups on 15,230 synthetic predictions with 1,000 resamples, against Fairlearn's MetricFrame.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { randomNormal } from 'd3-random'
import type { Client } from '../../apps/api/src/cli/client.ts'
import { syntheticAudit } from '../../packages/core/src/fairness/synthetic-audits.ts'
import { seededRandom } from '../../packages/core/src/stats/resampling.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, speedUp, timed } from '../benchmark.ts'
import { differences, type Estimates } from '../estimates.ts'
import { runPeer } from '../peer.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

type Group = { name: string; metric: Estimates[string] }

const SIZES = { 'warm-up': 5000, whole: 15_230, tenfold: 152_300 }
const BUCKETS = ['I-II', 'III-IV', 'V-VI']
const RESAMPLES = 1000
const RUNS = 5
const SPEED_UP = 100

// MetricFrame also bootstraps the whole sample and the gap, so they are asked for too.
const QUERY = `query ($slug: String!) {
  dataset(slug: $slug) {
    audit(predictions: "m", by: [{ source: "type" }], resampling: { resamples: ${RESAMPLES} }) {
      groups { ...G } overall { ...G } gap(metric: AUC) { value low high }
    }
  }
}
fragment G on AuditGroup { name metric(metric: AUC) { value low high } }`

async function audit(client: Client, slug: string): Promise<{ estimates: Estimates; gap: number }> {
  type Audit = { groups: Group[]; overall: Group; gap: { value: number } }
  const { groups, overall, gap } = (await client.query<{ dataset: { audit: Audit } }>(QUERY, { slug })).dataset.audit
  const named = [...groups, { ...overall, name: 'all' }].map(({ name, metric }) => [name, metric])
  return { estimates: Object.fromEntries(named), gap: gap.value }
}

async function importInput(workspace: Workspace, slug: string, images: number): Promise<void> {
  const random = seededRandom(2)
  const noise = randomNormal.source(random)()
  const rows = Array.from(syntheticAudit({ seed: 1, images }).group, (group, image) => {
    const truth = Number(random() < 0.3)
    const logit = (truth - 0.5) * (2 - 0.3 * group) + noise()
    return [`i${image}`, BUCKETS[group], truth, (1 / (1 + Math.exp(-logit))).toFixed(6)].join()
  })
  const file = join(workspace.folder, `${slug}.csv`)
  writeFileSync(file, ['key,type,truth,score', ...rows].join('\n'))
  const table = [file, '--dataset', slug, '--key', 'key']
  const labels = ['--source', 'type=type', '--scale', 'fitzpatrick-pairs', '--method', 'image-crowd']
  await tonemark(workspace, 'import', 'labels', ...table, ...labels)
  await tonemark(workspace, 'import', 'predictions', ...table, '--name', 'm', '--score', 'score', '--truth', 'truth')
}

export default async function* aucByGroup(workspace: Workspace): AsyncIterable<Finding> {
  await withServer(workspace, async () => {
    for (const [slug, images] of Object.entries(SIZES)) await importInput(workspace, slug, images)
  })
  const file = join(workspace.folder, 'whole.csv')
  const peer = runPeer<{ estimates: Estimates; gap: number }>('auc_by_group', file, String(RESAMPLES))

  const [whole, tenfold]: [number[], number[]] = [[], []]
  const wrong: string[] = []
  for (let run = 0; run < RUNS; run++) {
    await withServer(workspace, async (client) => {
      await audit(client, 'warm-up')
      const { seconds, result } = await timed(() => audit(client, 'whole'))
      whole.push(seconds)
      wrong.push(...differences(result.estimates, peer.estimates, ['value', 'low', 'high']))
      if (Math.abs(result.gap - peer.gap) > 1e-9) wrong.push(`the gap is ${result.gap}, not ${peer.gap}`)
      tenfold.push((await timed(() => audit(client, 'tenfold'))).seconds)
    })
  }

  yield sameAnswer('Figures and intervals, beside Fairlearn', wrong)
  yield duration('Fairlearn, predictions in memory', [peer.seconds])
  yield duration('Tonemark, predictions read from the database', whole)
  yield speedUp('  faster than Fairlearn', peer.seconds, whole, SPEED_UP)
  yield duration('  on ten times the input', tenfold)
  yield growth('  growth', whole, tenfold)
}
