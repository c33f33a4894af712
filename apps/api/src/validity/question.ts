import type { Resampling } from '@tonemark/core'
import { ArgsType, Field, InputType } from 'type-graphql'
import { Filter, GroupBy } from '../analysis/filter.types.ts'
import { groupsBy } from '../analysis/group-by.ts'
import { resolveResampling } from '../analysis/resampling.ts'
import { ResamplingInput } from '../analysis/resampling.types.ts'
import { choices, type Snapshot } from '../analysis/snapshot.ts'
import type { Workload } from '../analysis/workload.ts'
import { ColourChoice } from '../colours/choice.types.ts'
import { Refusal } from '../platform/errors.ts'

export const MAX_MEASURES = 12

const REFERENCE = "Usually a colorimeter's readings. A subject's reference is the mean of theirs."

@ArgsType()
@InputType()
abstract class StudyArgs {
  @Field(() => GroupBy, { nullable: true, description: 'A recorded attribute, such as self-reported race.' })
  by?: GroupBy | null

  @Field(() => [String], {
    nullable: true,
    description: 'The two groups to set against each other; by default those with the most subjects.',
  })
  between?: string[] | null

  @Field(() => Filter, { nullable: true, description: 'Which images and subjects to count.' })
  where?: Filter | null

  @Field(() => ResamplingInput, { nullable: true, description: 'For intervals.' })
  resampling?: ResamplingInput | null
}

@ArgsType()
@InputType('ColourValidityInput', { description: 'The arguments of `Dataset.colourValidity`.' })
export class ColourValidityArgs extends StudyArgs {
  @Field(() => [ColourChoice], { description: `The measures to judge, at most ${MAX_MEASURES}.` })
  colours!: ColourChoice[]

  @Field(() => ColourChoice, { nullable: true, description: REFERENCE })
  reference?: ColourChoice | null
}

@ArgsType()
@InputType('LabelValidityInput', { description: 'The arguments of `Dataset.labelValidity`.' })
export class LabelValidityArgs extends StudyArgs {
  @Field(() => String, { description: 'The name of a label source, of images or of subjects.' })
  source!: string

  @Field(() => String, { nullable: true, description: 'A name or ranges; without it, each category stands alone.' })
  grouping?: string | null

  @Field(() => ColourChoice, { description: REFERENCE })
  reference!: ColourChoice
}

/** The groups of one attribute: each image's and each subject's, or -1. */
export interface AttributeGroups {
  attribute: string
  names: string[]
  ofImage: Int32Array
  ofSubject: Int32Array
}

/** What both halves of the study are asked. */
export interface StudyQuestion {
  snapshot: Snapshot
  workload: Workload
  resampling: Resampling
  groups: AttributeGroups | null
  between: string[] | null
}

async function attributeGroups(snapshot: Snapshot, by: GroupBy): Promise<AttributeGroups> {
  if (by.attribute == null) {
    const message = 'Groups come from a recorded `attribute`. To study a label source, ask for its `labelValidity`.'
    throw new Refusal('BAD_INPUT', message, { field: 'by' })
  }
  const [images, subjects] = [await groupsBy(snapshot, 'IMAGE', by), await groupsBy(snapshot, 'SUBJECT', by)]
  return { attribute: by.attribute, names: images.names, ofImage: images.groupOf, ofSubject: subjects.groupOf }
}

function checkPair(between: string[], groups: AttributeGroups | null): void {
  const field = 'between'
  if (!groups || between.length !== 2 || between[0] === between[1])
    throw new Refusal('BAD_INPUT', '`between` names two different groups of `by`.', { field })
  const unknown = between.find((name) => !groups.names.includes(name))
  if (unknown === undefined) return
  const known = choices(groups.names.map((name) => ({ name })))
  throw new Refusal('NOT_FOUND', `"${groups.attribute}" has no group "${unknown}". ${known}`, { field })
}

export async function readQuestion(snapshot: Snapshot, workload: Workload, args: StudyArgs): Promise<StudyQuestion> {
  const resampling = resolveResampling(args.resampling)
  const groups = args.by ? await attributeGroups(snapshot, args.by) : null
  if (args.between) checkPair(args.between, groups)
  return { snapshot, workload, resampling, groups, between: args.between ?? null }
}
