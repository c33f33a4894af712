import { setTimeout } from 'node:timers/promises'
import { randomLcg } from 'd3-random'
import { expect, onTestFinished } from 'vitest'
import { inStore } from '../support/built-server.ts'
import { setUpCampaign } from '../support/large-campaign.ts'
import { SteadyRaters } from '../support/steady-raters.ts'
import { workspaceOn } from '../support/stores.ts'

const KILLS = 50
export const KILLING = { timeout: 1_200_000 }

/** Eight raters never pause, so each kill finds requests at different points on their way. */
export async function killWhileRating(database: string) {
  const workspace = await workspaceOn(database)
  const crowd = await setUpCampaign(workspace, 5000, 8)
  let server = await workspace.serve('--no-pages')
  const raters = new SteadyRaters(crowd, server.url)
  onTestFinished(raters.abandon)
  const random = randomLcg(1)
  for (let kill = 0; kill < KILLS; kill++) {
    await raters.more(10)
    await setTimeout(100 * random())
    await server.stop('SIGKILL')
    server = await workspace.serve('--no-pages')
    raters.urls = [server.url]
  }
  await raters.finish()
  await server.stop('SIGKILL')
  expect(new Set(raters.failures)).toEqual(new Set(['no answer']))
  await inStore(workspace, (platform) => raters.expectStored(platform))
  return raters.acknowledged.length
}
