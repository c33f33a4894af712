// Where a file does not say which pairs are mated, those are whose samples have one identity.
import type { Snapshot } from '../../analysis/snapshot.ts'
import { Dictionary } from '../../imports/cell-readers.ts'
import { inBatches } from '../../platform/database/batches.ts'
import { Refusal } from '../../platform/errors.ts'
import { FaultList } from '../../platform/faults.ts'
import { counted, listed } from '../../platform/wording.ts'
import { findUnits, positionOf } from '../../revisions/units.ts'
import type { NewSample } from '../store-scores.ts'

/** Samples, with what the dataset knows of them. */
export interface KnownSamples {
  /** Positions among the dataset's images, or -1. */
  images: Int32Array
  /** The file's word, or else the dataset's. */
  subjects: (string | null)[]
}

export async function lookUpSamples(snapshot: Snapshot | undefined, samples: NewSample[]): Promise<KnownSamples> {
  if (!snapshot) {
    return { images: new Int32Array(samples.length).fill(-1), subjects: samples.map(({ subject }) => subject) }
  }
  const keys = samples.map(({ name, isImage }) => (isImage ? name : ''))
  const ids = await findUnits(snapshot.platform.database.sql, snapshot.dataset, 'IMAGE', keys)
  const [units, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const subjectOf = await snapshot.subjectOfImage()
  const images = ids.map((id) => positionOf(units, id))
  return {
    images,
    subjects: samples.map(({ subject }, at) => subject ?? subjects.keys[subjectOf[images[at]!]!] ?? null),
  }
}

export const sameIdentity = (instance: string[]): string => `the same ${listed(['subject', ...instance])}`

/** A number for each sample's subject and `instance` attributes. Refuses samples that lack one of them. */
export async function identitiesOf(
  snapshot: Snapshot | undefined,
  samples: NewSample[],
  known: KnownSamples,
  instance: string[],
  { file, remedy }: { file: string; remedy: string },
): Promise<Int32Array> {
  const attributes: Int32Array[] = []
  for (const name of instance) {
    if (!snapshot) {
      const message = `The dataset is new, so it has no attribute "${name}". Import the images' attributes first.`
      throw new Refusal('NOT_FOUND', message, { field: 'instance' })
    }
    attributes.push((await snapshot.values(await snapshot.attribute(name, 'IMAGE', 'instance'))).codes)
  }

  const faults = new FaultList()
  const identities = new Dictionary()
  const identityOf = new Int32Array(samples.length)
  for await (const [batch, offset] of inBatches(samples)) {
    batch.forEach(({ name, row }, place) => {
      const at = offset + place
      const [image, subject] = [known.images[at]!, known.subjects[at]!]
      const values = attributes.map((codes) => codes[image] ?? -1)
      const lacking = subject === null ? 'subject' : instance[values.indexOf(-1)]
      if (lacking !== undefined) {
        const message =
          image < 0 ? `The dataset has no such image, so its ${lacking} is not known.` : `This image has no ${lacking}.`
        faults.add({ file, row, value: name || subject!, message })
      }
      identityOf[at] = identities.codeOf(`${values} ${subject}`)
    })
  }
  faults.throwIfAny(
    'BAD_INPUT',
    `A mated pair has ${sameIdentity(instance)}, which is not known of ${counted(faults.count, 'sample')}. Nothing was stored. ${remedy}`,
  )
  return identityOf
}
