// Puts synthetic readings into a dataset without going through a file.
import type { Platform } from '../src/platform/platform.ts'
import type { NewReading, NewReadingSet } from '../src/readings/new-reading.ts'
import { storeReadings } from '../src/readings/store-readings.ts'
import { fakeJob } from './seed.ts'

/** Readings name an `image` (and perhaps its `subject`), or only a `subject`. A subject's repeats need their `repeat`. */
export async function seedReadings(
  platform: Platform,
  slug: string,
  set: NewReadingSet,
  readings: NewReading[],
  { replace = false } = {},
) {
  return storeReadings(await fakeJob(platform, slug), { set, readings }, { dryRun: false, replace })
}
