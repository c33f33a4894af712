// A throwaway PostgreSQL server on loopback.
import { execFileSync } from 'node:child_process'
import { chownSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import pg from 'pg'
import { freePorts } from './ports.ts'
import { postgresBin } from './requirements.ts'

/** Creates a database on the server at `url`, and returns its URL. */
export async function createDatabase(url: string, name: string, template = 'template1') {
  const client = new pg.Client(`${url}/postgres`)
  await client.connect()
  await client.query(`CREATE DATABASE "${name}" TEMPLATE "${template}"`).finally(() => client.end())
  return `${url}/${name}`
}

export async function startPostgres({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tonemark-postgres-'))
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined
  if (nobody) chownSync(folder, nobody.uid, nobody.gid)
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(postgresBin!, program), ['-D', join(folder, 'data'), ...args], { ...nobody, cwd: folder })

  const [port] = await freePorts(1)
  run('initdb', '--no-sync', '--auth=trust', '--username=tonemark', '--encoding=UTF8', '--no-locale')
  const settings = `-p ${port} -h 127.0.0.1 -k ${folder} -c max_connections=300 -c fsync=${durable}`
  const start = () => void run('pg_ctl', 'start', '--wait', '--log', join(folder, 'log'), '-o', settings)
  const crash = () => void run('pg_ctl', 'stop', '--mode=immediate')
  start()

  const url = `postgresql://tonemark@127.0.0.1:${port}`
  return {
    url,
    createDatabase: (name: string) => createDatabase(url, name),
    start,
    crash,
    async stop() {
      if (existsSync(join(folder, 'data', 'postmaster.pid'))) crash()
      rmSync(folder, { recursive: true })
    },
  }
}
