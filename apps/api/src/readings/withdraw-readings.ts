import { inBatches } from '../platform/database/batches.ts'
import type { Draft } from '../revisions/draft.ts'

/** Stages a copy of each reading's latest row, withdrawn or restored. It gives how many were not so already. */
export async function stageWithdrawal(
  draft: Draft,
  setId: number,
  numbers: number[],
  withdrawn = true,
): Promise<number> {
  let changed = 0
  for await (const [batch] of inBatches(numbers)) {
    await draft.stage(async ({ reading }) => {
      const rows = await reading.findMany({ where: { setId, number: { in: batch } }, orderBy: { revision: 'asc' } })
      const latest = [...new Map(rows.map((row) => [row.number, row])).values()]
      const data = latest.flatMap((row) =>
        row.withdrawn === withdrawn ? [] : { ...row, withdrawn, revision: draft.revision },
      )
      changed += (await reading.createMany({ data })).count
    })
  }
  return changed
}
