import { Arg, Field, ID, Int, ObjectType } from 'type-graphql'
import { Unit } from '../analysis/unit.ts'
import { connectionOf } from '../platform/graphql/connection.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import type { FrozenInput } from './document.ts'
import { REDACTION_NOTICE } from './redaction-notice.ts'
import type { Report } from './reports.ts'

const ReportFormat = describedEnum('ReportFormat', 'The forms in which a report is saved.', {
  HTML: 'One file, with its charts, that prints on A4 and Letter.',
  MARKDOWN: 'With tables, and charts as embedded images.',
  JSON: 'The arguments and figures, at full precision.',
})

@ObjectType({ description: 'One section of a saved report.' })
class ReportSection {
  @Field(() => String, { description: 'The field of `ReportSectionInput` that asked for it.' })
  kind!: string

  @Field(() => String, { description: 'Its heading.' })
  title!: string
}

@ObjectType({
  description: "A frozen table of the rows behind a report's figures. It names images, subjects and raters.",
})
class ReportInputTable implements FrozenInput {
  @Field(() => Int, { description: 'What the report calls it. Counts from 1.' })
  number!: number

  @Field(() => String, { description: 'What it holds.' })
  description!: string

  @Field(() => Unit, { description: 'What its `key` column names.' })
  unit!: Unit

  @Field(() => [String], { description: 'Its headers, with email addresses masked as in the report.' })
  columns!: string[]

  @Field(() => Int, { description: 'Without the header.' })
  rowCount!: number

  @Field(() => Int, { description: 'Rows of erased subjects, which the file and `rowCount` no longer hold.' })
  erasedRows!: number

  @Field(() => String, { description: 'Of the CSV file, in hex.' })
  sha256!: string

  @Field(() => String, { description: 'The path on this server of the CSV file.' })
  url!: string
}

@ObjectType('Report', { description: 'Saved analyses with their inputs. Only the erasure of a subject changes it.' })
export class ReportType {
  private readonly path: string

  constructor(datasetSlug: string, { inputs, ...report }: Report) {
    Object.assign(this, report)
    this.path = `/datasets/${datasetSlug}/reports/${report.id}`
    this.inputs = (inputs as unknown as FrozenInput[]).map((input) => ({
      erasedRows: 0,
      ...input,
      url: `${this.path}/inputs/${input.number}`,
    }))
  }

  @Field(() => ID, { description: 'What `report` takes.' })
  id!: string

  @Field(() => String, { description: 'As it was saved.' })
  title!: string

  @Field(() => Date, { description: 'When its data were read.' })
  savedAt!: Date

  @Field(() => String, { description: 'Who saved it. The documents do not say.' })
  savedBy!: string

  @Field(() => Int, { description: "The dataset's revision at the time. A campaign's ratings change without one." })
  revision!: number

  @Field(() => Int, { description: 'Of its JSON and its input tables.' })
  formatVersion!: number

  @Field(() => Date, { nullable: true, description: 'When a subject was last erased from it, if one was.' })
  redactedAt!: Date | null

  @Field(() => String, { nullable: true, description: 'What that means for its figures. Each document says the same.' })
  redactionNotice(): string | null {
    return this.redactedAt && REDACTION_NOTICE
  }

  @Field(() => [ReportSection], { description: 'In order.' })
  sections!: ReportSection[]

  @Field(() => [ReportInputTable], { description: 'What its figures were computed from.' })
  inputs: ReportInputTable[]

  @Field(() => String, { description: 'The path on this server of the document.' })
  url(@Arg('format', () => ReportFormat, { defaultValue: 'HTML' }) format: keyof typeof ReportFormat): string {
    return `${this.path}/${format.toLowerCase()}`
  }
}

export const ReportConnection = connectionOf(ReportType, 'Report')
