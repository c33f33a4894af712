import { z } from 'zod'
import { withAllCores } from '../analysis/all-cores.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { latestSnapshot } from '../measuring/publish.ts'
import { Refusal } from '../platform/errors.ts'
import type { JobKind } from '../platform/jobs/job-kind.ts'
import { nameRule, validate, whole } from '../platform/validate.ts'
import { requireRoomForScoreSets } from '../scores/score-sets.ts'
import { requireTrainer } from '../trainer/trainer-command.ts'
import { readCaptures } from './captures.ts'
import { twoFolds } from './folds.ts'
import { type Match, matchCaptures, type MatchOutcome, requireFreeName } from './match-captures.ts'
import { MATCHERS } from './matchers.ts'
import type { MatchVeinsArgs } from './vein.args.ts'

export interface VeinOutcome {
  captures: number
  sets: MatchOutcome[]
  warnings: string[]
}

const requestRule = z.object({
  matchers: z.array(z.string()).min(1, 'must name a matcher'),
  epochs: whole(1, 1000),
  seed: whole(0, 1_000_000_000),
})

/** One match for each matcher, the network last. It refuses whatever can be known before a capture is opened. */
export async function planMatches(
  snapshot: Snapshot,
  request: MatchVeinsArgs,
): Promise<{ matches: Match[]; warnings: string[] }> {
  validate(requestRule, request)
  const stem = validate(nameRule, request.name, 'name')
  const { captures, warnings } = await readCaptures(snapshot, request)
  const order = Object.keys(MATCHERS)
  const matchers = [...new Set(request.matchers)].sort((a, b) => order.indexOf(a) - order.indexOf(b))
  const matches = matchers.map((matcher) => {
    const name = matchers.length === 1 ? stem : validate(nameRule, `${stem}-${MATCHERS[matcher].id}`, 'name')
    return { ...request, name, matcher, captures }
  })
  await requireRoomForScoreSets(
    snapshot,
    matches.map(({ name }) => name),
  )
  for (const match of matches) await requireFreeName(snapshot, match)
  if (matchers.includes('LIGHTCNN')) {
    const { problem } = twoFolds(captures, request.seed)
    if (problem) throw new Refusal('BAD_INPUT', problem, { field: 'matchers' })
    requireTrainer(snapshot.platform.config)
  }
  return { matches, warnings }
}

export const matchVeinsJob: JobKind<MatchVeinsArgs> = {
  name: 'match-veins',
  long: true,
  async run(job, request): Promise<VeinOutcome> {
    const snapshot = await latestSnapshot(job)
    const { matches, warnings } = await planMatches(snapshot, request)
    const sets: MatchOutcome[] = []
    await withAllCores(job.signal, async (cores) => {
      for (const match of matches) sets.push(await matchCaptures(job, snapshot, cores, match))
    })
    return { captures: matches[0]!.captures.length, sets, warnings }
  },
}
