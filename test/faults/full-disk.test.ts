import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { inStore } from '../support/built-server.ts'
import { labelImport, setUpCampaign } from '../support/large-campaign.ts'
import { canMount } from '../support/requirements.ts'
import { smallDisk } from '../support/small-disk.ts'
import { SteadyRaters } from '../support/steady-raters.ts'
import { testWorkspace } from '../support/stores.ts'
import type { Workspace } from '../support/tonemark.ts'

const SEGMENT = 2 ** 24

/** Leaves so little of the write-ahead log's last file that a few dozen ratings need another. */
async function useUpLog(workspace: Workspace) {
  const current = await inStore(workspace, async ({ database }) => {
    await database.sql('SELECT pg_switch_wal()')
    await database.sql(`SELECT pg_logical_emit_message(true, 'padding', repeat('x', ${SEGMENT - 800_000}))`)
    return (await database.sql<{ name: string }>('SELECT pg_walfile_name(pg_current_wal_insert_lsn()) AS name'))[0]!
      .name
  })
  const log = join(workspace.dataFolder, 'database', 'pg_wal')
  for (const spare of readdirSync(log)) if (/^[0-9A-F]{24}$/.test(spare) && spare > current) rmSync(join(log, spare))
}

test.skipIf(!canMount)('a full disk is named, and loses nothing', { timeout: 600_000 }, async () => {
  const disk = await smallDisk(200)
  const workspace = testWorkspace({ TONEMARK_DATA: join(disk.folder, 'data') })
  const crowd = await setUpCampaign(workspace, 3000, 4)
  const importing = labelImport(workspace, 'second', 40_000)
  const refused = { code: 1, stderr: expect.stringContaining('disk is full') }
  const count = async () =>
    JSON.parse((await workspace.run('query', '{ dataset(slug: "photos") { imageCount revision } }')).stdout).data
      .dataset

  let server = await workspace.serve('--no-pages')
  const before = await count()
  // First there is no room for the upload, and then none for its rows.
  for (const left of [0, 1e6]) {
    disk.fill(left)
    expect(await workspace.run(...importing)).toMatchObject(refused)
    expect(await count()).toEqual(before)
    disk.free()
  }
  disk.fill(1e6)
  expect(await workspace.run('backup', 'backup.tar')).toMatchObject(refused)
  disk.free()
  expect(await workspace.run(...importing)).toMatchObject({ code: 0 })
  expect(await count()).toEqual({ imageCount: 40_000, revision: before.revision + 1 })
  await server.stop()

  await useUpLog(workspace)
  server = await workspace.serve('--no-pages')
  disk.fill(4e6)
  const raters = new SteadyRaters(crowd, server.url)
  onTestFinished(raters.abandon)
  expect(await server.exited).toBe(1)
  expect(server.log()).toMatch(/PANIC.*No space left on device.*start Tonemark again/)
  expect(raters.acknowledged.length).toBeGreaterThan(0)

  disk.free()
  server = await workspace.serve('--no-pages')
  raters.urls = [server.url]
  await raters.more(20)
  await raters.finish()
  await server.stop()
  await inStore(workspace, (platform) => raters.expectStored(platform))
})
