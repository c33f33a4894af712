import type { Snapshot } from '../analysis/snapshot.ts'
import { photoHashes } from '../images/photos.ts'
import { giveWay } from '../platform/give-way.ts'

/** For each photo that today's method has been tried on, by hash: its failure, or null if it was measured. */
export type Outcomes<Failure extends string> = Map<string, Failure | null>

export interface Tally<Failure extends string> {
  photos: number
  measured: number
  pending: number
  failures: { failure: Failure; count: number; examples: string[] }[]
}

export type MeasuringState = 'MEASURED' | 'FAILED' | 'PENDING'

const EXAMPLES = 5
const READ_ROWS = 5000

/** `rows` is SQL: a table and its WHERE clause, whose parameters count from $3. */
export async function readOutcomes<Failure extends string>(
  { platform, dataset }: Snapshot,
  rows: string,
  parameters: unknown[],
): Promise<Outcomes<Failure>> {
  const outcomes: Outcomes<Failure> = new Map()
  for (let after = ''; ; await giveWay()) {
    const [chunk] = await platform.database.sql<{ pairs: [string, Failure | null][] | null }>(
      `SELECT json_agg(json_build_array(hash, failure) ORDER BY hash) AS pairs FROM (
         SELECT hash, failure FROM ${rows} AND "datasetId" = $1 AND hash > $2 ORDER BY hash LIMIT ${READ_ROWS}) AS chunk`,
      [dataset.id, after, ...parameters],
    )
    const pairs = chunk!.pairs ?? []
    for (const [hash, failure] of pairs) outcomes.set(hash, failure)
    if (pairs.length < READ_ROWS) return outcomes
    after = pairs.at(-1)![0]
  }
}

const stateOf = (failure: string | null | undefined): MeasuringState =>
  failure === undefined ? 'PENDING' : failure === null ? 'MEASURED' : 'FAILED'

/** 1 for each image whose photo is in that state. */
export const imagesIn = async (
  snapshot: Snapshot,
  outcomes: Outcomes<string>,
  state: MeasuringState,
): Promise<Uint8Array> =>
  Uint8Array.from(await photoHashes(snapshot), (hash) => Number(hash !== '' && stateOf(outcomes.get(hash)) === state))

export async function tallyOf<Failure extends string>(
  snapshot: Snapshot,
  outcomes: Outcomes<Failure>,
): Promise<Tally<Failure>> {
  const { keys } = await snapshot.units('IMAGE')
  const tally: Tally<Failure> = { photos: 0, measured: 0, pending: 0, failures: [] }
  for (const [position, hash] of (await photoHashes(snapshot)).entries()) {
    if (!hash) continue
    const outcome = outcomes.get(hash)
    tally.photos++
    if (outcome === null) tally.measured++
    else if (outcome === undefined) tally.pending++
    else {
      let group = tally.failures.find(({ failure }) => failure === outcome)
      if (!group) tally.failures.push((group = { failure: outcome, count: 0, examples: [] }))
      if (++group.count <= EXAMPLES) group.examples.push(keys[position]!)
    }
  }
  tally.failures.sort((a, b) => b.count - a.count)
  return tally
}
