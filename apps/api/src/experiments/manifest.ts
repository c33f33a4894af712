import { squarePhoto } from '@tonemark/vision'
import { originalBlob } from '../images/image-blobs.ts'
import { MISSING_FILE } from '../images/photos.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { type Manifest, PROTOCOL } from '../trainer/protocol.ts'
import type { Draw, Run } from './stored-experiments.ts'

export interface ManifestPhoto {
  file: string
  render(): Promise<Buffer>
}

/** The manifest of some runs, and the photos that those use. */
export function manifestOf(
  { blobs }: Platform,
  { experiment: { training, layout }, images }: Draw,
  runs: Run[],
): { manifest: Manifest; photos: ManifestPhoto[] } {
  const used = new Set(runs.flatMap(({ train, validation, test }) => [train, validation, test].flat()))
  const fileOf = (at: number): string => `images/${at}.png`
  const photos = [...used].flatMap((at): ManifestPhoto[] => {
    const { datasetId, hash, key } = images[at]!
    if (!hash) return []
    const blob = originalBlob({ datasetId, hash })
    async function render(): Promise<Buffer> {
      if (!(await blobs.has(blob))) throw new Refusal('NOT_FOUND', `${key}: ${MISSING_FILE}`)
      return blobs.withFile(blob, (path) => squarePhoto(path, training.imageSize))
    }
    return [{ file: fileOf(at), render }]
  })
  const manifest: Manifest = {
    protocol: PROTOCOL,
    task: 'classify',
    settings: { ...training, mode: training.mode.toLowerCase() },
    images: images.map(({ key, hash, positive }, at) => ({
      key,
      file: hash && used.has(at) ? fileOf(at) : null,
      label: Number(positive),
    })),
    runs: runs.map(({ seed, arm, train, validation, test }) => ({
      ...{ seed, arm: layout.arms[arm]!.name },
      ...{ train, validation, test },
    })),
  }
  return { manifest, photos }
}
