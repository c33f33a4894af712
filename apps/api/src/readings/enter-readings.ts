import { srgbToLab } from '@tonemark/core'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { OpenDataset } from '../datasets/datasets.ts'
import type { ImportSummary } from '../imports/import-summary.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { validate } from '../platform/validate.ts'
import { findUnits } from '../revisions/units.ts'
import { type EnterReadingsArgs, entryRule } from './enter-readings.args.ts'
import type { NewReading } from './new-reading.ts'
import { setToJoin, storedReadings } from './plan-readings.ts'
import { findReadingSet } from './reading-sets.ts'
import { spellingsOf } from './spellings.ts'
import { storeReadings } from './store-readings.ts'

/** Numbers each on from the last repeat at its site and side. The caller is the dataset's only writer. */
async function numberRepeats(snapshot: Snapshot, name: string, subject: string, readings: NewReading[]): Promise<void> {
  const set = await findReadingSet(snapshot, name)
  const [id] = await findUnits(snapshot.platform.database.sql, snapshot.dataset, 'SUBJECT', [subject])
  const stored = set ? (await storedReadings(snapshot, set.id, 'SUBJECT', [id!])).get(id!)! : []
  const placeOf = ({ site, side }: Pick<NewReading, 'site' | 'side'>): string => JSON.stringify([site, side])
  const last = new Map(stored.sort((a, b) => a.repeat - b.repeat).map((old) => [placeOf(old), old.repeat]))
  for (const reading of readings) {
    reading.repeat = (last.get(placeOf(reading)) ?? 0) + 1
    last.set(placeOf(reading), reading.repeat)
  }
}

export async function enterReadings(
  { platform, viewer }: SignedInContext,
  { slug, snapshot }: OpenDataset,
  args: EnterReadingsArgs,
): Promise<ImportSummary> {
  const { subject, device, environment, time, ...entry } = validate(entryRule, args)
  const set = { name: entry.set, origin: 'COLORIMETER' as const }
  const spell = await spellingsOf(snapshot, await setToJoin(snapshot, set))
  const readings = entry.readings.map(({ lab, srgb, site, ...rest }): NewReading => ({
    ...rest,
    ...(lab ?? srgbToLab(srgb!)),
    ...(srgb && { red: srgb[0], green: srgb[1], blue: srgb[2] }),
    subject,
    site: site && spell.site(site),
    device: device && spell.device(device),
    environment: environment && spell.environment(environment),
    time: time?.getTime(),
  }))
  // A few rows are stored within the request, so nothing follows their progress.
  const job: RunningJob = {
    id: '',
    platform,
    viewer,
    datasetSlug: slug,
    signal: new AbortController().signal,
    report() {},
  }
  const check = (latest: Snapshot): Promise<void> => numberRepeats(latest, set.name, subject, readings)
  const title = `Entered readings of ${subject} in ${set.name}`
  return storeReadings(job, { set, readings, title, check }, { dryRun: false, replace: false })
}
