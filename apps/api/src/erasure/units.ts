import type { Platform } from '../platform/platform.ts'
import { counted } from '../platform/wording.ts'
import { asWriter, type Draft } from '../revisions/draft.ts'
import { imageIdsOf, type Target } from './belongings.ts'
import { deleteRows, ofImages, ofSubjects } from './delete-rows.ts'
import { eraseFromPanels } from './panels.ts'
import { eraseFromScores } from './scores.ts'

/** Each takes a lookup in every table that may refer to it, and all go in the transaction that publishes. */
export const IMAGES = { aRevision: 200 }

// Foreign keys would delete these rows too, but in one long statement.
const IMAGE_FACTS = ['ImageLabel', 'ImageValue', 'ImageFile', 'Prediction', 'Reading', 'ExperimentImage']
const SUBJECT_FACTS = ['SubjectLabel', 'SubjectValue', 'Reading', 'SelfReportLink']

/** Readers place every vector by the images and subjects, so those go only together with a new revision. */
async function publishRemoval(draft: Draft, ids: number[], subjectId: number | null, author: string): Promise<void> {
  const images = counted(ids.length, 'image')
  const summary = subjectId === null ? `Erased ${images} of a subject` : `Erased a subject and ${images}`
  await draft.publish({ summary, author }, async ({ image, subject, dataset }) => {
    const gone = await image.deleteMany({ where: { id: { in: ids } } })
    const subjects = subjectId === null ? 0 : (await subject.deleteMany({ where: { id: subjectId } })).count
    await dataset.update({
      where: { id: draft.dataset.id },
      data: { imageCount: { decrement: gone.count }, subjectCount: { decrement: subjects } },
    })
  })
}

/** Removes the subject and their images, with all that refers to them. Every cache of the dataset ends with that. */
export async function eraseUnits(platform: Platform, target: Target, author: string): Promise<void> {
  const { prisma } = platform
  const { datasetId, subjectId } = target
  // An image keeps its link with the subject to the last, so these are the ones that an interrupted run left.
  const links = await prisma.imageSubject.findMany({ where: { subjectId }, select: { imageId: true } })
  const linked = new Set(links.map(({ imageId }) => imageId))
  const left = imageIdsOf(target).filter((id) => linked.has(id))

  while (await prisma.subject.count({ where: { id: subjectId } })) {
    await asWriter(platform, datasetId, async (_, open) => {
      const draft = await open()
      await eraseFromScores(platform, draft, target)
      const batch = left.splice(0, IMAGES.aRevision)
      const isLast = left.length === 0
      await eraseFromPanels(platform, datasetId, batch)
      for (const table of IMAGE_FACTS) await deleteRows(platform, ofImages(table), batch)
      for (const table of isLast ? SUBJECT_FACTS : []) await deleteRows(platform, ofSubjects(table), [subjectId])
      await publishRemoval(draft, batch, isLast ? subjectId : null, author)
    })
  }
}
