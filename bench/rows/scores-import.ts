// `tonemark import scores` on a synthetic matcher's 6,000 samples, all against all, into the embedded database.
import { join } from 'node:path'
import type { Similarities } from '../../packages/core/src/index.ts'
import { Snapshot } from '../../apps/api/src/analysis/snapshot.ts'
import { openPlatform } from '../../apps/api/src/platform/platform.ts'
import { similaritiesOf } from '../../apps/api/src/scores/load-scores.ts'
import { openScoreSet } from '../../apps/api/src/scores/score-sets.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, median, sameAnswer, timed } from '../benchmark.ts'
import { measureCommand, measuredWorkspace, peakMemory, type Usage } from '../measured-command.ts'
import { SCORE_FILE_FLAGS, writeScoreFile } from '../score-file.ts'

const CAPTURES = 6
/** They make 1,796,460 and 17,997,000 comparisons. */
const SUBJECTS = { tenth: 316, whole: 1000 }
const RUNS = 3
const MAX_SECONDS = 60
const MAX_BYTES = 1.5e9

interface Table {
  file: string
  written: Similarities
}

async function writeTable(folder: string, subjects: number): Promise<Table> {
  const file = join(folder, `${subjects}.csv`)
  const lists = { mated: [] as number[], nonMated: [] as number[] }
  await writeScoreFile(file, { seed: subjects, groups: [{ subjects }], captures: CAPTURES }, ({ mated, similarity }) =>
    lists[mated ? 'mated' : 'nonMated'].push(similarity),
  )
  return {
    file,
    written: { mated: new Float64Array(lists.mated).sort(), nonMated: new Float64Array(lists.nonMated).sort() },
  }
}

interface Run extends Usage {
  readSeconds: number
  wrong: string[]
}

/** Imports into a store of its own, opens that again, and compares every score. */
async function measure({ file, written }: Table): Promise<Run> {
  const store = measuredWorkspace()
  try {
    const usage = await measureCommand(store, ['import', 'scores', file, '--dataset', 'd', ...SCORE_FILE_FLAGS])
    const platform = await openPlatform({ dataFolder: store.dataFolder, logLevel: 'error' })
    try {
      const snapshot = new Snapshot(platform, await platform.prisma.dataset.findFirstOrThrow())
      const set = await openScoreSet(snapshot, 'm')
      const { seconds, result } = await timed(() => similaritiesOf(snapshot, set))
      const differ = (kind: keyof Similarities): boolean =>
        result[kind].length !== written[kind].length || result[kind].some((score, at) => score !== written[kind][at])
      const wrong = (['mated', 'nonMated'] as const).filter(differ).map((kind) => `${kind} differ`)
      return { ...usage, readSeconds: seconds, wrong }
    } finally {
      await platform.database.close()
    }
  } finally {
    store.remove()
  }
}

export default async function* scoresImport({ folder }: Workspace): AsyncIterable<Finding> {
  const tables = [await writeTable(folder, SUBJECTS.tenth), await writeTable(folder, SUBJECTS.whole)] as const
  const [tenth, whole]: [Run[], Run[]] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    tenth.push(await measure(tables[0]))
    whole.push(await measure(tables[1]))
  }
  const times = (runs: Run[], of: Exclude<keyof Run, 'wrong'> = 'seconds'): number[] => runs.map((run) => run[of])

  yield sameAnswer(
    'Scores stored, beside those written',
    [...tenth, ...whole].flatMap(({ wrong }) => wrong),
  )
  yield {
    ...duration('Importing 17,997,000 scores', times(whole)),
    budget: { limit: `at most ${MAX_SECONDS} s`, met: median(times(whole)) <= MAX_SECONDS },
  }
  yield duration('  processor time', times(whole, 'processorSeconds'))
  yield peakMemory(whole, MAX_BYTES)
  yield duration('  a tenth of them', times(tenth))
  yield growth('  growth', times(tenth), times(whole))
  yield duration('Loading their similarities', times(whole, 'readSeconds'))
}
