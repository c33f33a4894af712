import { ArgsType, Field, ID, ObjectType } from 'type-graphql'
import { connectionOf, PageArgs } from '../platform/graphql/connection.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'

const AuditCategory = describedEnum('AuditLogCategory', 'The kinds of thing that the audit log records.', {
  ADMINISTRATION: 'Accounts, roles, invitations, tokens and links.',
  EXPORT: 'Downloads of data.',
  DELETION: 'Deletions and erasures.',
})

@ObjectType('AuditLogEntry', { description: 'One thing that someone did. It never changes.' })
export class AuditLogEntryType {
  @Field(() => ID, { description: 'Rises with each entry.' })
  id!: number

  @Field(() => Date, { description: 'When it was done.' })
  at!: Date

  @Field(() => AuditCategory, { description: 'What kind of thing it was.' })
  category!: keyof typeof AuditCategory

  @Field(() => String, { description: 'A stable name, such as `member.invite` or `export.labels`.' })
  action!: string

  @Field(() => String, { description: 'The action in words.' })
  description!: string

  @Field(() => String, { description: 'Who did it, by the name that they had then.' })
  actor!: string

  @Field(() => String, { nullable: true, description: 'Theirs. Null for the command line on the data folder.' })
  email!: string | null

  @Field(() => String, { description: 'The network address that the request came from.' })
  address!: string

  @Field(() => String, { name: 'dataset', nullable: true, description: 'A slug; the dataset may be gone.' })
  datasetSlug!: string | null

  @Field(() => String, { nullable: true, description: 'What it was done to, such as an email or the name of a set.' })
  target!: string | null

  @Field(() => String, { nullable: true, description: 'Such as the role that was given, or the format of an export.' })
  detail!: string | null
}

export const AuditLogConnection = connectionOf(AuditLogEntryType, 'AuditLogEntry')

@ArgsType()
export class AuditLogArgs extends PageArgs {
  @Field(() => AuditCategory, { nullable: true, description: 'Only entries of this kind.' })
  category?: keyof typeof AuditCategory | null
}
