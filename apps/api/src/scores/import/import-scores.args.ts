import { ArgsType, Field, ID } from 'type-graphql'
import { z } from 'zod'
import { TableImportArgs } from '../../imports/table-import.ts'
import { Refusal } from '../../platform/errors.ts'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import { nameRule, proseRule, validate } from '../../platform/validate.ts'
import { ScoreDirection } from '../score-set.types.ts'

const ScoreFormat = describedEnum('ScoreFormat', 'How a file of biometric scores is laid out.', {
  PAIRS: 'A table with a row for each comparison. The import names its columns.',
  BOB: 'As bob.bio.base writes it: four or five columns without a header, or its CSV.',
  LISTS: 'Two files with a score on each line: the mated, and the non-mated.',
})

const MAX_INSTANCE_ATTRIBUTES = 10

const column = (description: string): PropertyDecorator => Field(() => String, { nullable: true, description })

@ArgsType()
export class ImportScoresArgs extends TableImportArgs {
  @Field(() => String, { description: "The set's name. Other scores under a name that is taken need `replace`." })
  name!: string

  @Field(() => ScoreDirection, { description: 'Whether the scores are similarities or distances.' })
  direction!: keyof typeof ScoreDirection

  @Field(() => ScoreFormat, { defaultValue: 'PAIRS', description: 'Only `PAIRS` takes the names of columns.' })
  format!: keyof typeof ScoreFormat

  @column("The column of the probes' image keys. A key that the dataset lacks is created.")
  probe?: string | null

  @column("The column of the references' image keys.")
  reference?: string | null

  @column('The column of scores. An empty cell, NA or NaN is a failed comparison.')
  score?: string | null

  @column('The column that says which pairs are mated. Without it, those of the same subject are.')
  mated?: string | null

  @column("The column of the probes' subjects. Without it, an image's subject is the one in the dataset.")
  probeSubject?: string | null

  @column("The column of the references' subjects.")
  referenceSubject?: string | null

  @Field(() => ID, { nullable: true, description: 'For `LISTS`, the upload of the non-mated. `upload` has the mated.' })
  nonMated?: string | null

  @Field(() => [String], {
    nullable: true,
    description: 'Attributes of images, such as hand and finger, that a mated pair shares besides its subject.',
  })
  instance?: string[] | null

  @Field(() => Boolean, {
    defaultValue: false,
    description: "Keep only the file's first comparison of each pair, in either order.",
  })
  dropRepeats!: boolean

  @Field(() => Boolean, { defaultValue: false, description: 'Read `s01/1.png` as the key `s01/1`, and not as `1`.' })
  keepFolders!: boolean

  @Field(() => String, { nullable: true, description: 'The matcher.' })
  algorithm?: string | null

  @Field(() => String, { nullable: true, description: 'What a paper should say of the scores.' })
  note?: string | null
}

export const COLUMN_ROLES = ['probe', 'reference', 'probeSubject', 'referenceSubject', 'mated', 'score'] as const

const textRule = z.object({
  name: nameRule.normalize(),
  algorithm: nameRule.nullish(),
  note: proseRule.nullish(),
  instance: z
    .array(nameRule.normalize())
    .max(MAX_INSTANCE_ATTRIBUTES, `must have at most ${MAX_INSTANCE_ATTRIBUTES} attributes`)
    .nullish()
    .transform((names) => [...new Set(names)]),
})

export type ScoreImport = ImportScoresArgs & z.infer<typeof textRule>

function refuse(field: keyof ImportScoresArgs, problem: string): never {
  const flag = field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  throw new Refusal('BAD_INPUT', `\`${field}\` (--${flag}) ${problem}.`, { field })
}

/** Checks all that can be checked without the files. */
export function checkArguments(args: ImportScoresArgs): ScoreImport {
  const input = { ...args, ...validate(textRule, args) }
  const { format } = input
  const given = (field: keyof ImportScoresArgs): boolean => input[field] != null
  if (given('nonMated') !== (format === 'LISTS')) refuse('nonMated', 'goes with the format "lists", which needs it')
  if (format === 'PAIRS') {
    if (!given('score')) refuse('score', 'must name the column of scores, unless the format is "bob" or "lists"')
    for (const [a, b] of [
      ['probe', 'reference'],
      ['probeSubject', 'referenceSubject'],
    ] as const) {
      if (given(a) !== given(b)) refuse(given(a) ? b : a, 'must be named too: a comparison has two sides')
    }
    if (!given('probe') && !given('probeSubject') && !given('mated')) {
      refuse('probe', 'and the reference must be named, or else the column that says which pairs are mated')
    }
  } else {
    const needless = COLUMN_ROLES.find(given)
    if (needless) refuse(needless, `is for a table of pairs. The format "${format.toLowerCase()}" has fixed columns`)
  }
  if (input.instance.length > 0 && (given('mated') || format === 'LISTS')) {
    refuse('instance', 'is for a file that does not say which pairs are mated')
  }
  if (input.dropRepeats && format !== 'BOB' && !given('probe')) {
    refuse('dropRepeats', 'needs the probe and the reference of each comparison')
  }
  return input
}
