import type { SkinFailure } from '@tonemark/vision'
import { Command, Option } from 'commander'
import { PHOTO_FAILURES, runMeasuring, withMeasuringFlags } from '../run-measuring.ts'
import { asEnum } from './label-flags.ts'

export const measureSkinCommand = withMeasuringFlags(new Command('skin'))
  .description("measure skin colour in a dataset's photos, and publish it as a reading set")
  .addOption(
    new Option('--mask <mask>', 'which pixels are averaged')
      .choices(['circle', 'cheeks-and-forehead', 'close-up'])
      .default('circle'),
  )
  .option('--name <set>', "the reading set's name (default: pixels, or pixels-MASK for the other masks)")
  .action((flags: { mask: string }) =>
    runMeasuring<SkinFailure>(flags, {
      mutation: 'measureSkin',
      summary: 'skinSummary',
      choice: ['mask', 'SkinMask!', asEnum(flags.mask)],
      failures: { ...PHOTO_FAILURES, TOO_LITTLE_SKIN: 'Too little skin' },
      advice: { NO_FACE: 'For photos without a face, use --mask close-up.' },
    }),
  )
