import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import { ZipFile } from 'yazl'
import { z } from 'zod'
import { openDataset } from '../datasets/datasets.ts'
import type { Route } from '../platform/http/route.ts'
import { validate } from '../platform/validate.ts'
import { MANIFEST_FILE } from '../trainer/protocol.ts'
import { manifestOf } from './manifest.ts'
import { openDraw, openExperiment } from './stored-experiments.ts'

const queryRule = z.object({ name: z.string('must name one experiment') })

/** A zip of the manifest and its photos, each made only when its turn comes. */
export const manifestRoute: Route = {
  method: 'get',
  path: '/datasets/:slug/exports/experiment',
  access: 'signed-in',
  async handle({ platform, viewer }, request, response) {
    const { id, slug } = await openDataset(platform, viewer, String(request.params.slug), 'READ')
    const experiment = await openExperiment(platform, id, validate(queryRule, request.query).name)
    const draw = await openDraw(platform, viewer, experiment, 'READ')
    const { manifest, photos } = manifestOf(platform, draw, draw.runs)
    const zip = new ZipFile()
    const content = zip.outputStream as Readable
    zip.on('error', (error) => content.destroy(error))
    zip.addBuffer(Buffer.from(JSON.stringify(manifest)), MANIFEST_FILE)
    for (const { file, render } of photos) {
      zip.addReadStreamLazy(file, { compress: false }, (give) => {
        render().then(
          (photo) => give(null, Readable.from([photo])),
          (error: Error) => content.destroy(error),
        )
      })
    }
    zip.end()
    response.attachment(`${slug}-${experiment.name}.zip`)
    await pipeline(content, response)
  },
}
