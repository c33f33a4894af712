import { setTimeout } from 'node:timers/promises'
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { newStore } from '../../../test/store.ts'
import { cancelJob, retryJob } from '../../jobs/jobs.ts'
import { OPERATOR } from '../auth/viewer.ts'
import { Refusal } from '../errors.ts'
import { openPlatform, type Platform } from '../platform.ts'
import type { JobKind } from './job-kind.ts'
import { JobQueue } from './job-queue.ts'

let store: Awaited<ReturnType<typeof newStore>>
let platform: Platform
let jobs: JobQueue
let behaviour: 'wait' | 'finish' | Error
let runs: number

const kind: JobKind<object> = {
  name: 'test',
  async run(job) {
    runs++
    for (; behaviour === 'wait'; await setTimeout(10)) job.report('Waiting', 0.5)
    if (behaviour instanceof Error) throw behaviour
    return { done: true }
  },
}

const longKind = { ...kind, name: 'long', long: true }

async function startQueue() {
  jobs = new JobQueue(platform, [kind, longKind])
  await jobs.work()
}
const context = () => ({ platform, jobs, viewer: OPERATOR, origin: '', address: '' })
const start = async (of = kind, input = {}) =>
  (await jobs.start(of, { title: 'Test', viewer: OPERATOR, dataset: { slug: 'none', id: null }, input })).id
const becomes = (id: string, expected: object) =>
  expect.poll(() => platform.prisma.job.findUnique({ where: { id } }), { timeout: 60_000 }).toMatchObject(expected)

beforeAll(async () => {
  store = await newStore()
  platform = await openPlatform({ ...store, logLevel: 'silent' })
})
beforeEach(async () => {
  ;[behaviour, runs] = ['wait', 0]
  await startQueue()
})
afterEach(() => jobs.stop())
afterAll(async () => {
  await platform.database.close()
  store.remove()
})

test('a job reports progress, stops when cancelled, and can be retried', async () => {
  const id = await start()
  await becomes(id, { state: 'RUNNING', stage: 'Waiting', progress: 0.5 })
  await expect(retryJob(context(), id)).rejects.toMatchObject({ code: 'CONFLICT' })
  await cancelJob(context(), id)
  await becomes(id, { state: 'CANCELLED' })
  behaviour = 'finish'
  const job = await retryJob(context(), id)
  await Promise.all([jobs.deliver(job), jobs.deliver(job)])
  await becomes(id, { state: 'SUCCEEDED', result: { done: true } })
  expect(runs).toBe(2)
})

test('long jobs take turns, and hold up no others', async () => {
  const long = [await start(longKind, { n: 1 }), await start(longKind, { n: 2 })]
  expect(await start(longKind, { n: 1 })).toBe(long[0])
  const usual = [await start(), await start()]
  for (const id of [long[0]!, ...usual]) await becomes(id, { state: 'RUNNING' })
  await becomes(long[1]!, { state: 'QUEUED' })
  behaviour = 'finish'
  for (const id of [...long, ...usual]) await becomes(id, { state: 'SUCCEEDED' })
})

test('a refusal is shown, and any other error is not', async () => {
  behaviour = new Refusal('BAD_INPUT', 'For the user')
  await becomes(await start(), { state: 'FAILED', error: { code: 'BAD_INPUT', message: 'For the user' } })
  behaviour = new Error('a secret')
  await becomes(await start(), { state: 'FAILED', error: { message: expect.not.stringContaining('secret') } })
})

test('a job that a shutdown interrupts runs again at the next start', async () => {
  const id = await start()
  await becomes(id, { stage: 'Waiting' })
  await jobs.stop()
  await becomes(id, { state: 'QUEUED', attempts: 0 })
  behaviour = 'finish'
  await startQueue()
  await becomes(id, { state: 'SUCCEEDED' })
})

test('a job whose server died runs again, but not for ever', async () => {
  behaviour = 'finish'
  const abandoned = { kind: 'test', title: 'Test', datasetSlug: 'none', input: {}, state: 'RUNNING' as const }
  const [once, thrice, alive] = await platform.prisma.job.createManyAndReturn({
    data: [
      { ...abandoned, attempts: 1, heartbeatAt: new Date(0) },
      { ...abandoned, attempts: 3, heartbeatAt: new Date(0) },
      { ...abandoned, attempts: 1, heartbeatAt: new Date() },
    ],
  })
  await jobs.recover()
  await becomes(once!.id, { state: 'SUCCEEDED' })
  await becomes(thrice!.id, { state: 'FAILED' })
  await becomes(alive!.id, { state: 'RUNNING', attempts: 1 })
})

test('a queue that stops while it fetches a job leaves no call to the database behind', async () => {
  const transact = platform.database.sqlTransaction.bind(platform.database)
  let open = 0
  const slow = vi.spyOn(platform.database, 'sqlTransaction').mockImplementation(async (work) => {
    open++
    await setTimeout(100)
    return transact(work).finally(() => open--)
  })
  onTestFinished(() => slow.mockRestore())
  await start()
  await expect.poll(() => open, { interval: 1, timeout: 60_000 }).toBeGreaterThan(0)
  await jobs.stop()
  expect(open).toBe(0)
})
