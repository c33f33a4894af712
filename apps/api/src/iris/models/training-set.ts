import type { SubjectEyes } from '@tonemark/core'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import type { Exclusion } from '../../analysis/coverage.ts'
import { select } from '../../analysis/filter.ts'
import type { Snapshot, Source } from '../../analysis/snapshot.ts'
import { Refusal } from '../../platform/errors.ts'
import type { RunningJob } from '../../platform/jobs/job-kind.ts'
import { counted, listed } from '../../platform/wording.ts'
import { carriedCautions, sourceCautions } from '../../sources/source-cautions.ts'
import { openIrisSource } from '../iris-source.ts'
import { type DistinctPhotos, distinctPhotos } from '../../images/distinct-photos.ts'
import { EyeReader } from '../usable-eyes.ts'
import type { TrainIrisArgs } from './model.args.ts'

const MAX_PHOTOS = 10_000
/** With fewer, a colour's rate has an interval some 50 points wide. */
const ENOUGH_SUBJECTS = 10

export interface Candidates extends DistinctPhotos {
  source: Source
  labels: Int16Array
}

export interface TrainingSet {
  photos: SubjectEyes[]
  /** For each category. */
  counts: { photos: number[]; subjects: number[] }
  exclusions: Exclusion[]
  cautions: Caution[]
}

/** The labelled photos that pass the filter. */
export async function trainingCandidates(snapshot: Snapshot, args: TrainIrisArgs): Promise<Candidates> {
  const source = await openIrisSource(snapshot, args.source, 'source')
  const [labels, selected] = [await snapshot.imageLabels(source), await select(snapshot, 'IMAGE', args.where)]
  const photos = await distinctPhotos(snapshot, (at) => selected[at] === 1 && labels[at]! >= 0)
  if (photos.positions.length === 0) {
    const message = `No photo${args.where ? ' that passes the filter' : ''} has a colour in "${source.name}".`
    throw new Refusal('BAD_INPUT', message, { field: 'source' })
  }
  if (photos.positions.length <= MAX_PHOTOS) return { ...photos, source, labels }
  const message = `A model is trained on at most ${counted(MAX_PHOTOS, 'photo')}. Choose some with a filter.`
  throw new Refusal('LIMIT_EXCEEDED', message, { field: 'where' })
}

function cautionsOf(source: Source, photos: SubjectEyes[], subjects: number[], glasses: number): Caution[] {
  const withoutSubject = photos.filter(({ subject }) => subject < 0).length
  const colours = (has: (count: number) => boolean): string =>
    listed(source.scale.categories.filter((_, at) => has(subjects[at]!)).map(({ label }) => label))
  const [unseen, rare] = [colours((count) => count === 0), colours((count) => count > 0 && count < ENOUGH_SUBJECTS)]
  const found: [unknown, Caution['code'], string][] = [
    [unseen, 'SMALL_GROUP', `The model was shown no eye that is ${unseen}, and never gives that.`],
    [rare, 'SMALL_GROUP', `The model learnt ${rare} from fewer than ${ENOUGH_SUBJECTS} subjects.`],
    [
      glasses,
      'GLASSES',
      `Glasses, which shift the colour of an iris, were found in ${counted(glasses, 'training photo')}.`,
    ],
    [
      withoutSubject,
      'ASSUMPTION_IN_DOUBT',
      `Training photos without a subject: ${withoutSubject.toLocaleString('en')}. Each was taken for another person. If some show the same one, the model's rates are too high.`,
    ],
  ]
  return found.flatMap(([applies, code, message]) => (applies ? { code, message } : []))
}

export async function readTrainingSet(
  job: RunningJob,
  snapshot: Snapshot,
  candidates: Candidates,
  { sclera, drawnOnly, where }: TrainIrisArgs,
): Promise<TrainingSet> {
  const { source, labels, copies } = candidates
  const reader = new EyeReader(snapshot, { sclera, withPixels: true })
  const photos: SubjectEyes[] = []
  let glasses = 0
  for await (const [batch, share] of reader.batches(candidates.positions)) {
    job.report('Reading irises', share)
    for (const photo of batch) {
      glasses += Number(photo.glasses)
      photos.push({
        subject: candidates.subjectOf(photo.position),
        category: labels[photo.position]!,
        eyes: photo.eyes.map(({ pixels }) => pixels),
        trainingEyes: photo.eyes.filter(({ drawn }) => drawn || !drawnOnly).map(({ pixels }) => pixels),
      })
    }
  }
  const byColour = source.scale.categories.map((_, colour) =>
    photos.filter(({ category, trainingEyes }) => category === colour && trainingEyes!.length > 0),
  )
  const subjects = byColour.map((own) => new Set(own.map(({ subject }) => subject)).size)
  if (subjects.filter((count) => count >= 2).length < 2) {
    const had = listed(source.scale.categories.map(({ label }, at) => `${subjects[at]} ${label}`))
    const needs = `A model needs two colours with two subjects each${drawnOnly ? ', in drawn regions' : ''}.`
    throw new Refusal('BAD_INPUT', [`${needs} There are ${had}.`, ...reader.warnings].join(' '), { field: 'source' })
  }
  return {
    photos,
    counts: { photos: byColour.map((own) => own.length), subjects },
    exclusions: [
      ...reader.exclusions,
      ...(copies > 0 ? [{ reason: 'Another image has the same photo.', count: copies }] : []),
    ],
    cautions: distinctCautions([
      ...sourceCautions(snapshot, [source]),
      ...(await carriedCautions(snapshot, where)),
      ...cautionsOf(source, photos, subjects, glasses),
    ]),
  }
}
