import { setTimeout } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { Client } from '../../apps/api/src/cli/client.ts'
import { followJob } from '../../apps/api/src/cli/follow-job.ts'
import { readMigrations } from '../../apps/api/src/platform/database/migrations.ts'
import { administratorToken, inStore, withServer } from '../support/built-server.ts'
import { jobAt, skipSilence } from '../support/jobs.ts'
import { labelImport } from '../support/large-campaign.ts'
import { DATABASES, testWorkspace, workspaceOn } from '../support/stores.ts'
import type { Workspace } from '../support/tonemark.ts'

const IMAGES = 120_000

async function serve(workspace: Workspace) {
  const server = await workspace.serve('--no-pages')
  const address = { url: server.url, token: await administratorToken(workspace) }
  const remote = testWorkspace({ TONEMARK_URL: address.url, TONEMARK_TOKEN: address.token })
  return { ...server, client: new Client(address), remote }
}

/** A one-off command takes up no job, so it sees what the kill left. */
const ask = async (workspace: Workspace, query: string) => JSON.parse((await workspace.run('query', query)).stdout).data

describe.each(DATABASES)('on the %s database', { timeout: 400_000 }, (database) => {
  test('a killed import shows nothing, and then ends as if it had not been killed', async () => {
    const workspace = await workspaceOn(database)
    const server = await serve(workspace)
    const command = server.remote.run(...labelImport(workspace, 'first', IMAGES))
    const job = await jobAt(server.client, 'photos', /^Stor/)
    await server.stop('SIGKILL')
    expect(await command).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot reach') })

    const state = '{ dataset(slug: "photos") { revision imageCount images(first: 1) { nodes { key } } } }'
    expect(await ask(workspace, state)).toEqual({ dataset: { revision: 0, imageCount: 0, images: { nodes: [] } } })
    await inStore(workspace, async (platform) => {
      expect(await platform.prisma.image.count(), 'staged rows').toBeGreaterThan(0)
      await skipSilence(platform)
    })

    await withServer(workspace, async (client) => {
      expect((await followJob(client, job)).importSummary).toMatchObject({ keysCreated: IMAGES, valuesAdded: IMAGES })
      expect(await client.query(state)).toMatchObject({ dataset: { revision: 1, imageCount: IMAGES } })
    })
    const exported = await workspace.run('export', 'labels', '--dataset', 'photos')
    const written = Array.from({ length: IMAGES }, (_, at) => `${at},${1 + (at % 6)}`)
    expect(exported.stdout.trim().split(/\r?\n/).slice(1).sort()).toEqual(written.sort())
    expect(await inStore(workspace, ({ prisma }) => prisma.imageLabel.count())).toBe(IMAGES)
  })

  test('a job of many steps, killed among its pictures, is finished by the next server', async () => {
    const workspace = await workspaceOn(database)
    const server = await serve(workspace)
    await server.client.query('mutation { createDemo { id } }')
    const job = await jobAt(server.client, 'demo', /pictures/i)
    await server.stop('SIGKILL')
    await inStore(workspace, skipSilence)
    await withServer(workspace, (client) => followJob(client, job))

    await inStore(workspace, async ({ prisma }) => {
      expect(await prisma.job.findUnique({ where: { id: job } })).toMatchObject({ state: 'SUCCEEDED', attempts: 2 })
      expect(await prisma.imageFile.count()).toBe(await prisma.image.count())
      expect([await prisma.dataset.count(), await prisma.campaign.count(), await prisma.report.count()]).toEqual([
        1, 1, 1,
      ])
    })
    // A backup fails if any picture that a row names is missing or incomplete.
    expect(await workspace.run('backup', 'backup.tar')).toMatchObject({ code: 0 })
  })

  test('kills during migrations leave nothing to repair', async () => {
    const workspace = await workspaceOn(database)
    workspace.env.TONEMARK_LOG = 'info'
    const names = readMigrations().map(({ name }) => name)
    const begun: string[] = []
    for (let kill = 0; kill < 3; kill++) {
      const server = workspace.start('serve', '--port', '0', '--no-pages')
      await server.printed('Migrating', 'stderr')
      await setTimeout(10 * kill)
      await server.stop('SIGKILL')
      begun.push(...(server.log().match(/\d{4}_\w+/g) ?? []))
    }
    expect(new Set(begun).size, 'a migration was begun twice').toBeLessThan(begun.length)

    expect(await ask(workspace, 'mutation { createDataset(slug: "after") { slug } }')).toEqual({
      createDataset: { slug: 'after' },
    })
    const history = await inStore(workspace, ({ database }) =>
      database.sql('SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1'),
    )
    expect(history.map(({ name }) => name)).toEqual(names)
  })
})

test('a second process cannot open the data folder, and leaves the first unharmed', async () => {
  const workspace = testWorkspace()
  const starts = await Promise.allSettled([1, 2, 3].map(() => workspace.serve('--no-pages')))
  const refusals = starts.flatMap((start) => (start.status === 'rejected' ? start.reason.message : []))
  expect(refusals).toEqual([1, 2].map(() => expect.stringContaining('Another Tonemark process is using')))
  await ask(workspace, 'mutation { createDataset(slug: "kept") { slug } }')
  expect(await workspace.run('backup', 'backup.tar')).toMatchObject({ code: 0 })
  expect(await workspace.run('restore', 'backup.tar')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is using'),
  })
  expect(await workspace.run('worker')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs DATABASE_URL'),
  })
  await workspace.killAll()
  expect(await ask(workspace, '{ dataset(slug: "kept") { slug } }')).toEqual({ dataset: { slug: 'kept' } })
})
