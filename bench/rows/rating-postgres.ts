// Submit a rating and get the next image: a million images and 150 raters on PostgreSQL, with fsync on.
import { setTimeout } from 'node:timers/promises'
import { startPostgres } from '../../test/support/postgres.ts'
import { postgresBin } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { setUpCampaign } from '../../test/support/large-campaign.ts'
import { latency, Raters } from '../raters.ts'
import { withServer } from '../../test/support/built-server.ts'

const IMAGES = 1_000_000
const RATERS = 150

export default async function* ratingOnPostgres(workspace: Workspace, images = IMAGES): AsyncIterable<Finding> {
  if (!postgresBin) throw new Error('This needs PostgreSQL: initdb is not on the PATH.')
  const postgres = await startPostgres({ durable: true })
  try {
    workspace.env.DATABASE_URL = await postgres.createDatabase('bench')
    const crowd = await setUpCampaign(workspace, images, RATERS)
    yield* await withServer(workspace, async (client, url) => {
      const raters = new Raters(url, crowd)
      await raters.during(() => setTimeout(10_000))
      return [
        latency('By themselves', await raters.during(() => setTimeout(60_000)), 100),
        latency('100 of them', await raters.during(() => setTimeout(30_000), 100)),
        await raters.allStored(client),
      ]
    })
  } finally {
    await postgres.stop()
  }
}
