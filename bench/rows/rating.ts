// Submit a rating and get the next image: 100,000 images and 50 raters on the embedded database.
import { setTimeout } from 'node:timers/promises'
import type { Client } from '../../apps/api/src/cli/client.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { DATASET, importLabels, setUpCampaign } from '../../test/support/large-campaign.ts'
import { latency, Raters } from '../raters.ts'
import { withServer } from '../../test/support/built-server.ts'

const IMAGES = 100_000
const RATERS = 50

/** Each has a seed of its own, so none is answered from the cache. */
async function analyse(client: Client, seconds: number): Promise<void> {
  const end = performance.now() + 1000 * seconds
  for (let seed = 1; performance.now() < end; seed++) {
    const args = `a: "first", b: "second-${seed % 3}", resampling: { resamples: 10000, seed: ${seed} }`
    await client.query(`{ dataset(slug: "${DATASET}") {
      agreement(${args}) { kappa { low } } bucketShift(${args}) { movedShare { low } }
      campaign(name: "bench") { progress { answers } participants { nodes { medianSeconds } } }
    } }`)
  }
}

export default async function* rating(workspace: Workspace, images = IMAGES): AsyncIterable<Finding> {
  const crowd = await setUpCampaign(workspace, images, RATERS)
  yield* await withServer(workspace, async (client, url) => {
    const raters = new Raters(url, crowd)
    await raters.during(() => setTimeout(10_000))
    const importing = async (): Promise<void> => {
      for (const source of [0, 1, 2]) await importLabels(workspace, `second-${source}`, IMAGES)
    }
    return [
      latency('By themselves', await raters.during(() => setTimeout(60_000)), 50),
      latency('During three imports of 100,000 labels', await raters.during(importing), 250),
      latency('During one analysis after another', await raters.during(() => analyse(client, 20)), 250),
      await raters.allStored(client),
    ]
  })
}
