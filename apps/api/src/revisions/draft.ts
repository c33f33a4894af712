import { randomUUID } from 'node:crypto'
import type { Dataset, Prisma, Unit } from '../generated/prisma/client.ts'
import { inBatches } from '../platform/database/batches.ts'
import type { Transaction } from '../platform/database/database.ts'
import type { RunSql } from '../platform/database/driver.ts'
import { refreshStatistics } from '../platform/database/upkeep.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { discardAfter } from './discard.ts'
import { UNIT_TABLE } from './facts.ts'

export type RevisionNote = Pick<Prisma.RevisionCreateManyInput, 'summary' | 'author' | 'fileName' | 'fileHash'>

const LOST_DRAFT = 'Another writer took over this dataset, or it was deleted. Nothing was stored.'

export const lockDataset = <T>(platform: Platform, datasetId: number, body: () => Promise<T>): Promise<T> =>
  platform.database.withLock(`dataset ${datasetId}`, body)

/**
 * A dataset's next revision, staged in short transactions that no reader sees, then published by one. Each of them
 * checks the draft's token, because a lock on PostgreSQL is lost without notice when its connection is.
 */
export class Draft {
  readonly revision: number
  private readonly created = { IMAGE: 0, SUBJECT: 0 }
  private readonly lastSteps: ((transaction: Transaction) => Promise<void>)[] = []

  constructor(
    private readonly platform: Platform,
    /** As last published. */
    readonly dataset: Dataset,
  ) {
    this.revision = dataset.revision + 1
  }

  /** Stages a few rows through Prisma. They must carry `revision`. */
  stage<T>(body: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.platform.prisma.$transaction(async (transaction) => {
      const { id, draft } = this.dataset
      const { count } = await transaction.dataset.updateMany({ where: { id, draft }, data: { draft } })
      if (count === 0) throw new Refusal('CONFLICT', LOST_DRAFT)
      return body(transaction)
    })
  }

  /** Stages one batch of rows, which all have the same columns. */
  async insert(table: string, rows: object[]): Promise<void> {
    const columns = Object.keys(rows[0]!).map((name) => `"${name}"`)
    await this.stageSql((sql) =>
      sql(
        `INSERT INTO "${table}" (revision, ${columns})
         SELECT $1, ${columns} FROM json_populate_recordset(NULL::"${table}", $2::text::json)`,
        [this.revision, JSON.stringify(rows)],
      ),
    )
  }

  /** The same from an array for each column, with its SQL type. It is several times as quick for rows of numbers. */
  async insertColumns(table: string, columns: Record<string, [type: string, values: unknown[]]>): Promise<void> {
    const names = Object.keys(columns).map((name) => `"${name}"`)
    const arrays = Object.values(columns).map(([type], at) => `unnest($${at + 2}::${type}[])`)
    await this.stageSql((sql) =>
      sql(`INSERT INTO "${table}" (revision, ${names}) SELECT $1, ${arrays}`, [
        this.revision,
        ...Object.values(columns).map(([, values]) => values),
      ]),
    )
  }

  /** Stages one row, whose values go as they are: bytes are not turned into text. */
  async insertRow(table: string, row: Record<string, unknown>): Promise<void> {
    const names = Object.keys(row).map((name) => `"${name}"`)
    await this.stageSql((sql) =>
      sql(`INSERT INTO "${table}" (revision, ${names}) VALUES ($1, ${names.map((_, at) => `$${at + 2}`)})`, [
        this.revision,
        ...Object.values(row),
      ]),
    )
  }

  /** Stages the units whose entry in `ids` is 0, and fills their ids in. */
  async createUnits(
    unit: Unit,
    keys: readonly string[],
    ids: Int32Array,
    done: (share: number) => void,
  ): Promise<void> {
    const missing = keys.flatMap((_, index) => (ids[index] ? [] : index))
    for await (const [batch, offset] of inBatches(missing)) {
      done(offset / missing.length)
      const [row] = await this.stageSql((sql) =>
        sql<{ ids: [string, number][] }>(
          `WITH created AS (
             INSERT INTO "${UNIT_TABLE[unit]}" ("datasetId", revision, key)
             SELECT $1, $2, json_array_elements_text($3::text::json) RETURNING key, id
           ) SELECT json_agg(json_build_array(key, id)) AS ids FROM created`,
          [this.dataset.id, this.revision, JSON.stringify(batch.map((index) => keys[index]))],
        ),
      )
      const idOf = new Map(row!.ids)
      for (const index of batch) ids[index] = idOf.get(keys[index]!)!
    }
    this.created[unit] += missing.length
    await refreshStatistics(this.platform.database)
  }

  /** For a write that carries no revision, and so must wait for the transaction that publishes. */
  onPublish(step: (transaction: Transaction) => Promise<void>): void {
    this.lastSteps.push(step)
  }

  async publish(note: RevisionNote, alongside?: (transaction: Transaction) => Promise<void>): Promise<void> {
    await refreshStatistics(this.platform.database)
    const datasetId = this.dataset.id
    await this.stage(async (transaction) => {
      await alongside?.(transaction)
      for (const step of this.lastSteps) await step(transaction)
      await transaction.revision.create({ data: { ...note, datasetId, number: this.revision } })
      await transaction.dataset.update({
        where: { id: datasetId },
        data: {
          revision: this.revision,
          draft: null,
          imageCount: { increment: this.created.IMAGE },
          subjectCount: { increment: this.created.SUBJECT },
          sourceCount: await transaction.labelSource.count({ where: { datasetId } }),
        },
      })
    })
  }

  private stageSql<T>(body: (sql: RunSql) => Promise<T>): Promise<T> {
    return this.platform.database.sqlTransaction(async (sql) => {
      const { id, draft } = this.dataset
      const held = await sql('SELECT 1 FROM "Dataset" WHERE id = $1 AND draft = $2 FOR SHARE', [id, draft])
      if (held.length === 0) throw new Refusal('CONFLICT', LOST_DRAFT)
      return body(sql)
    })
  }
}

/**
 * Runs `body` as the dataset's only writer. `open` starts the draft, so that a writer with nothing to write touches
 * nothing. Whatever is staged and not published is removed, now or, after a kill, by the next writer.
 */
export function asWriter<T>(
  platform: Platform,
  datasetId: number,
  body: (dataset: Dataset, open: () => Promise<Draft>) => Promise<T>,
): Promise<T> {
  const { prisma } = platform
  const token = randomUUID()
  const ours = { id: datasetId, draft: token }

  return lockDataset(platform, datasetId, async () => {
    const dataset = await prisma.dataset.findFirst({ where: { id: datasetId, deletedAt: null } })
    if (!dataset) throw new Refusal('NOT_FOUND', 'The dataset has been deleted.')

    async function open(): Promise<Draft> {
      const where = { id: datasetId, revision: dataset!.revision, deletedAt: null }
      const [drafted] = await prisma.dataset.updateManyAndReturn({ where, data: { draft: token } })
      if (!drafted) throw new Refusal('CONFLICT', LOST_DRAFT)
      if (dataset!.draft) await discardAfter(platform, datasetId, drafted.revision)
      return new Draft(platform, drafted)
    }

    try {
      return await body(dataset, open)
    } finally {
      if (await prisma.dataset.count({ where: ours })) {
        await discardAfter(platform, datasetId, dataset.revision)
        await prisma.dataset.updateMany({ where: ours, data: { draft: null } })
      }
    }
  })
}
