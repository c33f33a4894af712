import { STEPS_TO_SORT_UNIT, Workload } from '../../analysis/workload.ts'
import { importTarget } from '../../imports/import-target.ts'
import { withUploadedTable } from '../../imports/table-import.ts'
import { Refusal } from '../../platform/errors.ts'
import type { JobKind, RunningJob } from '../../platform/jobs/job-kind.ts'
import { counted } from '../../platform/wording.ts'
import { type NewScoreSet, storeScores } from '../store-scores.ts'
import { identitiesOf, lookUpSamples, sameIdentity } from './identities.ts'
import { checkArguments, type ImportScoresArgs, type ScoreImport } from './import-scores.args.ts'
import { type FileComparisons, readComparisons } from './read-comparisons.ts'
import { openBob, openList, openPairs } from './score-tables.ts'
import { scoreWarnings } from './score-warnings.ts'

type Read = FileComparisons & { file: { name: string; hash?: string } }

function readFiles(job: RunningJob, input: ScoreImport): Promise<Read> {
  const options = input.table ?? {}
  return withUploadedTable(job.platform, input.upload, async (file, hash) => {
    if (input.format !== 'LISTS') {
      const source = input.format === 'BOB' ? await openBob(file, options) : await openPairs(file, options, input)
      return { ...(await readComparisons(job, input, [source], [file])), file: { name: file.name, hash } }
    }
    return withUploadedTable(job.platform, input.nonMated!, async (other, otherHash) => {
      if (otherHash === hash && other.name === file.name) {
        throw new Refusal('BAD_INPUT', `${file.name} is given as both the mated and the non-mated scores.`, {
          field: 'nonMated',
        })
      }
      const lists = [await openList(file, options, 1), await openList(other, options, 0)]
      return {
        ...(await readComparisons(job, input, lists, [file, other])),
        file: { name: `${file.name} and ${other.name}` },
      }
    })
  })
}

/** Undefined where the samples' identities decide. */
function statedRule({ format, mated }: ScoreImport): string | undefined {
  if (format === 'LISTS') return 'the list that it came in'
  return mated == null ? undefined : `the column "${mated}"`
}

function remedyFor(instance: string[]): string {
  const columns = instance.length > 0 ? '' : ', name the columns of subjects (--probe-subject, --reference-subject)'
  return `Import that first (import attributes)${columns}, or name the column that says which pairs are mated (--mated).`
}

export const importScoresJob: JobKind<ImportScoresArgs> = {
  name: 'import-scores',
  async run(job, args) {
    job.report('Reading')
    const input = checkArguments(args)
    const { name, direction, algorithm, note, instance, dropRepeats } = input
    const snapshot = (await importTarget(job.platform, job.viewer, job.datasetSlug))?.snapshot
    const { file, ...read } = await readFiles(job, input)
    const rows = read.comparisons.similarity.length

    job.report('Looking for repeats')
    const workload = new Workload(2, job.signal)
    const steps = rows * STEPS_TO_SORT_UNIT
    const { comparisons, used, selfComparisons, failed, repeats } = await workload.run(
      { name: 'tidyComparisons', args: [read.comparisons, read.sampleOf, read.keys, dropRepeats] },
      steps,
    )
    if (comparisons.similarity.length === 0) {
      const only =
        rows > 0
          ? `, only ${counted(selfComparisons, 'self-comparison')} and ${counted(failed, 'failed comparison')}`
          : ''
      throw new Refusal('BAD_INPUT', `There are no scores in ${file.name}${only}.`)
    }

    const samples = used.map((sample) => read.samples[sample]!)
    const known = await lookUpSamples(snapshot, samples)
    const stated = statedRule(input)
    const identityOf = stated
      ? null
      : await identitiesOf(snapshot, samples, known, instance, { file: file.name, remedy: remedyFor(instance) })
    job.report('Sorting')
    const set: NewScoreSet = {
      name,
      direction,
      algorithm,
      note,
      samples,
      scores: await workload.run({ name: 'sortComparisons', args: [comparisons, identityOf] }, steps),
      matedRule: stated ?? sameIdentity(instance),
      selfComparisons,
      failed,
      [dropRepeats ? 'repeatsDropped' : 'repeated']: repeats,
    }
    const warnings = [...read.warnings, ...scoreWarnings(set, known.subjects)]
    return storeScores(job, set, input, { title: `Imported the scores ${name}`, file, rows, warnings })
  },
}
