import type { SkinFailure, SkinMask } from '@tonemark/vision'
import { Command, Option } from 'commander'
import type { SkinOutcome } from '../../skin/measure-skin.ts'
import { withClient } from '../connect.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'
import { count } from '../terminal-text.ts'

const MASK_FLAGS: Record<string, SkinMask> = {
  circle: 'CIRCLE',
  'cheeks-and-forehead': 'CHEEKS_AND_FOREHEAD',
  'close-up': 'CLOSE_UP',
}

const FAILURES: Record<SkinFailure, string> = {
  NO_FACE: 'No face',
  SEVERAL_FACES: 'Several faces',
  GREYSCALE: 'Greyscale',
  TOO_LITTLE_SKIN: 'Too little skin',
  UNREADABLE: 'Damaged or missing file',
}

const MEASURE = `mutation (
  $dataset: String!, $mask: SkinMask!, $name: String, $device: String, $environment: String, $time: String
) { job: measureSkin(
  dataset: $dataset, mask: $mask, name: $name, device: $device, environment: $environment, time: $time
) { id } }`
const SUMMARY = `query ($id: ID!) { job(id: $id) { skinSummary {
  set opened changed warnings tally { photos measured pending failures { failure count examples } }
} } }`

function describe({ set, opened, changed, tally }: SkinOutcome): string {
  const lines = [
    `Measured ${count(tally.measured)} of ${count(tally.photos)} photos. Files opened in this run: ${count(opened)}.`,
  ]
  for (const { failure, count: images, examples } of tally.failures) {
    const keys = [...examples, ...(images > examples.length ? ['...'] : [])]
    lines.push(`  ${FAILURES[failure]}: ${count(images)} (${keys.join(', ')})`)
  }
  if (tally.pending > 0) lines.push(`  Imported meanwhile, and left for the next run: ${count(tally.pending)}`)
  if (tally.failures.some(({ failure }) => failure === 'NO_FACE'))
    lines.push('For photos without a face, use --mask close-up.')
  if (changed) lines.push(`Published the reading set ${set}.`)
  else lines.push(tally.measured > 0 ? `No reading of ${set} changed.` : 'Nothing was published.')
  return lines.join('\n')
}

export const measureSkinCommand = new Command('skin')
  .description("measure skin colour in a dataset's photos, and publish it as a reading set")
  .requiredOption('--dataset <slug>', 'the dataset')
  .addOption(
    new Option('--mask <mask>', 'which pixels are averaged').choices(Object.keys(MASK_FLAGS)).default('circle'),
  )
  .option('--name <set>', "the reading set's name (default: pixels, or pixels-MASK for the other masks)")
  .option('--device <attribute>', 'the image attribute that holds the camera (default: device, else EXIF)')
  .option('--environment <attribute>', 'the one that holds the room or the lighting (default: environment)')
  .option('--time <attribute>', 'the one that holds when the photo was taken (default: time, else EXIF)')
  .action((flags: { mask: string }) =>
    withClient(async (client) => {
      const { id } = (await client.query<{ job: { id: string } }>(MEASURE, { ...flags, mask: MASK_FLAGS[flags.mask] }))
        .job
      await followJob(client, id, showProgress).finally(() => showProgress(''))
      const { skinSummary } = (await client.query<{ job: { skinSummary: SkinOutcome } }>(SUMMARY, { id })).job
      for (const warning of skinSummary.warnings) console.error(`Warning: ${warning}`)
      console.log(describe(skinSummary))
    }),
  )
