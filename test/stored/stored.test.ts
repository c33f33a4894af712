// Each folder here holds a synthetic study as one format version stored it, and what it answered then. Never edit one.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { brotliDecompressSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { tablesOf } from '../../apps/api/src/backups/catalog.ts'
import { hashOf, type Header } from '../../apps/api/src/backups/format.ts'
import { checkArchive, readArchive } from '../../apps/api/src/backups/read-archive.ts'
import { PLAIN_TEXT, readRows } from '../../apps/api/src/backups/rows.ts'
import { readMigrations } from '../../apps/api/src/platform/database/migrations.ts'
import { Browser, PASSWORD } from '../../apps/api/test/browser-session.ts'
import { TestClient } from '../../apps/api/test/client.ts'
import { inStore, tonemark, withServer } from '../support/built-server.ts'
import { downloadHashes } from '../support/demo-figures.ts'
import { DATABASES, testWorkspace, workspaceOn } from '../support/stores.ts'
import type { Workspace } from '../support/tonemark.ts'

const here = fileURLToPath(new URL('.', import.meta.url))
const versions = readdirSync(here).filter((name) => /^\d{4}$/.test(name))

/** Every row and file of the archive is in the store, unchanged in the columns that it had. */
const expectWhole = (workspace: Workspace, archive: string) =>
  inStore(workspace, ({ database, blobs }) =>
    database.sqlTransaction(async (sql) => {
      await sql(PLAIN_TEXT)
      const tables = await tablesOf(sql)
      let header!: Header
      for await (const part of readArchive(archive)) {
        if (part.kind === 'header') header = part.header
        if (part.kind === 'blob') expect(await hashOf(blobs.stream(part.key))).toBe(await hashOf(part.content))
        if (part.kind !== 'rows') continue
        const table = tables.find(({ name }) => name === part.table)!
        const columns = table.columns.filter(({ name }) => header.tables[table.name]!.includes(name))
        const stored = new Set<string>()
        for await (const lines of readRows(sql, { ...table, columns })) for (const line of lines) stored.add(line)
        expect(
          part.lines.filter((line) => !stored.has(line)),
          table.name,
        ).toEqual([])
      }
    }),
  )

describe.each(versions)('what was stored after migration %s', { timeout: 400_000 }, (version) => {
  const file = (name: string) => join(here, version, name)
  const { token, query, data, downloads } = JSON.parse(readFileSync(file('answers.json'), 'utf8'))

  async function expectToOpen(workspace: Workspace) {
    await expectWhole(workspace, file('backup.tar'))
    await withServer(workspace, async (_, url) => {
      const client = new TestClient(url, token)
      expect(await client.query(query)).toEqual(data)
      expect(await downloadHashes(client, Object.keys(downloads))).toEqual(downloads)
      expect(await new Browser(url).signIn(data.viewer.user.email, PASSWORD)).toBeNull()
    })
  }

  test.each(DATABASES)('is restored on the %s database', async (database) => {
    const workspace = await workspaceOn(database)
    await tonemark(workspace, 'restore', file('backup.tar'))
    await expectToOpen(workspace)
  })

  if (existsSync(file('data.tar.br'))) {
    test('opens as a data folder', async () => {
      const workspace = testWorkspace()
      execFileSync('tar', ['-xf', '-', '-C', workspace.folder], {
        input: brotliDecompressSync(readFileSync(file('data.tar.br'))),
      })
      await expectToOpen(workspace)
    })
  }
})

test("today's format has a fixture", async () => {
  const { migrations } = await checkArchive(join(here, versions.at(-1)!, 'backup.tar'))
  expect(migrations).toEqual(readMigrations().map(({ name }) => name))
})
