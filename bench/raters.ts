// Simulated raters of a Tonemark campaign.
import { Agent, request } from 'node:http'
import { buffer } from 'node:stream/consumers'
import type { Client } from '../apps/api/src/cli/client.ts'
import { type Finding, sameAnswer } from './benchmark.ts'
import { type Crowd, DATASET } from '../test/support/large-campaign.ts'
import { pace, type Step } from './pace.ts'

export { latency } from './pace.ts'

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
  async during(work: () => Promise<unknown>, raters?: number): Promise<number[]> {
    const steps: Step[] = []
    for (const token of this.crowd.tokens.slice(0, raters)) {
      let shown = await this.step(token)
      steps.push(async () => (shown = await this.step(token, shown)))
    }
    return (await pace(steps, work)).times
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
