// `tonemark import ratings` on a million synthetic ratings, into the embedded database.
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, median, sameAnswer, timed } from '../benchmark.ts'
import { measureCommand, measuredWorkspace, peakMemory } from '../measured-command.ts'
import { importing, type Table, writeTable } from '../rating-file.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const RATINGS = 1_000_000
const ADDED = 1000
const RUNS = 3
const MAX_SECONDS = 30
const MAX_BYTES = 1.5e9
/** For adding to a large panel, against adding to a small one. Each takes a fraction of a second, hence the room. */
const MAX_SLOWING = 2

interface Run {
  seconds: number
  peakBytes: number
  firstReadSeconds: number
  addingSeconds: number[]
  wrong: string[]
}

/** Imports into a store of its own, reads the panel back through a new server, and adds to it there. */
async function measure(table: Table, additions: Table[]): Promise<Run> {
  const store = measuredWorkspace()
  try {
    const { seconds, peakBytes } = await measureCommand(store, importing(table))
    return await withServer(store, async (client) => {
      const query = `{ dataset(slug: "d") { panel(name: "p") { counts { ${Object.keys(table.counts)} } } } }`
      const read = await timed(() => client.query<{ dataset: { panel: Pick<Table, 'counts'> } }>(query))
      const [stored, written] = [read.result.dataset.panel, table].map(({ counts }) => JSON.stringify(counts))
      const addingSeconds = []
      for (const addition of additions)
        addingSeconds.push((await timed(() => tonemark(store, ...importing(addition)))).seconds)
      const wrong = stored === written ? [] : [`${stored}, not ${written}`]
      return { seconds, peakBytes, firstReadSeconds: read.seconds, addingSeconds, wrong }
    })
  } finally {
    store.remove()
  }
}

export default async function* ratingsImport({ folder }: Workspace): AsyncIterable<Finding> {
  const tables = [writeTable(folder, 'tenth', RATINGS / 10), writeTable(folder, 'whole', RATINGS)] as const
  const additions = ['a', 'b', 'c'].map((name) => writeTable(folder, name, ADDED))
  const [tenth, whole]: [Run[], Run[]] = [[], []]
  for (let run = 0; run < RUNS; run++) {
    tenth.push(await measure(tables[0], additions))
    whole.push(await measure(tables[1], additions))
  }
  const times = (runs: Run[]): number[] => runs.map(({ seconds }) => seconds)
  const adding = (runs: Run[]): number[] => runs.flatMap(({ addingSeconds }) => addingSeconds)
  const slowing = median(adding(whole)) / median(adding(tenth))

  yield sameAnswer(
    'Votes stored, beside those written',
    [...tenth, ...whole].flatMap(({ wrong }) => wrong),
  )
  yield {
    ...duration('Importing 1,000,000 ratings', times(whole)),
    budget: { limit: `at most ${MAX_SECONDS} s`, met: median(times(whole)) <= MAX_SECONDS },
  }
  yield peakMemory(whole, MAX_BYTES)
  yield duration('  a tenth of them', times(tenth))
  yield growth('  growth', times(tenth), times(whole))
  yield duration(
    'Reading the panel for the first time',
    whole.map(({ firstReadSeconds }) => firstReadSeconds),
  )
  yield duration('Adding 1,000 ratings to 1,000,000', adding(whole))
  yield {
    what: '  against adding them to 100,000',
    measured: `${slowing.toFixed(1)}x`,
    budget: { limit: `at most ${MAX_SLOWING}x`, met: slowing <= MAX_SLOWING },
  }
}
