// `tonemark import ratings` on a million synthetic ratings, into the embedded database.
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { randomInt, randomLcg } from 'd3-random'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, median, sameAnswer, timed } from '../benchmark.ts'
import { measureCommand, measuredWorkspace, peakMemory } from '../measured-command.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const RATINGS = 1_000_000
const ADDED = 1000
const RATERS = 500
const RATINGS_PER_IMAGE = 5
const CATEGORIES = 6
const RUNS = 3
const MAX_SECONDS = 30
const MAX_BYTES = 1.5e9
/** For adding to a large panel, against adding to a small one. Each takes a fraction of a second, hence the room. */
const MAX_SLOWING = 2

const FLAGS =
  '--panel p --key image --rater rater --value type --seconds seconds --scale fitzpatrick --method image-crowd'

interface Table {
  file: string
  counts: { ratings: number; abstentions: number; images: number; categories: number[] }
}

/** Keys are hashes and rows are shuffled, as in a log of a crowd's work, so that no index is filled in order. */
function writeTable(folder: string, name: string, size: number): Table {
  const draw = randomInt.source(randomLcg(size))
  const below = (limit: number): number => draw(limit)()
  const categories = Array<number>(CATEGORIES).fill(0)
  const counts = { ratings: 0, abstentions: 0, images: size / RATINGS_PER_IMAGE, categories }
  const rows: string[] = []
  for (let image = 0; image < counts.images; image++) {
    const key = createHash('md5').update(`${name} ${image}`).digest('hex')
    const raters = new Set<number>()
    while (raters.size < RATINGS_PER_IMAGE) raters.add(below(RATERS))
    for (const rater of raters) {
      const category = below(20) === 0 ? undefined : below(CATEGORIES)
      counts[category === undefined ? 'abstentions' : 'ratings']++
      if (category !== undefined) categories[category]!++
      // Fisher and Yates's shuffle, as the rows come.
      const place = below(rows.length + 1)
      rows.push(rows[place]!)
      rows[place] = `${key}.jpg,rater-${rater},${category === undefined ? 'NA' : category + 1},${below(9000) / 1000}`
    }
  }
  const file = join(folder, `${name}.csv`)
  writeFileSync(file, `image,rater,type,seconds\n${rows.join('\n')}\n`)
  return { file, counts }
}

const importing = ({ file }: Table): string[] => ['import', 'ratings', file, '--dataset', 'd', ...FLAGS.split(' ')]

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
