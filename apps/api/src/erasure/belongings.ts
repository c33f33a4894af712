import type { Snapshot } from '../analysis/snapshot.ts'
import type { Subject } from '../generated/prisma/client.ts'
import { fileFacts, readFacts } from '../revisions/facts.ts'

/** What ties data to a subject, apart from the subject's own id and key. */
export type Belongings = {
  /** Those whose subject they are now. */
  images: { id: number; key: string }[]
  /** Of every photo that those images have had. */
  hashes: string[]
}

/** Whose data are to go. */
export interface Target extends Belongings {
  datasetId: number
  subjectId: number
  subjectKey: string
}

export const imageIdsOf = ({ images }: Belongings): number[] => images.map(({ id }) => id)

export async function belongingsOf(snapshot: Snapshot, subject: Pick<Subject, 'id'>): Promise<Belongings> {
  const [{ ids, keys }, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const subjectOf = await snapshot.subjectOfImage()
  const images = keys.flatMap((key, at) => (subjects.ids[subjectOf[at]!] === subject.id ? { id: ids[at]!, key } : []))
  const own = new Set(images.map(({ id }) => id))
  const hashes = new Set<string>()
  await visitFiles(snapshot, (imageId, hash) => own.has(imageId) && hashes.add(hash))
  return { images, hashes: [...hashes] }
}

/** The photos that no other image has, or had in an earlier revision. */
export async function unsharedPhotos(snapshot: Snapshot, belongings: Belongings): Promise<string[]> {
  const [own, unshared] = [new Set(imageIdsOf(belongings)), new Set(belongings.hashes)]
  if (unshared.size > 0) await visitFiles(snapshot, (imageId, hash) => own.has(imageId) || unshared.delete(hash))
  return [...unshared]
}

const visitFiles = ({ platform, dataset }: Snapshot, visit: (imageId: number, hash: string) => void): Promise<void> =>
  readFacts(platform.database.sql, fileFacts(dataset.id), dataset.revision, visit)
