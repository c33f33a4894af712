// A signed-in browser, as a server sees it: cookies, and connections that stay open.
import { Agent, type IncomingMessage, request } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** The server answered with an error of its own, or dropped the connection. A rater would try again. */
export class ServerFault extends Error {}

export class Session {
  readonly cookies = new Map<string, string>()
  /** Not fetch, as for Tonemark's raters. */
  private readonly agent = new Agent({ keepAlive: true })

  constructor(private readonly origin: string) {}

  get(path: string): Promise<Buffer> {
    return this.send('GET', path, {})
  }

  post(path: string, body: unknown, headers: Record<string, string> = {}): Promise<Buffer> {
    return this.send('POST', path, { 'content-type': 'application/json', ...headers }, JSON.stringify(body))
  }

  form(path: string, fields: Record<string, string>): Promise<Buffer> {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' }
    return this.send('POST', path, headers, String(new URLSearchParams(fields)))
  }

  /** Follows no redirect. */
  private async send(method: string, path: string, headers: Record<string, string>, body?: string): Promise<Buffer> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ')
    const dropped = (error: Error): never => {
      throw new ServerFault(`${method} ${path}: ${error.message}`)
    }
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(this.origin + path, { agent: this.agent, method, headers: { ...headers, cookie } }, resolve)
        .on('error', reject)
        .end(body)
    }).catch(dropped)
    for (const line of response.headers['set-cookie'] ?? []) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!
      this.cookies.set(name!, value!)
    }
    const content = await buffer(response).catch(dropped)
    const status = response.statusCode!
    if (status < 400) return content
    const message = `${method} ${path}: HTTP ${status}`
    throw status < 500 ? new Error(`${message} ${String(content).slice(0, 200)}`) : new ServerFault(message)
  }
}
