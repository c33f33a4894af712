import { createHash } from 'node:crypto'
import type { Scores } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import { applyChange, noKeyMatched } from '../imports/apply-change.ts'
import type { Change, ChangeOptions } from '../imports/change.ts'
import type { ImportedScores, ImportSummary } from '../imports/import-summary.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { counted } from '../platform/wording.ts'
import type { Draft } from '../revisions/draft.ts'
import { findUnits } from '../revisions/units.ts'
import { type Block, blocksOf } from './blocks.ts'
import { findScoreSet, requireRoomForScoreSets, type ScoreSet } from './score-sets.ts'

export interface NewSample {
  /** An image's key: a missing image is created. Otherwise any text, or none. */
  name: string
  isImage: boolean
  /** A subject's key: a missing subject is created. An image is linked to them, and only an image may have none. */
  subject: string | null
  /** Where a file first names it. */
  row?: number
}

export interface NewScoreSet
  extends
    Pick<ScoreSet, 'name' | 'direction' | 'matedRule'>,
    Partial<Pick<ScoreSet, 'algorithm' | 'note' | 'selfComparisons' | 'failed' | 'repeated' | 'repeatsDropped'>> {
  /** Distinct, by the positions that `scores` give. Empty for plain lists. */
  samples: NewSample[]
  scores: Scores
}

/** For the dataset's history and for the summary. */
export type ScoreOrigin = Partial<Pick<Change, 'title' | 'file' | 'rows' | 'warnings'>>

/** An image's subject is the dataset's and not the set's, so it is no part of this. */
export async function hashOf(
  { direction, samples }: Pick<NewScoreSet, 'direction' | 'samples'>,
  blocks: Block[],
): Promise<string> {
  const hash = createHash('sha256').update(direction)
  for await (const [batch] of inBatches(samples)) {
    hash.update(JSON.stringify(batch.map(({ name, isImage, subject }) => (isImage ? name : [name, subject]))))
  }
  for (const { bytes, ...block } of blocks) {
    hash.update(JSON.stringify([block, bytes.length])).update(bytes)
    await giveWay()
  }
  return hash.digest('hex')
}

function summarise(set: NewScoreSet): ImportedScores {
  const { name, matedRule, scores, selfComparisons = 0, failed = 0, repeated = 0, repeatsDropped = 0 } = set
  const kept = { mated: scores.mated.similarity.length, nonMated: scores.nonMated.similarity.length }
  return { name, matedRule, ...kept, samples: set.samples.length, selfComparisons, failed, repeated, repeatsDropped }
}

/** Those of the samples that are no images. */
const ownSubjects = (samples: NewSample[]): string[] => [
  ...new Set(samples.flatMap(({ isImage, subject }) => (isImage ? [] : subject!))),
]

/** `imageIds` are those of the samples that are images, in order. */
async function stageSamples(
  job: RunningJob,
  draft: Draft,
  setId: number,
  samples: NewSample[],
  imageIds: Int32Array,
): Promise<void> {
  const subjects = ownSubjects(samples)
  // The images' subjects may have been staged a moment ago.
  const staged = { id: draft.dataset.id, revision: draft.revision }
  const subjectIds = await findUnits(job.platform.database.sql, staged, 'SUBJECT', subjects)
  await draft.createUnits('SUBJECT', subjects, subjectIds, (share) => job.report('Creating subjects', share))
  const idOf = new Map(subjects.map((key, at) => [key, subjectIds[at]]))
  let images = 0
  for await (const [batch, offset] of inBatches(samples)) {
    job.report('Storing samples', offset / samples.length)
    await draft.insertColumns('ScoreSetSample', {
      setId: ['int', batch.map(() => setId)],
      position: ['int', batch.map((_, at) => offset + at)],
      name: ['text', batch.map(({ name }) => name)],
      imageId: ['int', batch.map(({ isImage }) => (isImage ? imageIds[images++] : null))],
      subjectId: ['int', batch.map(({ isImage, subject }) => (isImage ? null : idOf.get(subject!)))],
    })
  }
}

async function stageBlocks(job: RunningJob, draft: Draft, setId: number, blocks: Block[]): Promise<void> {
  for (const [at, block] of blocks.entries()) {
    job.report('Storing scores', at / blocks.length)
    await draft.insertRow('ScoreBlock', { setId, ...block })
    await giveWay()
  }
}

/** A change warns by itself of its images' subjects. */
async function subjectWarnings(snapshot: Snapshot | null, samples: NewSample[]): Promise<string[]> {
  if (!snapshot || samples.some(({ isImage, subject }) => isImage && subject !== null)) return []
  const keys = ownSubjects(samples)
  const ids = await findUnits(snapshot.platform.database.sql, snapshot.dataset, 'SUBJECT', keys)
  return ids.some(Boolean) ? [] : noKeyMatched(snapshot, 'SUBJECT', keys[0])
}

/** The set that has this name already, if one has. Refuses one set too many. */
async function namesake(snapshot: Snapshot | null, name: string): Promise<ScoreSet | undefined> {
  if (!snapshot) return undefined
  await requireRoomForScoreSets(snapshot, [name])
  return findScoreSet(snapshot, name)
}

/**
 * Stores a set as one revision of the job's dataset: all of it or nothing. If the name holds the same samples and
 * comparisons in the same order, only its algorithm and note are brought up to date.
 */
export async function storeScores(
  job: RunningJob,
  set: NewScoreSet,
  options: ChangeOptions,
  origin: ScoreOrigin = {},
): Promise<ImportSummary> {
  const { name, direction, samples } = set
  const described = { algorithm: set.algorithm || undefined, note: set.note || undefined }
  const summary = summarise(set)
  const total = summary.mated + summary.nonMated
  const images = samples.filter(({ isImage }) => isImage)
  const blocks = blocksOf(set.scores)
  const hash = await hashOf(set, blocks)
  let same: ScoreSet | undefined

  const change: Change = {
    title: `Stored the scores ${name}`,
    rows: total,
    ...origin,
    unit: 'IMAGE',
    keys: images.map(({ name }) => name),
    columns: [{ kind: 'subject', values: images.map(({ subject }) => subject) }],
    placeOf: (index) => ({ file: origin.file?.name ?? name, row: images[index]!.row }),
    summary: { scores: summary },
    async part(_job, snapshot, differences) {
      const stored = await namesake(snapshot, name)
      same = stored?.hash === hash ? stored : undefined
      if (same) differences.unchanged += total
      else if (!stored) differences.added += total
      else if (options.replace) differences.conflicts.count += total
      else {
        const held = counted(stored.mated + stored.nonMated, stored.direction === 'DISTANCE' ? 'distance' : 'score')
        const message = `The score set "${name}" already holds ${held}, and these differ, so nothing was stored. Use another name, or replace the whole set (--replace, or \`replace\` in the API).`
        throw new Refusal('CONFLICT', message, { field: 'name' })
      }
      return {
        summary: { warnings: await subjectWarnings(snapshot, samples) },
        async stage(draft) {
          if (same) return
          const owned = { datasetId: draft.dataset.id, revision: draft.revision }
          const recorded = { fileName: origin.file?.name, recordedBy: job.viewer.name }
          const data = { ...summary, ...described, ...owned, ...recorded, direction, hash }
          const { id } = await draft.stage((transaction) => transaction.scoreSet.create({ data }))
          await stageSamples(job, draft, id, samples, differences.ids)
          await stageBlocks(job, draft, id, blocks)
        },
      }
    },
    async alongside(transaction) {
      if (same) await transaction.scoreSet.update({ where: { id: same.id }, data: described })
    },
  }
  return applyChange(job, change, options)
}
