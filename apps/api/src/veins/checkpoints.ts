import type { Snapshot } from '../analysis/snapshot.ts'
import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'

const KEPT_DAYS = 30

/** The finished parts of one match. */
export class Checkpoints {
  private readonly rows: Platform['prisma']['veinCheckpoint']
  private readonly match: { datasetId: number; fingerprint: string }

  constructor({ platform, dataset }: Snapshot, fingerprint: string) {
    this.rows = platform.prisma.veinCheckpoint
    this.match = { datasetId: dataset.id, fingerprint }
  }

  /** What an earlier job kept of this part, or else what `compute` gives, which is kept. */
  async part(part: string, compute: () => Promise<Float32Array>): Promise<Float32Array> {
    await giveWay()
    const kept = await this.rows.findFirst({ where: { ...this.match, part } })
    if (kept) return new Float32Array(new Uint8Array(kept.values).buffer)
    const values = await compute()
    const data = { ...this.match, part, values: new Uint8Array(values.slice().buffer) }
    await this.rows.createMany({ data, skipDuplicates: true })
    return values
  }

  async clear(): Promise<void> {
    await this.rows.deleteMany({ where: this.match })
  }
}

/** Removes the parts of matches that nobody took up again. */
export async function removeOldCheckpoints({ database }: Platform): Promise<void> {
  await database.sql(`DELETE FROM "VeinCheckpoint" WHERE fingerprint IN (
    SELECT fingerprint FROM "VeinCheckpoint" GROUP BY fingerprint
    HAVING max("createdAt") < (now() AT TIME ZONE 'UTC') - interval '${KEPT_DAYS} days')`)
}
