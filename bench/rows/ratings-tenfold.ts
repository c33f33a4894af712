// Ten million synthetic ratings in one panel: importing them a million at a time, and fitting Dawid-Skene.
import { withServer } from '../../test/support/built-server.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, sameAnswer, timed } from '../benchmark.ts'
import { measureCommand, measuredWorkspace, peakMemory, type Usage } from '../measured-command.ts'
import { importing, writeTable } from '../rating-file.ts'

const FILES = 10
const RATINGS = 1_000_000
const FITS = 3
const MAX_BYTES = 1.5e9

/** The ratings are read first. Each fit has a tolerance of its own, too small to be reached, so none is cached. */
const fit = (store: Workspace): Promise<{ ratings: number; seconds: number[] }> =>
  withServer(store, async (client) => {
    type Answer = { dataset: { panel: { counts: { ratings: number } } } }
    const ask = (fields: string): Promise<Answer> =>
      client.query(`{ dataset(slug: "d") { panel(name: "p") { ${fields} } } }`)
    const { ratings } = (await ask('counts { ratings } consensus(model: DAWID_SKENE, maxIterations: 2) { counts }'))
      .dataset.panel.counts
    const seconds = []
    for (let run = 0; run < FITS; run++) {
      seconds.push(
        (await timed(() => ask(`consensus(model: DAWID_SKENE, maxIterations: 20, tolerance: ${run}e-300) { counts }`)))
          .seconds,
      )
    }
    return { ratings, seconds }
  })

export default async function* ratingsTenfold({ folder }: Workspace): AsyncIterable<Finding> {
  const store = measuredWorkspace()
  try {
    const imports: Usage[] = []
    let written = 0
    async function importNext(): Promise<void> {
      const table = writeTable(folder, `part-${imports.length}`, RATINGS)
      written += table.counts.ratings
      imports.push(await measureCommand(store, importing(table)))
    }
    await importNext()
    const small = await fit(store)
    while (imports.length < FILES) await importNext()
    const total = imports.reduce((sum, { seconds }) => sum + seconds, 0)
    yield duration('Importing the first million', [imports[0]!.seconds])
    yield duration('Importing all ten', [total])
    yield growth('  growth', [imports[0]!.seconds], [total])
    yield peakMemory(imports, MAX_BYTES)

    const large = await fit(store)
    yield sameAnswer(
      'Ratings stored, beside those written',
      large.ratings === written ? [] : [`${large.ratings} of ${written}`],
    )
    yield duration('Dawid-Skene on a million', small.seconds)
    yield duration('Dawid-Skene on ten million', large.seconds)
    yield growth('  growth', small.seconds, large.seconds)
  } finally {
    store.remove()
  }
}
