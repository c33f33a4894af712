import { Command, Option } from 'commander'
import type { IrisFailure } from '../../iris/extraction/extractions.ts'
import { PHOTO_FAILURES, runMeasuring, withMeasuringFlags } from '../run-measuring.ts'
import { asEnum } from './label-flags.ts'

export const measureIrisCommand = withMeasuringFlags(new Command('iris'))
  .description("extract the irises in a dataset's photos, and publish their colours as a reading set")
  .addOption(
    new Option('--framing <framing>', 'what each photo shows').choices(['auto', 'face', 'close-up']).default('auto'),
  )
  .option('--name <set>', "the reading set's name (default: irises)")
  .action((flags: { framing: string }) =>
    runMeasuring<IrisFailure>(flags, {
      mutation: 'measureIris',
      summary: 'irisSummary',
      choice: ['framing', 'Framing!', asEnum(flags.framing)],
      failures: { ...PHOTO_FAILURES, CLOSED: 'Closed eyes', NO_IRIS: 'No iris', TOO_SMALL: 'Iris too small' },
      advice: {
        NO_FACE: 'For photos of one eye, use --framing close-up.',
        NO_IRIS: 'A curator can place a missed iris on the Iris page.',
      },
    }),
  )
