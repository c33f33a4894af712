import { Arg, Ctx, Field, FieldResolver, Int, ObjectType, registerEnumType, Resolver, Root } from 'type-graphql'
import { z } from 'zod'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import type { Platform } from '../platform/platform.ts'
import { validate } from '../platform/validate.ts'
import { withoutHeader } from '../scores/import/score-tables.ts'
import { columnValues, MAX_COLUMN_VALUES } from '../tables/column-values.ts'
import type { TableFile } from '../tables/layout.ts'
import { firstRows, openTable, previewTable } from '../tables/read-table.ts'
import { inTurn } from '../uploads/in-turn.ts'
import { UploadType } from '../uploads/upload.resolver.ts'
import { isFitzpatrick17k } from './import-fitzpatrick17k.ts'
import { TableOptionsInput, withUploadedTable } from './table-import.ts'

const Preset = { FITZPATRICK17K: 'FITZPATRICK17K' } as const
registerEnumType(Preset, {
  name: 'Preset',
  description: 'A published file that has an import of its own.',
  valuesConfig: { FITZPATRICK17K: { description: 'For `importFitzpatrick17k`.' } },
})

const ROWS = 'must be from 0 to 100'
const rowsRule = z.number().min(0, ROWS).max(100, ROWS)

@ObjectType({ description: 'The top of a table, for choosing its columns.' })
class TablePreview {
  @Field(() => String, { description: "The file's name." })
  fileName!: string

  @Field(() => [String], {
    description: "The names in its header. A list of scores and bob's columns have none, and get their usual names.",
  })
  columns!: string[]

  @Field(() => [[String]], { description: 'Its first rows, with the first 200 characters of each cell.' })
  rows!: string[][]

  @Field(() => Int, { nullable: true, description: 'Counts from 1. Null for JSON Lines and Parquet.' })
  headerRow!: number | null

  @Field(() => [String], { description: "A workbook's sheets; empty for other formats." })
  sheets!: string[]

  @Field(() => Preset, { nullable: true, description: 'Set if the columns are those of a known file.' })
  preset!: keyof typeof Preset | null
}

@ObjectType({ description: 'One text in a column of an uploaded table.' })
class ColumnValue {
  @Field(() => String, { description: 'The text.' })
  value!: string

  @Field(() => Int, { description: 'The rows that have it.' })
  count!: number
}

const lookAt = <T>(platform: Platform, { id }: UploadType, look: (file: TableFile) => Promise<T>): Promise<T> =>
  inTurn(id, () => withUploadedTable(platform, id, look))

@Resolver(() => UploadType)
export class PreviewResolver {
  @FieldResolver(() => TablePreview, { complexity: SCAN_COST, description: 'The top of its one table file.' })
  preview(
    @Ctx() { platform }: Context,
    @Root() upload: UploadType,
    @Arg('table', () => TableOptionsInput, { nullable: true }) options: TableOptionsInput | null,
    @Arg('rows', () => Int, { nullable: true, defaultValue: 10, description: 'At most 100.' }) rowCount: number | null,
  ): Promise<TablePreview> {
    return lookAt(platform, upload, async (file) => {
      const wanted = validate(rowsRule, rowCount ?? 10, 'rows')
      const plain = await previewTable(file, wanted, options ?? {})
      const scores = await withoutHeader(file, plain.table, options ?? {})
      const { table, rows } = scores ? { table: scores, rows: await firstRows(scores, wanted) } : plain
      const { fileName, columns, sheets, header } = table
      const preset = isFitzpatrick17k(table) ? Preset.FITZPATRICK17K : null
      return { fileName, columns, rows, sheets, headerRow: header.row || null, preset }
    })
  }

  @FieldResolver(() => [ColumnValue], {
    nullable: true,
    complexity: 10 * SCAN_COST,
    description: `The texts in a column of its one table file, without blanks and NA, the most frequent first. Null if there are over ${MAX_COLUMN_VALUES}.`,
  })
  columnValues(
    @Ctx() { platform }: Context,
    @Root() upload: UploadType,
    @Arg('column', () => String) column: string,
    @Arg('table', () => TableOptionsInput, { nullable: true }) options: TableOptionsInput | null,
  ): Promise<ColumnValue[] | null> {
    return lookAt(platform, upload, async (file) =>
      columnValues(await openTable(file, [column], options ?? {}), column),
    )
  }
}
