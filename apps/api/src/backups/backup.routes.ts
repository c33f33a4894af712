import { Refusal } from '../platform/errors.ts'
import type { Route } from '../platform/http/route.ts'

/** Not a GET, which another site could make an administrator's browser send. */
export const backupRoute: Route = {
  method: 'post',
  path: '/backup',
  access: 'signed-in',
  async handle({ platform, viewer }, _request, response) {
    if (!viewer.administrator) throw new Refusal('FORBIDDEN', 'Only an administrator may make a backup.')
    const { writeArchive } = await import('./write-archive.ts')
    await writeArchive(platform, response.attachment(`tonemark-${new Date().toISOString().slice(0, 10)}.tar`))
  },
}
