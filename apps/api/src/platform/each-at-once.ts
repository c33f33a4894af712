import pMap from 'p-map'

/** So many items at a time. After a failure it starts no more, and waits for those under way before it throws. */
export async function eachAtOnce<Item>(
  items: Item[],
  concurrency: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const running = new Set<Promise<void>>()
  async function tracked(item: Item): Promise<void> {
    const one = work(item)
    running.add(one)
    await one.finally(() => running.delete(one))
  }
  await pMap(items, tracked, { concurrency }).finally(() => Promise.allSettled(running))
}
