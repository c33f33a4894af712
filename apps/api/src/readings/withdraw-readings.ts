import { Snapshot } from '../analysis/snapshot.ts'
import type { Reading } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { asWriter, type Draft } from '../revisions/draft.ts'
import { markLabelsOutdated } from './derived-labels.ts'
import { lastNumber, openReadingSet } from './reading-sets.ts'

/** Stages a copy of each reading's latest row, withdrawn or restored. It gives how many were not so already. */
export async function stageWithdrawal(
  draft: Draft,
  setId: number,
  numbers: number[],
  state: Pick<Reading, 'withdrawn' | 'lost'>,
): Promise<number> {
  let changed = 0
  for await (const [batch] of inBatches(numbers)) {
    await draft.stage(async ({ reading }) => {
      const rows = await reading.findMany({ where: { setId, number: { in: batch } }, orderBy: { revision: 'asc' } })
      const latest = [...new Map(rows.map((row) => [row.number, row])).values()]
      const data = latest.flatMap((row) =>
        row.withdrawn === state.withdrawn ? [] : { ...row, ...state, revision: draft.revision },
      )
      changed += (await reading.createMany({ data })).count
    })
  }
  if (changed > 0) markLabelsOutdated(draft, setId)
  return changed
}

/** Withdraws or restores one reading, as a revision. False if it was so already. */
export function withdrawReading(
  { platform, viewer }: SignedInContext,
  datasetId: number,
  { set: name, number, withdrawn }: { set: string; number: number; withdrawn: boolean },
): Promise<boolean> {
  return asWriter(platform, datasetId, async (dataset, openDraft) => {
    const snapshot = new Snapshot(platform, dataset)
    const set = await openReadingSet(snapshot, name, 'set')
    if (number < 1 || number > (await lastNumber(snapshot, set.id))) {
      throw new Refusal('NOT_FOUND', `The reading set "${name}" has no reading ${number}.`, { field: 'number' })
    }
    const draft = await openDraft()
    if ((await stageWithdrawal(draft, set.id, [number], { withdrawn, lost: false })) === 0) return false
    await draft.publish({
      summary: `${withdrawn ? 'Withdrew' : 'Restored'} reading ${number} of ${name}`,
      author: viewer.name,
    })
    return true
  })
}
