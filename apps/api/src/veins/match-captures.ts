// One matcher, from captures to a score set.
import { createHash } from 'node:crypto'
import type { Scores } from '@tonemark/core'
import { VEIN_METHOD_VERSION } from '@tonemark/vision'
import type { Cores } from '../analysis/all-cores.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Refusal } from '../platform/errors.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { counted } from '../platform/wording.ts'
import { ComparisonBuffer } from '../scores/import/comparison-buffer.ts'
import { sameIdentity } from '../scores/import/identities.ts'
import { scoreWarnings } from '../scores/import/score-warnings.ts'
import { findScoreSet } from '../scores/score-sets.ts'
import { type NewScoreSet, storeScores } from '../scores/store-scores.ts'
import { compareAll } from './all-pairs.ts'
import { type Capture, type CaptureChoice, pairsAmong, sampleOf } from './captures.ts'
import { Checkpoints } from './checkpoints.ts'
import { embed, type NetworkChoice, splitEmbeddings } from './embed.ts'
import { twoFolds } from './folds.ts'
import { type MatcherName, MATCHERS } from './matchers.ts'
import { extractPending, templatesOf, veinOutcomes } from './templates.ts'

export interface Match extends CaptureChoice, NetworkChoice {
  name: string
  matcher: MatcherName
  captures: Capture[]
  replace: boolean
}

export interface MatchOutcome {
  name: string
  matcher: MatcherName
  opened: number
  failuresToAcquire: number
  failedExamples: string[]
  changed: boolean
  warnings: string[]
}

const EXAMPLES = 5
const REMEDY = 'Use another name, or replace it (--replace, or `replace` in the API).'

export function fingerprintOf({ matcher, captures, instance, epochs, seed }: Match): string {
  const inputs = [VEIN_METHOD_VERSION, matcher, instance.toSorted(), captures, matcher === 'LIGHTCNN' && [epochs, seed]]
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex')
}

/** A set's note ends with it, so that the same match is known without comparing anything. */
const inputsSentence = (match: Match): string => `Inputs: ${fingerprintOf(match).slice(0, 16)}.`

/** Refuses now what would otherwise fail only after hours of comparing. */
export async function requireFreeName(snapshot: Snapshot, match: Match): Promise<void> {
  const stored = await findScoreSet(snapshot, match.name)
  if (!stored || match.replace || stored.note?.endsWith(inputsSentence(match))) return
  const message = `The score set "${match.name}" comes from other captures or settings. ${REMEDY}`
  throw new Refusal('CONFLICT', message, { field: 'name' })
}

/** The sets of captures within which all are compared, and how that is told. */
function galleriesOf({ matcher, seed, epochs }: Match, acquired: Capture[]): { galleries: Capture[][]; words: string } {
  if (matcher !== 'LIGHTCNN') return { galleries: [acquired], words: 'All captures were compared with all.' }
  const { folds, bySubject, problem } = twoFolds(acquired, seed)
  if (problem) throw new Refusal('BAD_INPUT', problem, { field: 'matchers' })
  return {
    galleries: folds,
    words: `Two folds share no ${bySubject ? 'subject' : 'finger, but have one subject'}. Each was compared within itself, by a network trained on the other for ${counted(epochs, 'epoch')} with seed ${seed}.`,
  }
}

interface Work {
  job: RunningJob
  snapshot: Snapshot
  cores: Cores
  checkpoints: Checkpoints
}

async function galleryTemplates(work: Work, match: Match, galleries: Capture[][], at: number): Promise<Uint8Array[]> {
  const own = galleries[at]!
  if (match.matcher === 'LIGHTCNN') {
    const run = { train: galleries[1 - at]!, test: own, arm: `fold ${at + 1}` }
    return splitEmbeddings(
      await work.checkpoints.part(run.arm, () => embed(work.job, work.snapshot, run, match)),
      own.length,
    )
  }
  const templates: Uint8Array[] = []
  const hashes = own.map(({ hash }) => hash)
  for await (const template of templatesOf(work.snapshot, MATCHERS[match.matcher].id, hashes)) templates.push(template)
  return templates
}

async function scoresOf(work: Work, match: Match, acquired: Capture[], galleries: Capture[][]): Promise<Scores> {
  const { id: matcher, title } = MATCHERS[match.matcher]
  const [buffer, positionOf] = [new ComparisonBuffer(true), new Map(acquired.map((capture, at) => [capture, at]))]
  for (const [at, gallery] of galleries.entries()) {
    const templates = await galleryTemplates(work, match, galleries, at)
    const positions = gallery.map((capture) => positionOf.get(capture)!)
    await compareAll(
      work.cores,
      work.checkpoints,
      { name: `gallery ${at}`, matcher, templates },
      {
        add: (probe, reference, similarity) => buffer.add(similarity, 0, positions[probe]!, positions[reference]!),
        report: (done) => work.job.report(`${title}: Comparing`, done / pairsAmong(gallery.length)),
      },
    )
  }
  work.job.report(`${title}: Sorting`)
  const fingers = Int32Array.from(acquired, ({ finger }) => finger)
  return work.cores.run({ name: 'sortComparisons', args: [buffer.comparisons, fingers] })
}

export async function matchCaptures(
  job: RunningJob,
  snapshot: Snapshot,
  cores: Cores,
  match: Match,
): Promise<MatchOutcome> {
  const { name, matcher, captures } = match
  const { id, title } = MATCHERS[matcher]
  const hashes = captures.map(({ hash }) => hash)
  const opened = await extractPending(snapshot, cores, id, hashes, (share) => job.report(`${title}: Extracting`, share))
  const outcomes = await veinOutcomes(snapshot, id)
  const [acquired, failed] = [true, false].map((wanted) =>
    captures.filter(({ hash }) => !outcomes.get(hash) === wanted),
  ) as [Capture[], Capture[]]
  if (acquired.length < 2) {
    const message = `${title} found a finger with veins in ${acquired.length} of ${counted(captures.length, 'capture')}, so there is nothing to compare. The Veins page shows why.`
    throw new Refusal('BAD_INPUT', message, { field: 'dataset' })
  }
  const failedExamples = failed.slice(0, EXAMPLES).map(({ key }) => key)
  const outcome = { name, matcher, opened, failuresToAcquire: failed.length, failedExamples }
  const { galleries, words } = galleriesOf(match, acquired)
  const note = `${words} Failures to acquire: ${failed.length} of ${counted(captures.length, 'capture')}. ${inputsSentence(match)}`
  const stored = await findScoreSet(snapshot, name)
  if (stored?.note === note) return { ...outcome, changed: false, warnings: [] }
  if (stored && !match.replace) {
    const message = `The score set "${name}" had other failures to acquire, as when a missing file has been restored. ${REMEDY}`
    throw new Refusal('CONFLICT', message, { field: 'name' })
  }

  const checkpoints = new Checkpoints(snapshot, fingerprintOf({ ...match, captures: acquired }))
  const set: NewScoreSet = {
    ...{ name, note, algorithm: title, direction: 'SIMILARITY', matedRule: sameIdentity(match.instance) },
    samples: acquired.map(sampleOf),
    scores: await scoresOf({ job, snapshot, cores, checkpoints }, match, acquired, galleries),
    // A capture without a template is in no fold, so the network's set counts no lost pairs.
    failed: matcher === 'LIGHTCNN' ? 0 : pairsAmong(captures.length) - pairsAmong(acquired.length),
  }
  const origin = {
    title: `Matched veins into ${name}`,
    warnings: scoreWarnings(
      set,
      acquired.map(({ subject }) => subject),
    ),
  }
  const { changed, warnings } = await storeScores(job, set, { dryRun: false, replace: match.replace }, origin)
  await checkpoints.clear()
  return { ...outcome, changed, warnings }
}
