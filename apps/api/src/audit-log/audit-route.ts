import type { Request, Response } from 'express'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { Route } from '../platform/http/route.ts'
import { recordAudit } from './record.ts'
import { AUDITED_ROUTES } from './routes.ts'

/**
 * Holds back whatever `send` writes until `step` is done, and breaks the connection if that fails. The step is not
 * taken if `send` writes nothing, as when it refuses the request.
 */
async function beforeFirstByte(
  response: Response,
  step: () => Promise<void>,
  send: () => Promise<void>,
): Promise<void> {
  const own = { write: response.write, end: response.end }
  const held: (() => void)[] = []
  let released: Promise<void> | undefined

  async function release(): Promise<void> {
    await step()
    Object.assign(response, own)
    for (const pass of held) pass()
    if (!response.writableNeedDrain) response.emit('drain')
  }
  const hold =
    (method: keyof typeof own) =>
    (...args: unknown[]): Response | false => {
      held.push(() => Reflect.apply(own[method], response, args))
      released ??= release()
      released.catch(() => response.destroy())
      return method === 'end' && response
    }

  Object.assign(response, { write: hold('write'), end: hold('end') })
  try {
    await send()
  } finally {
    if (released) await released
    else Object.assign(response, own)
  }
}

/** A route of the table adds its entry before any data leave, so that not even a download that breaks off is missed. */
export function auditRoute(route: Route): Route {
  const describe = AUDITED_ROUTES[route.path]
  if (!describe) return route
  function handle(context: SignedInContext, request: Request, response: Response): Promise<void> {
    const { prisma, log } = context.platform
    async function record(): Promise<void> {
      const { slug } = request.params
      const dataset = slug ? await prisma.dataset.findUnique({ where: { slug: String(slug) } }) : null
      await recordAudit(context, { dataset, ...describe!(request) }).catch((err: unknown) => {
        log.error({ err }, 'A download was refused, since the audit log could not record it')
        throw err
      })
    }
    return beforeFirstByte(response, record, () => route.handle(context, request, response))
  }
  return { ...route, handle } as Route
}
