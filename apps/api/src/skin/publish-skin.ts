import type { SkinMask } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { type PhotoColours, type Publication, publishColours, type Published } from '../measuring/publish.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { type Measurement, measurementsOf } from './measurements.ts'

const coloursOf = ({ result, device, time }: Measurement): PhotoColours => ({
  exif: { device, time },
  colours: result.failure ? [] : [{ ...result.lab, background: result.background, clipping: result.clipped }],
})

export const publishSkin = (
  job: RunningJob,
  snapshot: Snapshot,
  publication: Publication & { mask: SkinMask },
): Promise<Published> =>
  publishColours(job, snapshot, publication, async (hashes) =>
    (await measurementsOf(snapshot, publication.mask, hashes)).map(
      (measurement) => measurement && coloursOf(measurement),
    ),
  )
