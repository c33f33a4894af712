// Simulated raters, each of whom rates an image a second.
import { Agent, request } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { setTimeout } from 'node:timers/promises'
import type { Client } from '../apps/api/src/cli/client.ts'
import { type Finding, sameAnswer } from './benchmark.ts'
import { type Crowd, DATASET } from '../test/support/large-campaign.ts'

/** As the rating screen does: the image on show, and those that load behind it. */
const HOLD = 3

const RATE = `mutation ($campaign: ID!, $submissions: [SubmissionInput!]!) {
  rate(campaign: $campaign, submissions: $submissions, hold: ${HOLD}) { stage receipts { refusal } assignments { id url } }
}`

interface Turn {
  receipts: { refusal: string | null }[]
  assignments: { id: string; url: string }[]
}

export class Raters {
  /** Not fetch, which would take a good part of the two cores that the server needs. */
  private readonly agent = new Agent({ keepAlive: true })
  private sent = 0

  constructor(
    private readonly origin: string,
    private readonly crowd: Crowd,
  ) {}

  private call(token: string, path: string, body?: string): Promise<Buffer> {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
    return new Promise((resolve, reject) => {
      request(this.origin + path, { agent: this.agent, method: body ? 'POST' : 'GET', headers }, (response) =>
        response.statusCode === 200 ? resolve(buffer(response)) : reject(new Error(`HTTP ${response.statusCode}`)),
      )
        .on('error', reject)
        .end(body)
    })
  }

  /** Submits a rating of the image on show, if there is one, and downloads the image that comes in its place. */
  private async step(token: string, shown?: string): Promise<string> {
    const submissions = shown ? [{ assignment: shown, answers: [{ category: '3' }], milliseconds: 1000 }] : []
    const body = JSON.stringify({ query: RATE, variables: { campaign: this.crowd.campaign, submissions } })
    const text = String(await this.call(token, '/graphql', body))
    const turn = (JSON.parse(text) as { data?: { rate: Turn } }).data?.rate
    if (turn?.assignments.length !== HOLD || turn.receipts[0]?.refusal) throw new Error(`A rating failed: ${text}`)
    this.sent += submissions.length
    await this.call(token, turn.assignments.at(-1)!.url)
    return turn.assignments[0]!.id
  }

  /** The milliseconds of each step while `work` lasts, counted from when it was due, so that a queue shows in full. */
  async during(work: () => Promise<unknown>): Promise<number[]> {
    const { tokens } = this.crowd
    const shown: string[] = []
    for (const token of tokens) shown.push(await this.step(token))
    const times: number[] = []
    const start = performance.now()
    let end = Infinity
    const rating = tokens.map(async (token, rater) => {
      for (let second = 0; start + 1000 * second < end; second++) {
        const due = start + 1000 * (second + Math.random())
        await setTimeout(Math.max(due - performance.now(), 0))
        shown[rater] = await this.step(token, shown[rater])
        if (due < end) times.push(performance.now() - due)
      }
    })
    await Promise.all([work().finally(() => (end = performance.now())), ...rating])
    return times
  }

  /** Whether the curator sees every rating that was sent. */
  async allStored(curator: Client): Promise<Finding> {
    type Answer = { dataset: { campaign: { participants: { nodes: { answered: number }[] } } } }
    const { dataset } = await curator.query<Answer>(
      `{ dataset(slug: "${DATASET}") { campaign(name: "bench") { participants(first: 200) { nodes { answered } } } } }`,
    )
    const stored = dataset.campaign.participants.nodes.reduce((sum, { answered }) => sum + answered, 0)
    return sameAnswer('Ratings stored, beside those sent', stored === this.sent ? [] : [`${stored} of ${this.sent}`])
  }
}

export function latency(what: string, times: number[], p95Budget: number): Finding {
  const sorted = times.toSorted((a, b) => a - b)
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1]!
  return {
    what,
    measured: `p50 ${at(0.5).toFixed(0)} ms, p95 ${at(0.95).toFixed(0)} ms, worst ${at(1).toFixed(0)} ms, of ${times.length} ratings`,
    budget: { limit: `at most ${p95Budget} ms at p95`, met: at(0.95) <= p95Budget },
  }
}
