import { Mutex } from 'async-mutex'

const turns = new Map<string, Mutex>()

/** Looks at one upload take turns. Each may hold much of the file, and one query can ask for hundreds. */
export async function inTurn<T>(uploadId: string, look: () => Promise<T>): Promise<T> {
  const turn = turns.get(uploadId) ?? new Mutex()
  turns.set(uploadId, turn)
  try {
    return await turn.runExclusive(look)
  } finally {
    if (!turn.isLocked()) turns.delete(uploadId)
  }
}
