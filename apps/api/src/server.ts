import 'reflect-metadata'
import { newSecret } from './platform/auth/secrets.ts'
import type { Config } from './platform/config.ts'
import { startApollo } from './platform/graphql/apollo.ts'
import { createApp } from './platform/http/app.ts'
import { listen } from './platform/http/listen.ts'
import { servePages } from './platform/http/pages.ts'
import { routes } from './routes.ts'
import { schema } from './schema.ts'
import { type RunningWorker, startWorker, type WorkerOptions } from './worker.ts'

export interface ServerOptions extends WorkerOptions {
  /** 0 for any free one. */
  port: number
  /** Whether to serve the web app. */
  pages: boolean
}

export interface RunningServer extends RunningWorker {
  /** Where this machine reaches it. */
  url: string
  /** A bearer token for the operator, good until the server stops. */
  operatorToken: string
}

export async function startServer(config: Config, options: ServerOptions): Promise<RunningServer> {
  const worker = await startWorker(config, options)
  const { platform, jobs, metrics } = worker
  try {
    const apollo = await startApollo(schema, platform.log)
    worker.onStop(() => apollo.stop())
    const pages = options.pages ? await servePages() : undefined
    const operatorToken = newSecret()
    const app = createApp({ platform, jobs, apollo, routes, pages, operatorToken, metrics })
    const { url, close } = await listen(app, options.host, options.port, '--port')
    worker.onStop(close)
    return { ...worker, url, operatorToken }
  } catch (error) {
    await worker.stop()
    throw error
  }
}
