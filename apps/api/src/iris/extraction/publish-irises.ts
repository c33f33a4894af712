import { srgbToLab } from '@tonemark/core'
import type { Snapshot } from '../../analysis/snapshot.ts'
import { type PhotoColours, type Publication, publishColours, type Published } from '../../measuring/publish.ts'
import type { RunningJob } from '../../platform/jobs/job-kind.ts'
import { type Extraction, extractionsOf, eyesOf } from './extractions.ts'

const coloursOf = ({ result, device, time }: Extraction): PhotoColours => ({
  exif: { device, time },
  colours: eyesOf(result).flatMap((eye) =>
    eye.failure ? [] : { ...srgbToLab(eye.colour), site: 'iris', side: eye.side === 'SINGLE' ? null : eye.side },
  ),
})

export const publishIrises = (job: RunningJob, snapshot: Snapshot, publication: Publication): Promise<Published> =>
  publishColours(job, snapshot, publication, async (hashes) =>
    (await extractionsOf(snapshot, hashes)).map((extraction) => extraction && coloursOf(extraction)),
  )
