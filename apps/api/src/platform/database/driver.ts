import type { Prisma } from '../../generated/prisma/client.ts'

/** SQL outside Prisma. Without `values`, the text may hold several statements, and the last one's rows come back. */
export type RunSql = <Row = Record<string, unknown>>(text: string, values?: unknown[]) => Promise<Row[]>

/** By the database's clock, which all servers share. */
export const NOW = "(now() AT TIME ZONE 'UTC')"

interface Statements {
  /** Never send BEGIN through this: on the embedded database everyone shares the connection. */
  readonly sql: RunSql
  sqlTransaction<T>(body: (sql: RunSql) => Promise<T>): Promise<T>
}

/** What differs between the embedded database and PostgreSQL. */
export interface Driver extends Statements {
  readonly kind: 'embedded' | 'postgres'
  readonly adapter: NonNullable<Prisma.PrismaClientOptions['adapter']>
  /** For the lookups of every request, where planning would take most of the time. Each text is kept for good. */
  readonly prepared: Statements
  /** The `bytes` of the one row that `query` selects, or undefined without a row. It takes no parameters. */
  selectBytes(query: string): Promise<Uint8Array | undefined>
  /** Lets `body` read the whole database as it was at one moment, for as long as it likes, while others go on writing. */
  readFrozen<T>(body: (sql: RunSql) => Promise<T>): Promise<T>
  /** Runs `body` while no other process holds `name`. A killed holder releases it. */
  withLock<T>(name: string, body: () => Promise<T>): Promise<T>
  close(): Promise<void>
}
