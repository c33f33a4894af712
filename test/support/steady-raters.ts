// Raters who work as fast as they can and, like the rating screen, send an answer again until it is acknowledged.
import { setTimeout } from 'node:timers/promises'
import { expect, vi } from 'vitest'
import type { Platform } from '../../apps/api/src/platform/platform.ts'
import type { Crowd } from './large-campaign.ts'

const RATE = `mutation ($campaign: ID!, $submissions: [SubmissionInput!]!) {
  rate(campaign: $campaign, submissions: $submissions, hold: 1) { receipts { refusal } assignments { id } }
}`

interface Turn {
  receipts: { refusal: string | null }[]
  assignments: { id: string }[]
}

/** Each rating is known by its `milliseconds`, which no other has. */
export class SteadyRaters {
  /** The servers, which get requests in turn. */
  urls: string[] = []
  /** Marks and categories, in the order of their receipts. */
  readonly acknowledged: [number, number][] = []
  /** What came in place of a receipt: a server's message, or "no answer". */
  readonly failures: string[] = []
  /** Between a receipt and the next answer. */
  pauseMs = 0
  private marks = 0
  private requests = 0
  private stopping = false
  private abandoned = false
  private readonly working: Promise<unknown>

  constructor(
    private readonly crowd: Crowd,
    ...urls: string[]
  ) {
    this.urls = urls
    this.working = Promise.all(crowd.tokens.map((token) => this.work(token)))
  }

  private async send(token: string, submissions: object[]) {
    for (; !this.abandoned; await setTimeout(50)) {
      const answer = (await fetch(`${this.urls[this.requests++ % this.urls.length]}/graphql`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ query: RATE, variables: { campaign: this.crowd.campaign, submissions } }),
      })
        .then((response) => response.json())
        .catch(() => ({}))) as { data?: { rate: Turn }; errors?: Error[] }
      if (answer.data) return answer.data.rate
      this.failures.push(answer.errors?.[0]?.message ?? 'no answer')
    }
  }

  private async work(token: string) {
    let turn = await this.send(token, [])
    while (turn && !this.stopping) {
      const mark = ++this.marks
      const answers = [{ category: String(1 + (mark % 6)) }]
      turn = await this.send(token, [{ assignment: turn.assignments[0]!.id, answers, milliseconds: mark }])
      if (!turn) return
      expect(turn.receipts).toEqual([{ refusal: null }])
      this.acknowledged.push([mark, mark % 6])
      if (this.pauseMs) await setTimeout(this.pauseMs)
    }
  }

  /** Waits for so many more receipts. */
  async more(count: number) {
    const wanted = this.acknowledged.length + count
    const enough = () => this.acknowledged.length >= wanted
    await Promise.race([vi.waitUntil(enough, { timeout: 120_000, interval: 2 }), this.working])
  }

  /** Returns once every answer that was sent has its receipt. */
  async finish() {
    this.stopping = true
    await this.working
  }

  /** For a test that has failed. */
  abandon = () => void (this.abandoned = true)

  /** The store holds each acknowledged rating once, and nothing else. */
  async expectStored(platform: Platform) {
    expect(await storedRatings(platform)).toEqual(this.acknowledged.toSorted(([a], [b]) => a - b))
  }
}

/** Every row, superseded ones too, after checking that the campaign's counters agree with them. */
export async function storedRatings({ database }: Platform) {
  const rows = await database.sql<{ milliseconds: number; category: number; use: string }>(
    'SELECT milliseconds, category, use::text FROM "Rating" ORDER BY 1',
  )
  const [counters] = await database.sql(`SELECT
    (SELECT sum(answered)::int FROM "Participant") AS raters,
    (SELECT count(*)::int FROM "Assignment" WHERE state = 'ANSWERED') AS assignments,
    (SELECT sum(answered)::int FROM "Task") AS tasks`)
  const tasks = rows.filter(({ use }) => use === 'TASK').length
  expect(counters).toEqual({ raters: rows.length, assignments: rows.length, tasks })
  return rows.map(({ milliseconds, category }) => [milliseconds, category])
}
