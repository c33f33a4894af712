import 'reflect-metadata'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { choresOf, jobKinds } from './background.ts'
import { newSecret } from './platform/auth/secrets.ts'
import { scheduleChores } from './platform/chores.ts'
import type { Config } from './platform/config.ts'
import { Refusal } from './platform/errors.ts'
import { startApollo } from './platform/graphql/apollo.ts'
import { createApp } from './platform/http/app.ts'
import { servePages } from './platform/http/pages.ts'
import { JobQueue } from './platform/jobs/job-queue.ts'
import { openPlatform, type Platform } from './platform/platform.ts'
import { routes } from './routes.ts'
import { schema } from './schema.ts'

export interface ServerOptions {
  host: string
  /** 0 for any free one. */
  port: number
  /** Whether to serve the web app. */
  pages: boolean
  /** Whether to take jobs from the shared queue and do chores. A one-off command does neither. */
  background: boolean
}

export interface RunningServer {
  /** Where this machine reaches it. */
  url: string
  /** A bearer token for the operator, good until the server stops. */
  operatorToken: string
  platform: Platform
  jobs: JobQueue
  /** After this, only requests and jobs use the database. */
  stopChores(): Promise<void>
  stop(): Promise<void>
}

const DRAIN_MS = 5000

function localUrl({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`
}

export async function startServer(config: Config, options: ServerOptions): Promise<RunningServer> {
  const platform = await openPlatform(config)
  const started: (() => Promise<void>)[] = [() => platform.database.close()]
  async function stop(): Promise<void> {
    while (started.length > 0) await started.pop()!()
  }

  try {
    const jobs = new JobQueue(platform, jobKinds)
    started.push(() => jobs.stop())
    const apollo = await startApollo(schema, platform.log)
    started.push(() => apollo.stop())
    const pages = options.pages ? await servePages() : undefined
    if (options.background) await jobs.work()
    const stopChores = scheduleChores(options.background ? choresOf(platform, jobs) : [], platform.log)
    started.push(stopChores)

    const operatorToken = newSecret()
    const app = createApp({ platform, jobs, apollo, routes, pages, operatorToken })
    // An upload of several gigabytes may take longer than Node's five minutes.
    const http = createServer({ requestTimeout: 4 * 3_600_000, headersTimeout: 60_000, keepAliveTimeout: 65_000 }, app)
    await once(http.listen(options.port, options.host), 'listening').catch((error: Error) => {
      throw new Refusal('CONFLICT', `Cannot listen there (${error.message}). Choose another --port or --host.`)
    })
    started.push(async () => {
      const impatience = setTimeout(() => http.closeAllConnections(), DRAIN_MS)
      await once(http.close(), 'close')
      clearTimeout(impatience)
    })
    return { url: localUrl(http.address() as AddressInfo), operatorToken, platform, jobs, stopChores, stop }
  } catch (error) {
    await stop()
    throw error
  }
}
