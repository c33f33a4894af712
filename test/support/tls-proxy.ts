import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { type IncomingMessage, request as forward } from 'node:http'
import { createServer, request } from 'node:https'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'

interface Call {
  body?: string
  headers?: Record<string, string>
  /** The loopback address to call from. */
  from?: string
}

/** A reverse proxy with a certificate of its own, which hands requests to `targets` in turn, as Caddy or nginx would. */
export async function startTlsProxy(folder: string) {
  const flags = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem
    -subj /CN=proxy -addext subjectAltName=IP:127.0.0.1`
  execFileSync('openssl', flags.split(/\s+/), { cwd: folder, stdio: 'ignore' })
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => readFileSync(join(folder, name)))
  const targets: string[] = []
  let turn = 0
  const proxy = createServer({ key, cert }, (incoming, outgoing) => {
    const senders = [incoming.headers['x-forwarded-for'] ?? [], incoming.socket.remoteAddress].flat()
    const headers = { ...incoming.headers, 'x-forwarded-for': senders.join(', '), 'x-forwarded-proto': 'https' }
    const onward = forward(
      targets[turn++ % targets.length]! + incoming.url,
      { method: incoming.method, headers },
      (answer) => answer.pipe(outgoing.writeHead(answer.statusCode!, answer.headers)),
    )
    incoming.pipe(onward.on('error', () => outgoing.writeHead(502).end()))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  const origin = `https://127.0.0.1:${(proxy.address() as AddressInfo).port}`
  return {
    origin,
    targets,
    async call(path: string, { body, headers, from }: Call = {}) {
      const options = { ca: cert, agent: false, method: body ? 'POST' : 'GET', headers, localAddress: from }
      const [answer] = (await once(request(origin + path, options).end(body), 'response')) as [IncomingMessage]
      return { status: answer.statusCode, headers: answer.headers, body: await text(answer) }
    },
    stop: () => void proxy.close(),
  }
}
