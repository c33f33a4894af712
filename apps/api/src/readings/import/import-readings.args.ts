import { ArgsType, Field, InputType } from 'type-graphql'
import { z } from 'zod'
import type { ReadingOrigin as Origin } from '../../generated/prisma/enums.ts'
import { SubjectPattern } from '../../images/subject-pattern.ts'
import { TableImportArgs } from '../../imports/table-import.ts'
import { describedEnum } from '../../platform/graphql/described-enum.ts'
import { nameRule, proseRule, validate } from '../../platform/validate.ts'
import type { NewReadingSet } from '../new-reading.ts'
import { ReadingOrigin } from '../reading-set.types.ts'
import type { DateOrder as Order } from './times.ts'

const MAX_REPEATS_A_ROW = 50

const DateOrder = describedEnum('DateOrder', 'How to read a date such as 03/04/2024.', {
  DAY_FIRST: 'As 3 April.',
  MONTH_FIRST: 'As 4 March.',
})

const optional = (description: string): { nullable: true; description: string } => ({ nullable: true, description })

@InputType({ description: 'What holds for every reading of an import, in place of a column.' })
class FixedConditions {
  @Field(() => String, optional('The body site.'))
  site?: string | null

  @Field(() => String, optional('The instrument, or the camera.'))
  device?: string | null

  @Field(() => String, optional('The room or the lighting.'))
  environment?: string | null

  @Field(() => String, optional('The date, and perhaps the time of day.'))
  time?: string | null
}

@ArgsType()
export class ImportReadingsArgs extends TableImportArgs {
  @Field(() => ReadingOrigin, { description: 'What the colours were measured from.' })
  origin!: Origin

  @Field(
    () => String,
    optional("The set's name, by default the origin in lower case. The readings join a set that exists."),
  )
  name?: string | null

  @Field(() => String, optional('The column of image keys. With a subject too, the image is linked to them.'))
  key?: string | null

  @Field(() => Boolean, { defaultValue: false, description: 'Read `s01/1.png` as the key `s01/1`, and not as `1`.' })
  keepFolders!: boolean

  @Field(() => String, optional('The column of subject keys.'))
  subject?: string | null

  @Field(() => String, optional("Or a regular expression that finds the subject's key in each file's name."))
  subjectPattern?: string | null

  @Field(() => [[String]], optional('The columns of L*, a* and b*, for each repeat in a row. A .cmf file needs none.'))
  lab?: string[][] | null

  @Field(() => [[String]], optional('Or the columns of red, green and blue, from 0 to 255.'))
  srgb?: string[][] | null

  @Field(() => [String], optional('The column of the melanin index: one for the row, or one for each repeat.'))
  melanin?: string[] | null

  @Field(() => [String], optional('The same for the erythema index.'))
  erythema?: string[] | null

  @Field(() => String, optional("The column of the background's L*."))
  background?: string | null

  @Field(() => String, optional('The column of body sites. `Left cheek` is a site and a side.'))
  site?: string | null

  @Field(() => String, optional('The column that says left or right.'))
  side?: string | null

  @Field(() => String, optional('The column that numbers the repeats, where each has its own row.'))
  repeat?: string | null

  @Field(() => String, optional('The column of instruments or cameras.'))
  device?: string | null

  @Field(() => String, optional('The column of rooms or lightings.'))
  environment?: string | null

  @Field(() => String, optional('The column of dates or times.'))
  time?: string | null

  @Field(() => DateOrder, optional('Needed only if no date in the file shows it.'))
  dateOrder?: Order | null

  @Field(() => FixedConditions, optional('Conditions that no column gives.'))
  fixed?: FixedConditions | null

  @Field(() => String, optional('What a paper should say of how they were taken. It replaces an older note.'))
  note?: string | null
}

const name = nameRule.normalize().nullish()
const triples = z
  .array(z.array(z.string()).length(3, 'must name three columns'))
  .max(MAX_REPEATS_A_ROW, `must have at most ${MAX_REPEATS_A_ROW} repeats`)
  .nullish()
const fixedRule = z.object({ site: name, device: name, environment: name, time: name })
const shape = z.object({ name, note: proseRule.nullish(), lab: triples, srgb: triples, fixed: fixedRule.nullish() })

function checkTogether(args: ImportReadingsArgs, refuse: (field: string, message: string) => void): void {
  const { key, subject, subjectPattern, lab, srgb } = args
  if (!key && !subject && !subjectPattern) {
    refuse(
      'subject',
      "say whose readings they are: a column of subjects (--subject), a pattern for the file's name (--subject-pattern) or a column of images (--key)",
    )
  }
  if (subject && subjectPattern) refuse('subjectPattern', 'give this or a column of subjects, and not both')
  if (lab?.length && srgb?.length) refuse('srgb', 'give the colour as L*a*b* or as sRGB, and not both')
  const repeats = lab?.length || srgb?.length || 1
  if (args.repeat && repeats > 1) refuse('repeat', 'is for a table with one repeat in each row')
  for (const index of ['melanin', 'erythema'] as const) {
    if (![0, 1, repeats].includes(args[index]?.length ?? 0))
      refuse(index, 'must name one column, or one for each repeat')
  }
  for (const condition of fixedRule.keyof().options) {
    if (args[condition] && args.fixed?.[condition]) refuse(condition, 'give a column or a fixed value, and not both')
  }
}

export interface CheckedImport extends ImportReadingsArgs {
  set: NewReadingSet
  pattern?: SubjectPattern
}

/** Checks all that can be checked without the files. */
export function checkImport(args: ImportReadingsArgs): CheckedImport {
  const rule = shape.superRefine((_, context) =>
    checkTogether(args, (field, message) => context.addIssue({ code: 'custom', path: [field], message })),
  )
  const { name, note, fixed } = validate(rule, args)
  const set = { name: name ?? args.origin.toLowerCase(), origin: args.origin, note: note || undefined }
  return { ...args, fixed, set, pattern: args.subjectPattern ? new SubjectPattern(args.subjectPattern) : undefined }
}
