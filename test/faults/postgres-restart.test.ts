import { expect, onTestFinished, test, vi } from 'vitest'
import { Client } from '../../apps/api/src/cli/client.ts'
import { followJob } from '../../apps/api/src/cli/follow-job.ts'
import { administratorToken, inStore } from '../support/built-server.ts'
import { jobAt, skipSilence } from '../support/jobs.ts'
import { labelImport, setUpCampaign } from '../support/large-campaign.ts'
import { postgresBin } from '../support/requirements.ts'
import { SteadyRaters } from '../support/steady-raters.ts'
import { testPostgres, testWorkspace } from '../support/stores.ts'

test.skipIf(!postgresBin)(
  'a server outlives crashes of PostgreSQL, with its ratings and its import',
  { timeout: 400_000 },
  async () => {
    const postgres = await testPostgres()
    const workspace = testWorkspace({ DATABASE_URL: await postgres.createDatabase('tonemark') })
    const crowd = await setUpCampaign(workspace, 20_000, 4)
    const server = await workspace.serve('--no-pages')
    const token = await administratorToken(workspace)
    const client = new Client({ url: server.url, token })
    const status = async (path: string) => (await fetch(server.url + path)).status
    const raters = new SteadyRaters(crowd, server.url)
    onTestFinished(raters.abandon)

    for (let crash = 0; crash < 3; crash++) {
      await raters.more(20)
      postgres.crash()
      expect([await status('/healthz'), await status('/readyz')]).toEqual([200, 503])
      postgres.start()
    }

    raters.pauseMs = 200
    const remote = testWorkspace({ TONEMARK_URL: server.url, TONEMARK_TOKEN: token })
    const command = remote.run(...labelImport(workspace, 'second', 100_000))
    const job = await jobAt(client, 'photos', /^(Creating|Storing)/)
    postgres.crash()
    await vi.waitUntil(() => server.log().includes('Could not close the message of a job'), { timeout: 60_000 })
    postgres.start()
    await command
    await raters.more(20)
    await raters.finish()
    await inStore(workspace, skipSilence)

    expect((await followJob(client, job)).importSummary).toMatchObject({ keysCreated: 80_000, valuesAdded: 100_000 })
    expect(await status('/readyz')).toBe(200)
    expect(raters.failures).toContainEqual(expect.stringContaining('Something went wrong'))
    await inStore(workspace, (platform) => raters.expectStored(platform))
    expect(await server.stop()).toBe(0)
    for (const line of server.log().trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('msg')
  },
)
