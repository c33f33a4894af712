import { Command, InvalidArgumentError, Option } from 'commander'
import { withClient } from '../connect.ts'
import { followImport } from '../run-import.ts'
import { asEnum } from './label-flags.ts'

interface LabelFlags {
  readings: string
  site?: string[]
  correction: string
  ita?: string
  monk?: true
  lightness?: number[]
  per?: string
}

const LABEL = `mutation (
  $dataset: String!, $name: String!, $colours: ColourChoice!, $rule: ColourRule!, $per: Unit,
  $dryRun: Boolean, $replace: Boolean
) { job: labelFromReadings(
  dataset: $dataset, source: $name, colours: $colours, rule: $rule, per: $per, dryRun: $dryRun, replace: $replace
) { id } }`

const enumOf = (flag?: string): string | undefined => flag && asEnum(flag)

function edges(text: string): number[] {
  const numbers = text.split(',').map(Number)
  if (numbers.every(Number.isFinite)) return numbers
  throw new InvalidArgumentError('Give numbers with commas between them, such as 40,55.')
}

export const labelCommand = new Command('label')
  .description('make a label source from a reading set, by one of --ita, --monk and --lightness')
  .requiredOption('--dataset <slug>', 'the dataset')
  .requiredOption('--readings <set>', 'the reading set')
  .requiredOption('--name <source>', "the label source's name")
  .addOption(new Option('--ita <scheme>', 'classes of ITA').choices(['del-bino', 'kinyanjui', 'groh']))
  .option('--monk', 'the nearest Monk swatch')
  .option('--lightness <edges>', 'bins of L*, such as 40,55', edges)
  .option('--site <site...>', 'the body sites (default: all)')
  .addOption(
    new Option('--correction <correction>', 'how colours from images are corrected for the capture')
      .choices(['none', 'device', 'background', 'background-difference'])
      .default('none'),
  )
  .addOption(
    new Option('--per <unit>', 'what gets a label (default: image, for readings of images)').choices([
      'image',
      'subject',
    ]),
  )
  .option('--dry-run', 'count, but store nothing')
  .option('--replace', 'revise a source that was made from these readings')
  .action((flags: LabelFlags, command: Command) => {
    const { readings, site, correction, ita, monk, lightness, per } = flags
    if ([ita, monk, lightness].filter(Boolean).length !== 1) command.error('Give one of --ita, --monk and --lightness.')
    const colours = { readings, sites: site, correction: enumOf(correction) }
    const rule = { itaScheme: enumOf(ita), monk, lightnessBins: lightness }
    return withClient(async (client) => {
      const { job } = await client.query<{ job: { id: string } }>(LABEL, { ...flags, colours, rule, per: enumOf(per) })
      await followImport(client, job.id)
    })
  })
