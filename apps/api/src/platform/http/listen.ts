import { once } from 'node:events'
import { createServer, type RequestListener, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { Refusal } from '../errors.ts'

export interface Listener {
  /** Where this machine reaches it. */
  url: string
  /** Takes no more requests, and gives those under way ten seconds to finish. */
  close(): Promise<void>
}

const DRAIN_MS = 10_000

function localUrl({ address, family, port }: AddressInfo): string {
  if (address === '0.0.0.0' || address === '::') return `http://127.0.0.1:${port}`
  return `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`
}

/** `portFlag` is what a refusal tells the user to change. */
export async function listen(app: RequestListener, host: string, port: number, portFlag: string): Promise<Listener> {
  // An upload of several gigabytes may take longer than Node's five minutes.
  const http = createServer({ requestTimeout: 4 * 3_600_000, headersTimeout: 60_000, keepAliveTimeout: 65_000 })
  const underWay = new Set<ServerResponse>()
  http.on('request', (request, response) => {
    underWay.add(response.once('close', () => underWay.delete(response)))
    app(request, response)
  })
  await once(http.listen(port, host), 'listening').catch((error: Error) => {
    throw new Refusal('CONFLICT', `Cannot listen there (${error.message}). Choose another ${portFlag} or --host.`)
  })
  return {
    url: localUrl(http.address() as AddressInfo),
    async close() {
      // Node closes only the connections that are idle now. The others would stay open, and bring more requests.
      for (const response of underWay) {
        if (!response.headersSent) response.setHeader('Connection', 'close')
        response.once('close', () => http.closeIdleConnections())
      }
      const impatience = setTimeout(() => http.closeAllConnections(), DRAIN_MS)
      await once(http.close(), 'close')
      clearTimeout(impatience)
    },
  }
}
