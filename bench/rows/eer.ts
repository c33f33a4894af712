// The EER and DET curve of a synthetic matcher's 6,000 samples, all against all, against scikit-learn's `det_curve`.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import pMap from 'p-map'
import type { Client } from '../../apps/api/src/cli/client.ts'
import type { CurvePoint } from '../../packages/core/src/index.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, speedUp, timed } from '../benchmark.ts'
import { peakMemory } from '../measured-command.ts'
import { runPeer } from '../peer.ts'
import { SCORE_FILE_FLAGS, writeScoreFile } from '../score-file.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const CAPTURES = 6
const SUBJECTS = { 'warm-up': 20, tenth: 316, whole: 1000 }
const GROUPS = 4
const RUNS = 5
const SPEED_UP = 5
const MAX_BYTES = 1e9
/** `det_curve` leaves out the two ends, and may lack the first score without a false match. */
const POINTS_BEYOND_PEER = 3

const E = '{ value low high }'
const CURVE = 'overall { eer { value } curve { threshold fmr fnmr } }'
const BY_GROUP = `groups { eer ${E} curve { fmr fnmr } } zPairs { mated nonMated } at(fmr: 0.001) { groups { fmr ${E} fnmr ${E} } garbe ${E} }`

type Answer = { overall: { eer: { value: number }; curve: CurvePoint[] } }

async function analyse(client: Client, slug: string, fields = CURVE, by = '[]'): Promise<Answer> {
  const query = `{ dataset(slug: "${slug}") { scoreAnalysis(scores: "m", by: ${by}) { ${fields} } } }`
  return (await client.query<{ dataset: { scoreAnalysis: Answer } }>(query)).dataset.scoreAnalysis
}

async function importInput(workspace: Workspace, slug: string, subjects: number): Promise<void> {
  const file = join(workspace.folder, slug)
  const samples = subjects * CAPTURES
  const rows = new Float64Array(samples * (samples - 1))
  let filled = 0
  await writeScoreFile(
    `${file}.csv`,
    { seed: 1, groups: [{ subjects }], captures: CAPTURES },
    ({ similarity, mated }) => {
      rows[filled++] = similarity
      rows[filled++] = Number(mated)
    },
  )
  writeFileSync(`${file}.doubles`, rows)
  await tonemark(workspace, 'import', 'scores', `${file}.csv`, '--dataset', slug, ...SCORE_FILE_FLAGS)

  const labels = Array.from({ length: samples }, (_, at) => {
    const subject = Math.floor(at / CAPTURES)
    return `s${subject}_${at % CAPTURES}.png,${(subject % GROUPS) + 1}`
  })
  writeFileSync(`${file}.csv`, ['key,type', ...labels].join('\n'))
  const source = ['--key', 'key', '--source', 'type=type', '--scale', 'fitzpatrick', '--method', 'image-crowd']
  await tonemark(workspace, 'import', 'labels', `${file}.csv`, '--dataset', slug, ...source)
}

/** Linux only. How far the server's memory has risen at most, since this was called. */
function watchMemory(pid: number): () => { peakBytes: number } {
  const folder = `/proc/${pid}`
  const peak = (): number => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`${folder}/status`, 'utf8'))![1]) * 1024
  // Resets the peak to the present.
  writeFileSync(`${folder}/clear_refs`, '5')
  const before = peak()
  return () => ({ peakBytes: peak() - before })
}

export default async function* eer(workspace: Workspace): AsyncIterable<Finding> {
  for (const [slug, subjects] of Object.entries(SUBJECTS)) await importInput(workspace, slug, subjects)
  const runs = await pMap(
    Array.from({ length: RUNS }),
    () =>
      withServer(workspace, async (client, _url, pid) => {
        await analyse(client, 'warm-up')
        const risen = watchMemory(pid)
        const [first, memory] = [await timed(() => analyse(client, 'whole')), risen()]
        const again = await timed(() => analyse(client, 'whole'))
        const [grouped, groupedMemory] = [
          await timed(() => analyse(client, 'whole', BY_GROUP, '[{ source: "type" }]')),
          risen(),
        ]
        return { first, memory, again, grouped, groupedMemory, tenth: await timed(() => analyse(client, 'tenth')) }
      }),
    { concurrency: 1 },
  )

  const { eer, curve } = runs[0]!.first.result.overall
  const thresholds = JSON.stringify(curve.map(({ threshold }) => threshold))
  const peer = runPeer<{ eer: number; curve: CurvePoint[] }>(
    'det_curve',
    join(workspace.folder, 'whole.doubles'),
    thresholds,
  )
  const differs = (a: number, b: number): boolean => Math.abs(a - b) > 1e-12
  const wrong = peer.curve.flatMap(({ threshold, fmr, fnmr }) => {
    const own = curve.find((point) => point.threshold === threshold)!
    return differs(own.fmr, fmr) || differs(own.fnmr, fnmr) ? `the rates at ${threshold} differ` : []
  })
  if (differs(eer.value, peer.eer)) wrong.push(`the EER is ${eer.value}, not ${peer.eer}`)
  if (curve.length - peer.curve.length > POINTS_BEYOND_PEER)
    wrong.push(`only ${peer.curve.length} of ${curve.length} points are shared`)

  const [first, again, grouped, tenth] = (['first', 'again', 'grouped', 'tenth'] as const).map((key) =>
    runs.map((run) => run[key].seconds),
  )
  yield sameAnswer(`The EER and ${peer.curve.length} points, beside scikit-learn`, wrong)
  yield duration('scikit-learn, scores in memory', [peer.seconds])
  yield duration('Tonemark, scores read from the database', first!)
  yield speedUp('  faster than scikit-learn', peer.seconds, first!, SPEED_UP)
  yield peakMemory(
    runs.map(({ memory }) => memory),
    MAX_BYTES,
  )
  yield duration('  a tenth of them', tenth!)
  yield growth('  growth', tenth!, first!)
  yield duration('Tonemark, scores in memory', again!)
  yield speedUp('  faster than scikit-learn', peer.seconds, again!)
  yield duration(`Then ${GROUPS} groups: EER, FMR, FNMR and GARBE with intervals, curves and Z`, grouped!)
  yield peakMemory(
    runs.map(({ groupedMemory }) => groupedMemory),
    MAX_BYTES,
  )
}
