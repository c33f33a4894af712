import { isDeepStrictEqual } from 'node:util'
import { decideColour, identityGrouping, type Scale, UNLABELLED, voteRulesOf } from '@tonemark/core'
import { IRIS_METHOD_VERSION } from '@tonemark/vision'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import type { Snapshot, Source } from '../../analysis/snapshot.ts'
import { runInWorker } from '../../analysis/workload.ts'
import { positionsOfPhotos } from '../../images/photos.ts'
import { applyChange } from '../../imports/apply-change.ts'
import type { Change } from '../../imports/change.ts'
import type { ImportSummary } from '../../imports/import-summary.ts'
import { latestSnapshot } from '../../measuring/publish.ts'
import { panelNameRule } from '../../panels/panels.ts'
import { Refusal } from '../../platform/errors.ts'
import type { JobKind, RunningJob } from '../../platform/jobs/job-kind.ts'
import { validate } from '../../platform/validate.ts'
import { counted } from '../../platform/wording.ts'
import { originOf } from '../../readings/derived-labels.ts'
import { type Readings, type ReadingSet, readingsOf } from '../../readings/reading-sets.ts'
import type { GroupedScale } from '../../scales/scales.ts'
import { irisSetsOf } from '../extraction/iris-sets.ts'
import { EyeReader } from '../usable-eyes.ts'
import type { ClassifyIrisesArgs } from './model.args.ts'
import { openModel, type StoredModel } from './stored-models.ts'

interface Classification {
  name: string
  model: StoredModel
  scale: GroupedScale
  sets: ReadingSet[]
  /** In words. It is stored with the source. */
  derivation: string
  existing: Source | undefined
}

const PLACES = 10_000

const valuesOf = ({ categories }: Scale): string[] => categories.map(({ value }) => value)

async function scaleFor(snapshot: Snapshot, { scale }: StoredModel): Promise<GroupedScale> {
  const own = (await snapshot.scales()).find(({ name }) => name.toLowerCase() === scale.name.toLowerCase())
  if (!own) return { ...scale, id: null, builtIn: false, groupings: [identityGrouping(scale)] }
  if (isDeepStrictEqual(valuesOf(own), valuesOf(scale))) return own
  const message = `The model's scale "${scale.name}" has the categories ${valuesOf(scale).join(', ')}, but this dataset's has others.`
  throw new Refusal('CONFLICT', message, { field: 'model' })
}

function derivationOf({ name, version, fit, training }: StoredModel): string {
  const light = training.sclera ? ', corrected for the light by the sclera' : ''
  return `The votes of each image's iris pixels in ${fit.space}${light}, by version ${version} of the iris model "${name}", trained on "${training.source}" of ${training.dataset}. Brown and green are in the same range within ${training.sameRange}.`
}

export async function checkClassification(snapshot: Snapshot, args: ClassifyIrisesArgs): Promise<Classification> {
  const name = validate(panelNameRule, args.source, 'source')
  const model = await openModel(snapshot.platform, snapshot.dataset.id, args)
  const [scale, sets, derivation] = [await scaleFor(snapshot, model), await irisSetsOf(snapshot), derivationOf(model)]
  if (sets.length === 0) {
    throw new Refusal('BAD_INPUT', 'The dataset has no irises. Extract them first.', { field: 'dataset' })
  }
  const existing = (await snapshot.sources()).find((source) => source.name === name)
  if (
    existing &&
    !(sets.some((set) => originOf(set) === existing.derivedFrom[0]) && existing.scale.name === scale.name)
  ) {
    const message = `The source "${name}" was not made by an iris model on this scale. Choose another name.`
    throw new Refusal('BAD_INPUT', message, { field: 'source' })
  }
  if (existing && existing.derivation !== derivation && !args.replace) {
    const message = `The source "${name}" was made in another way: ${existing.derivation} Replace it, or choose another name.`
    throw new Refusal('CONFLICT', message, { field: 'source' })
  }
  return { name, model, scale, sets, derivation, existing }
}

/** What every result that uses the source must carry. */
function lastingCautions(
  { dataset }: Snapshot,
  { name, model: { training } }: Classification,
  glasses: number,
): Caution[] {
  const isOwn = training.datasetId === dataset.id
  const found: [unknown, Caution['code'], string][] = [
    [
      glasses,
      'GLASSES',
      `Glasses, which shift the colour of an iris, were found in ${counted(glasses, 'photo')} of "${name}".`,
    ],
    [
      isOwn,
      'TRAINED_ON_THESE',
      `The model behind "${name}" was trained on "${training.source}", so the two agree too well on its training photos. Report the model's evaluation instead.`,
    ],
    [
      !isOwn,
      'ASSUMPTION_IN_DOUBT',
      `The model behind "${name}" was trained on the photos of ${training.dataset}. Its rates need not hold under another camera or light.`,
    ],
    [
      training.extractionVersion !== IRIS_METHOD_VERSION,
      'ASSUMPTION_IN_DOUBT',
      `The model behind "${name}" learnt from irises that an earlier method extracted. Train it again.`,
    ],
  ]
  const inherited = training.cautions.filter(
    ({ code }) => code === 'SMALL_GROUP' || (code === 'SYNTHETIC_DATA' && !isOwn),
  )
  return distinctCautions([
    ...found.flatMap(([applies, code, message]) => (applies ? { code, message } : [])),
    ...inherited,
  ])
}

const readingsIn = async (snapshot: Snapshot): Promise<Readings[]> =>
  Promise.all((await irisSetsOf(snapshot)).map((set) => readingsOf(snapshot, set)))

async function classifyIrises(job: RunningJob, args: ClassifyIrisesArgs): Promise<ImportSummary> {
  const snapshot = await latestSnapshot(job)
  const checked = await checkClassification(snapshot, args)
  const { name, model, scale, sets, derivation, existing } = checked
  const reader = new EyeReader(snapshot, { sclera: model.training.sclera, withPixels: true })
  const sharesOf = new Map<number, number[]>()
  let glasses = 0
  for await (const [photos, share] of reader.batches(await positionsOfPhotos(snapshot))) {
    job.report('Classifying irises', share)
    const pixels = photos.map(({ eyes }) => eyes.map((eye) => eye.pixels))
    const votes = await runInWorker({ name: 'voteOnIrises', args: [model.fit, pixels] })
    photos.forEach(({ position }, at) => sharesOf.set(position, votes[at]!))
    glasses += photos.filter((photo) => photo.glasses).length
  }
  if (sharesOf.size === 0)
    throw new Refusal('BAD_INPUT', ['No image has an iris to classify.', ...reader.warnings].join(' '))

  const [{ keys }, before] = [await snapshot.units('IMAGE'), existing && (await snapshot.labels(existing))]
  // An image that has lost its irises loses its label.
  const positions = [...keys.keys()].filter((at) => sharesOf.has(at) || (before?.[at] ?? UNLABELLED) !== UNLABELLED)
  const shares = positions.map((at) => sharesOf.get(at))
  const rules = voteRulesOf(valuesOf(scale), model.training.sameRange)
  const cautions = lastingCautions(snapshot, checked, glasses)
  const trainedOn = model.training.datasetId === snapshot.dataset.id ? [model.training.source] : []
  const derivedFrom = [...sets.map(originOf), ...trainedOn]
  const change: Change = {
    title: `Classified irises into ${name}, by ${model.name} version ${model.version}`,
    rows: sharesOf.size,
    unit: 'IMAGE',
    keys: positions.map((at) => keys[at]!),
    columns: [
      {
        kind: 'labels',
        source: {
          name,
          scale,
          derivedFrom,
          method: 'ALGORITHM',
          provenance: { raters: 'None: the labels were computed.' },
        },
        values: shares.map((own) => (own ? decideColour(own, rules).category : UNLABELLED)),
        probabilities: (index) => shares[index]?.map((share) => Math.round(share * PLACES) / PLACES) ?? null,
        withdraws: true,
      },
    ],
    placeOf: () => ({ file: model.name }),
    warnings: [...reader.warnings, ...cautions.map(({ message }) => message)],
    async check(latest) {
      await checkClassification(latest, args)
      if (isDeepStrictEqual(await readingsIn(latest), await readingsIn(snapshot))) return
      throw new Refusal('CONFLICT', 'An iris was extracted or corrected meanwhile. Try again.')
    },
    async alongside({ labelSource }) {
      const data = { derivation, derivedFrom, cautions: cautions.map((caution) => ({ ...caution })) }
      await labelSource.update({ where: { datasetId_name: { datasetId: snapshot.dataset.id, name } }, data })
    },
  }
  return applyChange(job, change, args)
}

export const classifyIrisesJob: JobKind<ClassifyIrisesArgs> = { name: 'import-labels-from-irises', run: classifyIrises }
