import { Command, Option } from 'commander'
import { type MatcherName, MATCHERS } from '../../veins/matchers.ts'
import type { VeinPlan, VeinSummary } from '../../veins/vein.types.ts'
import type { Client } from '../client.ts'
import { withClient } from '../connect.ts'
import { jsonObject, numberFor } from '../flag-values.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'
import { aligned, count } from '../terminal-text.ts'

interface MatchFlags {
  dataset: string
  matcher: string[]
}

const CHOICE = ['$dataset: String!, $instance: [String!]! = [], $where: Filter', 'instance: $instance, where: $where']
const MATCH = `mutation (
  ${CHOICE[0]}, $name: String!, $matchers: [VeinMatcher!]!, $epochs: Int! = 60, $seed: Int! = 1, $replace: Boolean! = false
) { job: matchVeins(
  dataset: $dataset, ${CHOICE[1]}, name: $name, matchers: $matchers, epochs: $epochs, seed: $seed, replace: $replace
) { id } }`
const PLAN = `query (${CHOICE[0]}) { dataset(slug: $dataset) { veinPlan(${CHOICE[1]}) { captures fingers warnings } } }`
const SUMMARY = `query ($id: ID!) { job(id: $id) { veinSummary {
  sets { name matcher failuresToAcquire failedExamples changed warnings }
} } }`
const SCORES = `query ($dataset: String!, $name: String!) { dataset(slug: $dataset) { scoreAnalysis(scores: $name) {
  overall { mated { count } nonMated { count } eer { value } }
} } }`

interface Overall {
  mated: { count: number }
  nonMated: { count: number }
  eer: { value: number | null }
}

async function describe(client: Client, dataset: string, { sets }: VeinSummary): Promise<string> {
  const rows = [['Score set', 'Matcher', 'Mated', 'Non-mated', 'EER']]
  const notes: string[] = []
  for (const { name, matcher, failuresToAcquire: failed, failedExamples: keys, changed, warnings } of sets) {
    const answer = await client.query<{ dataset: { scoreAnalysis: { overall: Overall } } }>(SCORES, { dataset, name })
    const { mated, nonMated, eer } = answer.dataset.scoreAnalysis.overall
    const rate = eer.value === null ? 'n/a' : `${(100 * eer.value).toFixed(2)}%`
    rows.push([name, MATCHERS[matcher].title, count(mated.count), count(nonMated.count), rate])
    const examples = [...keys, ...(failed > keys.length ? ['...'] : [])].join(', ')
    if (failed > 0) notes.push(`Failures to acquire in ${name}: ${count(failed)} (${examples})`)
    if (!changed) notes.push(`${name} held this match already.`)
    for (const warning of warnings) console.error(`Warning: ${name}: ${warning}`)
  }
  return [...aligned(rows), ...notes].join('\n')
}

async function match(client: Client, flags: MatchFlags): Promise<void> {
  const all = Object.keys(MATCHERS) as MatcherName[]
  const matchers = all.filter((name) => flags.matcher.some((id) => id === 'all' || id === MATCHERS[name].id))
  const { id } = (await client.query<{ job: { id: string } }>(MATCH, { ...flags, matchers })).job
  // Before hours of work, while there is time to stop it.
  const { veinPlan } = (await client.query<{ dataset: { veinPlan: VeinPlan } }>(PLAN, flags)).dataset
  console.error(`Captures: ${count(veinPlan.captures)}. Fingers: ${count(veinPlan.fingers)}.`)
  for (const warning of veinPlan.warnings) console.error(`Warning: ${warning}`)
  await followJob(client, id, showProgress).finally(() => showProgress(''))
  const { job } = await client.query<{ job: { veinSummary: VeinSummary } }>(SUMMARY, { id })
  console.log(await describe(client, flags.dataset, job.veinSummary))
}

const vein = new Command('vein')
  .description('compare finger-vein captures all against all, and store a score set for each matcher')
  .requiredOption('--dataset <slug>', 'the dataset')
  .requiredOption('--name <name>', "the score set's name; with several matchers, NAME-MATCHER")
  .addOption(
    new Option('--matcher <matcher...>', 'one or more')
      .choices([...Object.values(MATCHERS).map(({ id }) => id), 'all'])
      .makeOptionMandatory(),
  )
  .option(
    '--instance <attribute...>',
    'a mated pair has the same subject, and the same of these, such as hand and finger',
  )
  .option('--where <json>', 'a Filter, as in GraphQL', jsonObject)
  .option('--epochs <number>', "of LightCNN's training (default: 60)", numberFor('--epochs'))
  .option('--seed <number>', "of LightCNN's folds and training (default: 1)", numberFor('--seed'))
  .option('--replace', 'replace sets that came from other captures or settings')
  .action((flags: MatchFlags) => withClient((client) => match(client, flags)))

export const matchCommand = new Command('match')
  .description('make score sets by comparing biometric captures')
  .addCommand(vein)
