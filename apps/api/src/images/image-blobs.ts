import { datasetBlobs } from '../datasets/delete-dataset.ts'

/** One photo of one dataset. `hash` is the SHA-256 of the original. */
export interface StoredPhoto {
  datasetId: number
  hash: string
}

/** An original and its renditions lie under one key, so that removing it leaves no copy behind. */
export const photoBlobs = ({ datasetId, hash }: StoredPhoto): string =>
  `${datasetBlobs(datasetId)}/photos/${hash.slice(0, 2)}/${hash}`

export const originalBlob = (photo: StoredPhoto): string => `${photoBlobs(photo)}/original`
