import { VEIN_METHOD_VERSION, type VeinMatcher } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Cores } from '../analysis/all-cores.ts'
import { originalBlob } from '../images/image-blobs.ts'
import { type Outcomes, readOutcomes } from '../measuring/outcomes.ts'
import { inBatches } from '../platform/database/batches.ts'
import { giveWay } from '../platform/give-way.ts'
import type { AcquisitionFailure } from './tasks.ts'

const TEMPLATES_A_BATCH = 25

export const veinOutcomes = (snapshot: Snapshot, matcher: VeinMatcher): Promise<Outcomes<AcquisitionFailure>> =>
  readOutcomes(snapshot, '"VeinTemplate" WHERE version = $3 AND matcher = $4', [VEIN_METHOD_VERSION, matcher])

/** Opens the captures that have no outcome yet, and gives how many those were. */
export async function extractPending(
  snapshot: Snapshot,
  cores: Cores,
  matcher: VeinMatcher,
  hashes: string[],
  report: (share: number) => void,
): Promise<number> {
  const [{ blobs, prisma }, datasetId] = [snapshot.platform, snapshot.dataset.id]
  const outcomes = await veinOutcomes(snapshot, matcher)
  // An unreadable file is tried again, since it may have been restored.
  const pending = hashes.filter((hash) => !outcomes.has(hash) || outcomes.get(hash) === 'UNREADABLE')
  let done = hashes.length - pending.length
  await cores.each(pending, async (hash) => {
    report(done / hashes.length)
    const blob = originalBlob({ datasetId, hash })
    const result = (await blobs.has(blob))
      ? await blobs.withFile(blob, (path) => cores.run({ name: 'extractTemplate', args: [path, matcher] }))
      : { failure: 'UNREADABLE' }
    const data = {
      version: VEIN_METHOD_VERSION,
      failure: 'failure' in result ? result.failure : null,
      template: new Uint8Array('template' in result ? result.template : []),
    }
    await giveWay()
    const key = { datasetId, matcher, hash }
    await prisma.veinTemplate.upsert({
      ...{ where: { datasetId_matcher_hash: key }, create: { ...key, ...data }, update: data },
      select: { hash: true },
    })
    done++
  })
  return pending.length
}

/** In the order of the hashes. Each has a buffer of its own, since a view would take its whole pool to a thread. */
export async function* templatesOf(
  { platform, dataset }: Snapshot,
  matcher: VeinMatcher,
  hashes: string[],
): AsyncGenerator<Uint8Array> {
  for await (const [batch] of inBatches(hashes, TEMPLATES_A_BATCH)) {
    const where = { datasetId: dataset.id, matcher, hash: { in: batch } }
    const rows = await platform.prisma.veinTemplate.findMany({ where })
    const byHash = new Map(rows.map(({ hash, template }) => [hash, template]))
    for (const hash of batch) yield new Uint8Array(byHash.get(hash)!)
  }
}
