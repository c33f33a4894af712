import { z } from 'zod'
import type { Upload } from '../generated/prisma/client.ts'
import type { Viewer } from '../platform/auth/viewer.ts'
import type { Bytes } from '../platform/blobs/blob-store.ts'
import { isUniqueViolation } from '../platform/database/database.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { validate } from '../platform/validate.ts'

const GIB = 1024 ** 3
const MAX_FILE_BYTES = 8 * GIB
const MAX_BYTES_PER_USER = 64 * GIB
const MAX_FILES = 200_000
const KEPT_HOURS = 24

const pathRule = z
  .string('is required')
  .min(1, 'must not be empty')
  .max(500, 'must have at most 500 characters')
  .regex(/^\P{Cc}*$/u, 'must not hold control characters')

export interface UploadedFile {
  /** As the user gave it, perhaps with folders. It is only text, never a path on this machine. */
  name: string
  hash: string
  bytes: number
  /** Its key in the blob store. */
  blob: string
}

export const UPLOAD_BLOBS = 'uploads'
const blobsOf = (uploadId: string): string => `${UPLOAD_BLOBS}/${uploadId}`

/** Only those who could import it somewhere may store a file. */
export async function createUpload({ prisma }: Platform, viewer: Viewer): Promise<Upload> {
  const curates = { userId: viewer.userId!, role: { in: ['OWNER' as const, 'CURATOR' as const] } }
  if (!viewer.mayCreateDatasets && (await prisma.membership.count({ where: curates })) === 0) {
    throw new Refusal('FORBIDDEN', 'Only owners and curators may upload files.')
  }
  return prisma.upload.create({ data: { userId: viewer.userId } })
}

/** An upload is its maker's alone. Opening it keeps it for another day. */
export async function openUpload({ prisma }: Platform, { userId }: Viewer, id: string): Promise<Upload> {
  const [upload] = await prisma.upload.updateManyAndReturn({ where: { id, userId }, data: { usedAt: new Date() } })
  if (upload) return upload
  const message = `There is no such upload. Uploads are kept for ${KEPT_HOURS} hours; send the file again.`
  throw new Refusal('NOT_FOUND', message, { field: 'upload' })
}

/** `declaredBytes` lets a file that is too large be refused before it is read. */
export async function addFile(
  { prisma, blobs }: Platform,
  upload: Upload,
  file: { name: unknown; content: Bytes; declaredBytes: number },
): Promise<void> {
  const name = validate(pathRule, file.name, 'name')
  if (upload.fileCount >= MAX_FILES) throw new Refusal('LIMIT_EXCEEDED', `An upload has at most ${MAX_FILES} files.`)
  const waiting = await prisma.upload.aggregate({ where: { userId: upload.userId }, _sum: { bytes: true } })
  const checkSize = (bytes: number): void => {
    if (bytes > MAX_FILE_BYTES) throw new Refusal('LIMIT_EXCEEDED', `"${name}" is over ${MAX_FILE_BYTES / GIB} GiB.`)
    if (bytes + Number(waiting._sum.bytes) > MAX_BYTES_PER_USER) {
      const limit = `${MAX_BYTES_PER_USER / GIB} GiB`
      throw new Refusal('LIMIT_EXCEEDED', `Your uploads of the last ${KEPT_HOURS} hours would pass ${limit}.`)
    }
  }
  checkSize(file.declaredBytes)
  async function* limited(): AsyncGenerator<Uint8Array> {
    let bytes = 0
    for await (const chunk of file.content) {
      checkSize((bytes += chunk.length))
      yield chunk
    }
  }
  const { hash, bytes } = await blobs.put(limited(), (hash) => `${blobsOf(upload.id)}/${hash}`)
  try {
    await prisma.upload.update({
      where: { id: upload.id },
      data: { fileCount: { increment: 1 }, bytes: { increment: bytes }, files: { create: { name, hash, bytes } } },
    })
  } catch (error) {
    if (!isUniqueViolation(error)) throw error
    // Sending a file again, as after a lost reply, is harmless.
    if (await prisma.uploadFile.count({ where: { uploadId: upload.id, name, hash } })) return
    throw new Refusal('CONFLICT', `The upload already has a different file named "${name}".`, { field: 'name' })
  }
}

/** By name. */
export async function uploadFiles({ prisma }: Platform, uploadId: string): Promise<UploadedFile[]> {
  const files = await prisma.uploadFile.findMany({ where: { uploadId } })
  if (files.length === 0) throw new Refusal('NOT_FOUND', 'The upload has expired. Send the file again.')
  return files
    .map(({ name, hash, bytes }) => ({ name, hash, bytes: Number(bytes), blob: `${blobsOf(uploadId)}/${hash}` }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
}

export async function removeUpload({ prisma, blobs }: Platform, id: string): Promise<void> {
  await blobs.remove(blobsOf(id))
  await prisma.upload.deleteMany({ where: { id } })
}

export async function removeOldUploads(platform: Platform): Promise<void> {
  const where = { usedAt: { lt: new Date(Date.now() - KEPT_HOURS * 3_600_000) } }
  for (const { id } of await platform.prisma.upload.findMany({ where })) await removeUpload(platform, id)
  await platform.blobs.removeAbandoned()
}
