// The predictions of runs that were trained elsewhere.
import { groupedBy } from '@tonemark/core'
import { ArgsType, Field } from 'type-graphql'
import type { ImportSummary } from '../imports/import-summary.ts'
import { titleWarnings } from '../imports/keyed-rows.ts'
import { TableImportArgs, withUploadedTable } from '../imports/table-import.ts'
import { latestSnapshot } from '../measuring/publish.ts'
import { Refusal } from '../platform/errors.ts'
import { FaultList } from '../platform/faults.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import { counted, listed } from '../platform/wording.ts'
import { scoreColumn, scoreWarnings } from '../predictions/score-column.ts'
import { numberOf } from '../attributes/value-order.ts'
import { imageKey } from '../tables/image-key.ts'
import { openTable, type Table } from '../tables/read-table.ts'
import { landRuns, type ScoredRun } from './land-runs.ts'
import { type Draw, openDraw, openExperiment, type Run } from './stored-experiments.ts'

@ArgsType()
export class ImportRunsArgs extends TableImportArgs {
  @Field(() => String, { description: "The experiment's name." })
  name!: string
}

const COLUMNS = ['seed', 'arm', 'key', 'score']

/** What the file says of one run: for each test image, its score's code and its row. */
interface Given {
  run: Run
  placeOf: Map<string, number>
  cells: { code: number; row: number }[]
}

/** Gives the run of a row, or the column at fault and why. */
function runFinder({ experiment, images, runs }: Draw): (seed: string, arm: string) => Given | [number, string] {
  const arms = experiment.layout.arms.map(({ name }) => name)
  const armOf = new Map(arms.map((name, at) => [name.toLowerCase(), at]))
  const bySeed = new Map(
    [...groupedBy(runs, ({ seed }) => seed)].map(([seed, own]) => {
      const placeOf = new Map(own[0]!.test.map((at, place) => [images[at]!.key, place]))
      return [seed, own.map((run): Given => ({ run, placeOf, cells: [] }))]
    }),
  )
  return (seed, arm) => {
    const own = bySeed.get(numberOf(seed))
    if (!own) return [0, `The seeds are ${runs[0]!.seed} to ${runs.at(-1)!.seed}.`]
    return own[armOf.get(arm.toLowerCase()) ?? -1] ?? [1, `The arms are ${listed(arms)}.`]
  }
}

async function readRuns(job: RunningJob, draw: Draw, table: Table, warnings: string[]): Promise<ScoredRun[]> {
  const [file, faults, find, seen] = [table.fileName, new FaultList(), runFinder(draw), new Set<Given>()]
  const scores = scoreColumn(table, 'score')
  function readRow([seed, arm, key, score]: string[], row: number): [number, string] | void {
    const given = find(seed!, arm!)
    if (Array.isArray(given)) return given
    const place = [key!, imageKey(key!, true), imageKey(key!, false)].flatMap((one) => given.placeOf.get(one) ?? [])[0]
    if (place === undefined) return [2, 'This is no test image of that seed.']
    const code = scores.read(score!, row)
    if (typeof code === 'string') return [3, code]
    const first = (given.cells[place] ??= { code, row })
    seen.add(given)
    if (first.code !== code) return [3, `Row ${first.row} gives this image another score in the same run.`]
  }
  for await (const { rows, rowNumbers, progress } of table.read(COLUMNS, faults)) {
    job.report('Reading', progress)
    rows.forEach((cells, at) => {
      const [column, message] = readRow(cells, rowNumbers[at]!) ?? []
      if (message) faults.add({ file, row: rowNumbers[at], column: COLUMNS[column!], value: cells[column!], message })
    })
  }
  faults.throwIfAny()
  if (seen.size === 0) throw new Refusal('BAD_INPUT', `${file} has no rows under its header.`)

  const cells = [...seen].flatMap((given) => given.cells)
  const values = scores.values(
    cells.map(({ code }) => code),
    faults,
    warnings,
  )
  cells.forEach(({ row }, at) => {
    if (values[at] !== null && values[at]! >= 0 && values[at]! <= 1) return
    faults.add({ file, row, column: 'score', message: 'A score is the chance of malignancy, from 0 to 1.' })
  })
  let end = 0
  const scored = [...seen].map(({ run, cells: own }) => {
    const given = own.flat().length
    const name = `Seed ${run.seed} of the arm ${draw.experiment.layout.arms[run.arm]!.name}`
    if (given < run.test.length)
      faults.add({ file, message: `${name} lacks ${counted(run.test.length - given, 'test image')}.` })
    return { run, scores: values.slice(end, (end += given)) as number[], details: null }
  })
  faults.throwIfAny()
  warnings.push(...scoreWarnings('score', values as number[]))
  return scored
}

export const importRunsJob: JobKind<ImportRunsArgs> = {
  name: 'import-experiment',
  async run(job, { name, upload, table: options, dryRun, replace }): Promise<ImportSummary> {
    const { platform, viewer } = job
    const experiment = await openExperiment(platform, (await latestSnapshot(job)).dataset.id, name)
    const draw = await openDraw(platform, viewer, experiment, 'CURATE')
    const warnings: string[] = []
    const scored = await withUploadedTable(platform, upload, async (file) => {
      const table = await openTable(file, COLUMNS, options ?? {})
      warnings.push(...titleWarnings(table))
      return readRuns(job, draw, table, warnings)
    })
    const seeds = [...groupedBy(scored, ({ run }) => run.seed).values()]
    async function landAll(onlyCheck: boolean): Promise<ImportSummary[]> {
      const summaries: ImportSummary[] = []
      for (const [at, runs] of seeds.entries()) {
        job.report(onlyCheck ? 'Comparing with the dataset' : 'Storing predictions', at / seeds.length)
        summaries.push(...(await landRuns(job, draw, runs, { dryRun: onlyCheck, replace })))
      }
      return summaries
    }
    // A conflict in a late seed must leave the early ones unstored too.
    const checked = await landAll(true)
    const summaries = dryRun ? checked : await landAll(false)
    const given = new Set(scored.map(({ run }) => run))
    const left = draw.runs.filter((run) => !run.finishedAt && !given.has(run)).length
    if (left > 0) warnings.push(`The experiment still lacks ${counted(left, 'run')}.`)
    const sum = (field: keyof ImportSummary): number => summaries.reduce((all, one) => all + Number(one[field]), 0)
    return {
      ...{ dryRun, rows: sum('rows'), keysCreated: 0, changed: sum('changed') > 0, sources: [], warnings },
      keysMatched: new Set(scored.flatMap(({ run }) => run.test)).size,
      ...{
        valuesAdded: sum('valuesAdded'),
        valuesReplaced: sum('valuesReplaced'),
        valuesUnchanged: sum('valuesUnchanged'),
      },
    }
  },
}
