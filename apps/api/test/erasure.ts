// Erases subjects, and searches everything that a server stores for what is left of them.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Platform } from '../src/platform/platform.ts'
import type { TestClient } from './client.ts'

export const ERASE = `mutation ($dataset: String!, $subject: String!) {
  eraseSubject(dataset: $dataset, subject: $subject, confirm: $subject) { id } }`

export const eraseSubject = (client: TestClient, dataset: string, subject: string) =>
  client.runJob(ERASE, { dataset, subject })

export const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex')

export interface Marks {
  /** Keys and hashes. */
  texts: string[]
  imageIds: number[]
  subjectId: number
}

function holdsId(value: unknown, marks: Marks, name = ''): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsId(item, marks, name))
  if (value && typeof value === 'object') return Object.entries(value).some(([at, item]) => holdsId(item, marks, at))
  if (/^imageIds?$/.test(name)) return marks.imageIds.includes(value as number)
  return name === 'subjectId' && value === marks.subjectId
}

/** The tables, and the folders of blobs, in which any of the marks stands. */
export async function tracesOf({ database, config }: Platform, marks: Marks) {
  const holdsText = (content: string | Buffer) => marks.texts.some((text) => content.includes(text))
  const found = new Set<string>()
  const tables = await database.sql<{ name: string }>(
    `SELECT oid::regclass::text AS name FROM pg_class
     WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('public', 'pgboss')`,
  )
  for (const { name } of tables) {
    const rows = await database.sql(`SELECT row_to_json(t) AS row FROM ${name} t`)
    if (holdsText(JSON.stringify(rows)) || holdsId(rows, marks)) found.add(name.replaceAll('"', ''))
  }
  for (const entry of readdirSync(join(config.dataFolder, 'blobs'), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (!entry.isFile() || !(holdsText(path) || holdsText(readFileSync(path)))) continue
    found.add(`blobs of ${/photos|reports|uploads/.exec(path)?.[0] ?? path}`)
  }
  return [...found].sort()
}

export class Killed extends Error {}

/** The platform of a process that dies after so many statements and writes of blobs: nothing more of it takes effect. */
export function dyingAfter(platform: Platform, steps: number): Platform {
  const step = () => {
    if (steps-- <= 0) throw new Killed()
  }
  const mortal = <Whole extends object>(whole: Whole, methods: string[]): Whole =>
    new Proxy(whole, {
      get(target, name: string) {
        const part = Reflect.get(target, name)
        if (typeof part !== 'function') return part
        if (!methods.includes(name)) return part.bind(target)
        return async (...args: unknown[]) => (step(), part.apply(target, args))
      },
    })
  const prisma = platform.prisma.$extends({ query: { $allOperations: ({ args, query }) => (step(), query(args)) } })
  return {
    ...platform,
    prisma: prisma as unknown as Platform['prisma'],
    database: mortal(platform.database, ['sql', 'sqlTransaction']),
    blobs: mortal(platform.blobs, ['put', 'remove']),
  }
}
