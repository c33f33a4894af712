import { importTarget } from '../../imports/import-target.ts'
import type { JobKind } from '../../platform/jobs/job-kind.ts'
import { uploadFiles } from '../../uploads/uploads.ts'
import { setToJoin } from '../plan-readings.ts'
import { spellingsOf } from '../spellings.ts'
import { storeReadings } from '../store-readings.ts'
import { checkImport, type ImportReadingsArgs } from './import-readings.args.ts'
import { readFile } from './read-file.ts'
import { ReadingCollector } from './reading-collector.ts'

export const importReadingsJob: JobKind<ImportReadingsArgs> = {
  name: 'import-readings',
  async run(job, args) {
    const { platform, viewer } = job
    job.report('Reading')
    const input = checkImport(args)
    const { set } = input
    const snapshot = (await importTarget(platform, viewer, job.datasetSlug))?.snapshot
    const stored = snapshot && (await setToJoin(snapshot, set))
    const spell = await spellingsOf(snapshot, stored)

    const collector = new ReadingCollector(input)
    const files = await uploadFiles(platform, input.upload)
    for (const [at, { name, blob }] of files.entries()) {
      const report = (progress: number): void => job.report('Reading', (at + progress) / files.length)
      await platform.blobs.withFile(blob, (path) => readFile({ path, name }, { input, collector, spell, report }))
    }

    const { name, hash } = files[0]!
    return storeReadings(
      job,
      {
        ...collector.finish(),
        set,
        title: `Imported readings into ${set.name}`,
        file: files.length === 1 ? { name, hash } : { name: `${name} and ${files.length - 1} more` },
        async alongside({ readingSet }) {
          if (stored && set.note) await readingSet.update({ where: { id: stored.id }, data: { note: set.note } })
        },
      },
      input,
    )
  },
}
