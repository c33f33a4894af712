import { join } from 'node:path'
import type { Config } from '../config.ts'
import type { BlobStore } from './blob-store.ts'
import { FolderBlobs } from './folder-blobs.ts'
import { Scratch } from './scratch.ts'

export async function openBlobs({ dataFolder, s3 }: Config): Promise<BlobStore> {
  if (!s3) return new FolderBlobs(join(dataFolder, 'blobs'))
  const { S3Blobs } = await import('./s3-blobs.ts')
  const blobs = new S3Blobs(s3, new Scratch(join(dataFolder, 'scratch')))
  await blobs.check()
  return blobs
}
