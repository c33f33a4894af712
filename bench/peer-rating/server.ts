// A peer's server, as a process on loopback.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { Session } from './session.ts'

export const HOST = '127.0.0.1'

export interface Command {
  program: string
  args: string[]
  env?: Record<string, string>
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, HOST)
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

/** Resolves to the server's origin once it answers. The server runs in `folder` until `stop` aborts. */
export async function serve(folder: string, stop: AbortSignal, command: (port: string) => Command): Promise<string> {
  const port = await freePort()
  const { program, args, env } = command(String(port))
  const logFile = join(folder, 'server.log')
  const log = openSync(logFile, 'w')
  const child = spawn(program, args, {
    cwd: folder,
    env: { ...process.env, ...env },
    stdio: ['ignore', log, log],
    signal: stop,
    killSignal: 'SIGKILL',
  })
  closeSync(log)
  let ended: string | undefined
  child.on('error', (error) => (ended = error.message))
  child.on('exit', (code, signal) => (ended ??= `exit ${code ?? signal}`))
  const origin = `http://${HOST}:${port}`
  while (!(await new Session(origin).get('/').catch(() => false))) {
    if (ended) throw new Error(`${program} ended (${ended}): ${readFileSync(logFile, 'utf8').slice(-1000)}`)
    await setTimeout(250)
  }
  return origin
}
