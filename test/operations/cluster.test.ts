// Two servers and two workers, each with a data folder of its own, on one PostgreSQL and one S3 store behind a TLS proxy.
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { Client } from '../../apps/api/src/cli/client.ts'
import { followJob } from '../../apps/api/src/cli/follow-job.ts'
import { readMigrations } from '../../apps/api/src/platform/database/migrations.ts'
import { PASSWORD, REDEEM, tokenOf } from '../../apps/api/test/browser-session.ts'
import { administratorToken, inStore } from '../support/built-server.ts'
import { demoFigures } from '../support/demo-figures.ts'
import { jobAt, skipSilence } from '../support/jobs.ts'
import { labelImport, setUpCampaign } from '../support/large-campaign.ts'
import { startPostgres } from '../support/postgres.ts'
import { postgresBin, weedPath } from '../support/requirements.ts'
import { startS3 } from '../support/s3.ts'
import { SteadyRaters } from '../support/steady-raters.ts'
import { testWorkspace } from '../support/stores.ts'
import { startTlsProxy } from '../support/tls-proxy.ts'
import { Workspace } from '../support/tonemark.ts'

type Process = ReturnType<Workspace['start']> & { metrics: string; url: string; setupLink: string }

const EMAIL = 'first@example.org'
const machines = [1, 2, 3, 4].map(() => new Workspace())
const [home] = machines as [Workspace]
const cleanUps: (() => unknown)[] = []
let proxy: Awaited<ReturnType<typeof startTlsProxy>>
let s3: Awaited<ReturnType<typeof startS3>>
let servers: Process[]
let workers: Process[]
let token: string
/** What must never reach a log. */
const secrets = [PASSWORD]

const clientOf = ({ url }: Process) => new Client({ url, token })
const entriesOf = ({ log }: Process) =>
  log()
    .trim()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
const metricsOf = async ({ metrics }: Process) => (await fetch(metrics)).text()

async function start(machine: Workspace, ...args: string[]): Promise<Process> {
  const started = machine.start(...args, '--metrics-port', '0')
  const said = await started.printed('Metrics are at')
  const find = (pattern: RegExp) => pattern.exec(said)?.[1] ?? ''
  return {
    ...started,
    metrics: find(/are at (\S+)/),
    url: find(/running at (\S+)/),
    setupLink: find(/(\S+\/join#\S+)/),
  }
}

/** As next-auth's client does it. The two requests reach different servers. */
async function signIn(password: string, from?: string, claimed = {}) {
  const csrf = await proxy.call('/api/auth/csrf')
  const cookie = csrf.headers['set-cookie']!.map((line) => line.split(';')[0]).join('; ')
  const body = String(new URLSearchParams({ email: EMAIL, password, json: 'true', ...JSON.parse(csrf.body) }))
  const headers = { cookie, 'content-type': 'application/x-www-form-urlencoded', ...claimed }
  const answer = await proxy.call('/api/auth/callback/credentials', { body, headers, from })
  const session = answer.headers['set-cookie']?.find((line) => line.startsWith('tonemark.session='))
  return { session, url: new URL(JSON.parse(answer.body).url) }
}

async function graphql(query: string, variables = {}, headers = {}) {
  const body = JSON.stringify({ query, variables })
  return JSON.parse(
    (await proxy.call('/graphql', { body, headers: { 'content-type': 'application/json', ...headers } })).body,
  )
}

describe.skipIf(!postgresBin || !weedPath)('several machines', { timeout: 400_000 }, () => {
  beforeAll(async () => {
    const postgres = await startPostgres()
    cleanUps.push(postgres.stop)
    cleanUps.push((s3 = await startS3()).stop, (proxy = await startTlsProxy(home.folder)).stop)
    const database = (await postgres.createDatabase('tonemark')).replace('@', ':the-database-password@')
    const env = { ...s3.env('shared'), DATABASE_URL: database, TONEMARK_PROXIES: '1', TONEMARK_LOG: 'debug' }
    secrets.push('the-database-password', env.AWS_SECRET_ACCESS_KEY)
    for (const machine of machines) Object.assign(machine.env, env)
    const all = await Promise.all(
      machines.map((machine, at) =>
        at < 2 ? start(machine, 'serve', '--port', '0', '--no-jobs') : start(machine, 'worker'),
      ),
    )
    ;[servers, workers] = [all.slice(0, 2), all.slice(2)]
    proxy.targets.push(...servers.map(({ url }) => url))
  }, 400_000)

  afterAll(async () => {
    for (const machine of machines) await machine.killAll().then(() => machine.remove())
    for (const cleanUp of cleanUps) await cleanUp()
  })

  test('processes that start together apply each migration once', () => {
    const applied = [...servers, ...workers].flatMap(entriesOf).flatMap(({ migration }) => migration ?? [])
    expect(applied.sort()).toEqual(readMigrations().map(({ name }) => name))
  })

  test('cookies, links and headers are those of the TLS origin, on either server', async () => {
    const link = tokenOf(servers[0]!.setupLink)
    expect(await graphql(REDEEM, { token: link, email: EMAIL, name: 'First', password: PASSWORD })).toEqual({
      data: { email: EMAIL },
    })
    const { session, url } = await signIn(PASSWORD)
    expect(url.origin).toBe(proxy.origin)
    expect(session!.split('; ')).toEqual(expect.arrayContaining(['HttpOnly', 'Secure', 'SameSite=Lax']))

    const cookie = session!.split(';')[0]!
    secrets.push(link, cookie.split('=')[1]!)
    const invite = 'mutation { link: inviteUser(email: "second@example.org", role: MEMBER) { url } }'
    for (let turn = 0; turn < servers.length; turn++) {
      expect((await graphql(invite, {}, { cookie, origin: proxy.origin })).data.link.url).toMatch(
        `${proxy.origin}/join#`,
      )
    }
    const plain = await graphql(invite, {}, { cookie, origin: proxy.origin.replace('https', 'http') })
    expect(plain.errors[0].extensions.code).toBe('FORBIDDEN')

    for (const path of ['/sign-in', '/healthz', '/images/1']) {
      expect((await proxy.call(path)).headers, path).toMatchObject({
        'strict-transport-security': 'max-age=31536000',
        'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
        'x-content-type-options': 'nosniff',
        'referrer-policy': 'same-origin',
      })
    }
    expect((await fetch(`${servers[0]!.url}/healthz`)).headers.has('strict-transport-security')).toBe(false)
    expect((await proxy.call('/metrics')).body).not.toContain('tonemark_request')
    token = await administratorToken(home)
    secrets.push(token)
  })

  test("wrong passwords count across servers against the sender's own address, whatever it claims", async () => {
    const errors = []
    for (let guess = 0; guess < 11; guess++) {
      const { url } = await signIn('a wrong password', '127.0.0.2', { 'x-forwarded-for': `192.0.2.${guess}` })
      errors.push(url.searchParams.get('error'))
      // Shifts the turns, so that both servers get guesses.
      await proxy.call('/healthz')
    }
    expect(errors).toEqual([...Array(10).fill('CredentialsSignin'), 'RATE_LIMITED'])
    expect((await signIn(PASSWORD, '127.0.0.3')).session).toBeDefined()
  })

  test('workers run the jobs, both servers give the same figures, and no photo stays on a machine', async () => {
    const [first, second] = servers.map(clientOf) as [Client, Client]
    const { createDemo } = await first.query<{ createDemo: { id: string } }>('mutation { createDemo { id } }')
    await followJob(second, createDemo.id)
    expect(await demoFigures(second)).toEqual(await demoFigures(first))

    const ran = 'tonemark_job_duration_seconds_count{kind="create-demo",state="SUCCEEDED"} 1'
    const metrics = await Promise.all([...servers, ...workers].map(metricsOf))
    expect(metrics.map((text) => text.includes(ran)).sort()).toEqual([false, false, false, true])
    expect(metrics[0]).not.toContain(ran)
    expect(metrics[1]).not.toContain(ran)
    expect(metrics[0]).toMatch(
      /^tonemark_request_duration_seconds_count{method="GET",route="\/images\/:id",status="200"} 3$/m,
    )
    expect(metrics[0]).toMatch(/^tonemark_jobs{state="QUEUED"} 0$/m)
    expect(metrics[0]).not.toContain('synthetic')
    for (const { dataFolder } of machines) {
      expect(existsSync(join(dataFolder, 'blobs'))).toBe(false)
      expect(
        readdirSync(dataFolder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile()),
      ).toEqual([])
    }
    await first.query('mutation { deleteDataset(dataset: "demo", confirm: "demo") }')
    expect((await home.run('backup', 'empty.tar')).stdout).toContain(' 0 files')
  })

  test('raters lose nothing while a worker is killed in a job and a server is shut down', async () => {
    const crowd = await setUpCampaign(home, 20_000, 6)
    const raters = new SteadyRaters(crowd, ...proxy.targets)
    onTestFinished(raters.abandon)
    raters.pauseMs = 200
    const client = clientOf(servers[1]!)
    const remote = testWorkspace({ TONEMARK_URL: servers[0]!.url, TONEMARK_TOKEN: token })
    const command = remote.run(...labelImport(remote, 'second', 100_000))
    const job = await jobAt(client, 'photos', /^Stor/)
    const busy = workers.findIndex((worker) => entriesOf(worker).some((entry) => entry.job === job))
    await workers[busy]!.stop('SIGKILL')
    await inStore(home, skipSilence)
    expect(await command).toMatchObject({ code: 0 })
    expect(entriesOf(workers[1 - busy]!)).toContainEqual(expect.objectContaining({ job, state: 'SUCCEEDED' }))
    expect(await inStore(home, ({ prisma }) => prisma.imageLabel.count())).toBe(120_000)
    expect(raters.failures).toEqual([])

    // An upload that is half sent when the signal comes is still taken.
    const headers = { authorization: `Bearer ${token}`, expect: '100-continue' }
    const upload = request(`${servers[0]!.url}/uploads?name=late.csv`, { method: 'POST', headers })
    await once(upload, 'continue')
    upload.write('key,type\n')
    const stopped = servers[0]!.stop()
    await vi.waitUntil(() => raters.failures.length > 0, { timeout: 8000 })
    const [answer] = await once(upload.end('1,2\n'), 'response')
    expect([answer.resume().statusCode, answer.headers.connection, await stopped]).toEqual([201, 'close', 0])

    await raters.more(20)
    await raters.finish()
    await inStore(home, (platform) => raters.expectStored(platform))
    expect([await workers[1 - busy]!.stop(), await servers[1]!.stop()]).toEqual([0, 0])
    secrets.push(...crowd.tokens)
  })

  test('logs are JSON, and hold no secret', () => {
    expect(entriesOf(servers[0]!)).toContainEqual(
      expect.objectContaining({ msg: 'Request', route: '/api/auth/*nextauth', address: '127.0.0.2' }),
    )
    for (const process of [...servers, ...workers]) {
      expect(entriesOf(process).filter(({ level }) => level > 40)).toEqual([])
      for (const secret of secrets) expect(process.log()).not.toContain(secret)
    }
  })

  test('a wrong bucket or key stops the start, and says so', async () => {
    for (const wrong of [{ TONEMARK_S3_URL: 's3://other' }, { AWS_SECRET_ACCESS_KEY: 'not-the-secret' }]) {
      expect(await testWorkspace({ ...home.env, ...wrong }).run('worker')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Cannot list the bucket'),
      })
    }
  })
})
