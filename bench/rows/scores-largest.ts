// Importing a CSV of scores that is near the largest file allowed, and its EER, beside a tenth of that.
import { join } from 'node:path'
import { withServer } from '../../test/support/built-server.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, timed } from '../benchmark.ts'
import { measureCommand, measuredWorkspace, type Usage } from '../measured-command.ts'
import { SCORE_FILE_FLAGS, writeScoreFile } from '../score-file.ts'

/** With six captures each, they make 4,498,500 and 44,930,460 comparisons. */
const SUBJECTS = { tenth: 500, largest: 1580 }
const RUNS = 3

async function measure(folder: string, subjects: number): Promise<{ usage: Usage; eer: number[]; wrong: string[] }> {
  const file = join(folder, 'scores.csv')
  let written = 0
  await writeScoreFile(file, { seed: 1, groups: [{ subjects }], captures: 6 }, () => written++)
  const store = measuredWorkspace()
  try {
    const usage = await measureCommand(store, ['import', 'scores', file, '--dataset', 'd', ...SCORE_FILE_FLAGS])
    const [eer, wrong]: [number[], string[]] = [[], []]
    const query =
      '{ dataset(slug: "d") { scoreAnalysis(scores: "m", by: []) { n overall { eer { value } curve { fmr fnmr } } } } }'
    for (let run = 0; run < RUNS; run++) {
      await withServer(store, async (client) => {
        const { seconds, result } = await timed(() =>
          client.query<{ dataset: { scoreAnalysis: { n: number } } }>(query),
        )
        eer.push(seconds)
        if (result.dataset.scoreAnalysis.n !== written) wrong.push(`${result.dataset.scoreAnalysis.n} of ${written}`)
      })
    }
    return { usage, eer, wrong }
  } finally {
    store.remove()
  }
}

export default async function* scoresLargest({ folder }: Workspace): AsyncIterable<Finding> {
  const [tenth, largest] = [await measure(folder, SUBJECTS.tenth), await measure(folder, SUBJECTS.largest)]
  yield sameAnswer('Comparisons analysed, beside those written', [...tenth.wrong, ...largest.wrong])
  yield duration('Importing 44,930,460 scores', [largest.usage.seconds])
  yield { what: '  peak memory', measured: `${(largest.usage.peakBytes / 1e9).toFixed(2)} GB` }
  yield growth('  growth from a tenth', [tenth.usage.seconds], [largest.usage.seconds])
  yield duration('Their EER and DET curve, read from the database by a new server', largest.eer)
  yield growth('  growth from a tenth', tenth.eer, largest.eer)
}
