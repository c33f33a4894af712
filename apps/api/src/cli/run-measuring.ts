import type { Command } from 'commander'
import type { Tally } from '../measuring/outcomes.ts'
import { withClient } from './connect.ts'
import { followJob } from './follow-job.ts'
import { showProgress } from './progress.ts'
import { count } from './terminal-text.ts'

export interface MeasuringCall<Failure extends string> {
  mutation: string
  /** The field of the job that tells what it did. */
  summary: string
  /** The mutation's own argument. */
  choice: [name: string, type: string, value: string]
  failures: Record<Failure, string>
  advice: Partial<Record<Failure, string>>
}

interface Summary<Failure extends string> {
  set: string
  opened: number
  changed: boolean
  tally: Tally<Failure>
  warnings: string[]
}

export const PHOTO_FAILURES = {
  NO_FACE: 'No face',
  SEVERAL_FACES: 'Several faces',
  GREYSCALE: 'Greyscale',
  UNREADABLE: 'Damaged or missing file',
}

/** Adds the flags that every measuring command takes. */
export const withMeasuringFlags = (command: Command): Command =>
  command
    .requiredOption('--dataset <slug>', 'the dataset')
    .option('--device <attribute>', 'the image attribute that holds the camera (default: device, else EXIF)')
    .option('--environment <attribute>', 'the one that holds the room or the lighting (default: environment)')
    .option('--time <attribute>', 'the one that holds when the photo was taken (default: time, else EXIF)')

function describe<Failure extends string>(
  { set, opened, changed, tally }: Summary<Failure>,
  call: MeasuringCall<Failure>,
): string {
  const lines = [
    `Measured ${count(tally.measured)} of ${count(tally.photos)} photos. Files opened in this run: ${count(opened)}.`,
  ]
  for (const { failure, count: images, examples } of tally.failures) {
    const keys = [...examples, ...(images > examples.length ? ['...'] : [])]
    lines.push(`  ${call.failures[failure]}: ${count(images)} (${keys.join(', ')})`)
  }
  if (tally.pending > 0) lines.push(`  Imported meanwhile, and left for the next run: ${count(tally.pending)}`)
  lines.push(...tally.failures.flatMap(({ failure }) => call.advice[failure] ?? []))
  if (changed) lines.push(`Published the reading set ${set}.`)
  else lines.push(tally.measured > 0 ? `No reading of ${set} changed.` : 'Nothing was published.')
  return lines.join('\n')
}

/** Starts the job, waits for it and prints what it did. */
export function runMeasuring<Failure extends string>(flags: object, call: MeasuringCall<Failure>): Promise<void> {
  const [name, type, choice] = call.choice
  const mutation = `mutation (
    $dataset: String!, $choice: ${type}, $name: String, $device: String, $environment: String, $time: String
  ) { job: ${call.mutation}(
    dataset: $dataset, ${name}: $choice, name: $name, device: $device, environment: $environment, time: $time
  ) { id } }`
  const query = `query ($id: ID!) { job(id: $id) { summary: ${call.summary} {
    set opened changed warnings tally { photos measured pending failures { failure count examples } }
  } } }`
  return withClient(async (client) => {
    const { id } = (await client.query<{ job: { id: string } }>(mutation, { ...flags, choice })).job
    await followJob(client, id, showProgress).finally(() => showProgress(''))
    const { summary } = (await client.query<{ job: { summary: Summary<Failure> } }>(query, { id })).job
    for (const warning of summary.warnings) console.error(`Warning: ${warning}`)
    console.log(describe(summary, call))
  })
}
