// The examples of the docs, taken from the Markdown and run against one server.
import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { dirname, extname, join } from 'node:path'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { parse, print, separateOperations } from 'graphql'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import yauzl from 'yauzl'
import { followJob } from '../../apps/api/src/cli/follow-job.ts'
import { Browser, PASSWORD, REDEEM, tokenOf } from '../../apps/api/test/browser-session.ts'
import { TestClient } from '../../apps/api/test/client.ts'
import { MOCK_TRAINER } from '../../apps/api/test/lesions.ts'
import { rscript } from '../support/requirements.ts'
import { cleanEnv, Workspace } from '../support/tonemark.ts'
import { argumentsOf, commandLines, runs } from './command-lines.ts'
import { settings } from './page-files.ts'
import { codeBlocks, pages, shellLines, wordsOf } from './pages.ts'

const DOCUMENTED_ORIGIN = 'http://127.0.0.1:4000'
const email = 'administrator@example.org'

// `match vein --matcher all` includes a network, which the mock stands in for.
const workspace = new Workspace({ TONEMARK_TRAINER: MOCK_TRAINER })
let server: Awaited<ReturnType<Workspace['serve']>>
let client: TestClient
/** What the GraphQL examples take as variables. Earlier examples supply some. */
const variables: Record<string, string> = {}

beforeAll(async () => {
  server = await workspace.serve('--demo')
  const browser = new Browser(server.url)
  await browser.graphql(REDEEM, { token: tokenOf(server.setupLink!), email, name: 'Administrator', password: PASSWORD })
  await browser.signIn(email, PASSWORD)
  const { data } = await browser.graphql('mutation { createApiToken(name: "docs") { secret } }')
  client = new TestClient(server.url, data.createApiToken.secret)
})
afterAll(async () => {
  await server?.stop()
  workspace.remove()
})

function write(name: string, content: string | Uint8Array) {
  mkdirSync(dirname(join(workspace.folder, name)), { recursive: true })
  writeFileSync(join(workspace.folder, name), content)
}

/** Expands `folder/*.extension`, as a shell would. */
const expand = (word: string) =>
  word.includes('/*.')
    ? readdirSync(join(workspace.folder, dirname(word))).flatMap((name) =>
        extname(name) === extname(word) ? join(dirname(word), name) : [],
      )
    : word

async function expectToRun(line: string) {
  const { code, stderr } = await workspace.run(...argumentsOf(line).flatMap(expand))
  expect(code, `${line}\n${stderr}`).toBe(0)
}

/** Runs another program with an API token, and with the test's server in place of the documented one. */
async function output(program: string, ...args: string[]) {
  const aimed = args.map((text) => text.replaceAll(DOCUMENTED_ORIGIN, server.url))
  const env = { ...cleanEnv, TONEMARK_TOKEN: client.token }
  return (await promisify(execFile)(program, aimed, { cwd: workspace.folder, env })).stdout
}

/** Stands in for the other machine, by giving a score to each test image of the exported runs. */
async function trainElsewhere() {
  const zip = await yauzl.openPromise(join(workspace.folder, 'runs.zip'))
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName !== 'manifest.json') continue
    const { runs, images } = JSON.parse(await text(await zip.openReadStreamPromise(entry)))
    const rows = runs.flatMap(({ seed, arm, test }) =>
      test.map((at) => `${seed},"${arm}",${images[at].key},${(at % 10) / 10}`),
    )
    write('predictions.csv', ['seed,arm,key,score', ...rows].join('\n'))
  }
}

async function leaseAnImage() {
  const campaign = 'dataset: "study", campaign: "round"'
  const { draft } = await client.query('mutation { draft: createCampaign(dataset: "study", name: "round") { id } }')
  const { job } = await client.query(
    `mutation { enrolRaters(${campaign}, emails: ["${email}"]) { email } job: startCampaign(${campaign}) { id } }`,
  )
  await followJob(client, job.id)
  const { rate } = await client.query(
    `mutation { rate(campaign: "${draft.id}", submissions: [], hold: 1) { assignments { id } } }`,
  )
  Object.assign(variables, { campaign: draft.id, assignment: rate.assignments[0].id })
}

for (const page of new Set([...Object.keys(settings), ...pages])) {
  const { files, given = [] } = settings[page] ?? {}
  const lines = commandLines(page).filter(runs)
  const requests = shellLines(page).filter((line) => line.startsWith('curl ') && line.includes(DOCUMENTED_ORIGIN))
  if (!files && given.length + lines.length + requests.length === 0) continue

  test(`the commands in ${page} succeed`, async () => {
    for (const [name, content] of Object.entries((await files?.()) ?? {})) write(name, content)
    for (const line of [...given, ...lines]) {
      if (line.includes('experiment import')) await trainElsewhere()
      await expectToRun(line)
    }
    for (const line of requests) {
      const [, ...args] = wordsOf(line.replaceAll('$TONEMARK_TOKEN', client.token))
      const answer = await output('curl', '--fail-with-body', '--silent', '--noproxy', '*', ...args)
      expect(answer, line).not.toContain('"errors"')
      if (line.includes('/uploads')) variables.upload = JSON.parse(answer).id
    }
  })
}

describe('GraphQL', () => {
  beforeAll(leaseAnImage)
  const operations = pages.flatMap((page) =>
    codeBlocks(page, 'graphql').flatMap((block) =>
      Object.values(separateOperations(parse(block))).map((operation) => [page, print(operation)]),
    ),
  )

  test.each(operations)('example %# in %s answers', async (_, operation) => {
    const data = await client.query(operation, variables)
    // A name that the dataset lacks gives null, and no error.
    const fields = { ...data, ...data.dataset }
    expect(Object.keys(fields).filter((name) => fields[name] === null)).toEqual([])
    const job = data.importLabels ?? data.saveReport
    if (job) await followJob(client, (variables.id = job.id))
    if (data.rate) expect(data.rate.receipts).toEqual([{ refusal: null }])
  })
})

describe('other languages', () => {
  const example = (language: string) => codeBlocks('docs/graphql.md', language)[0]!

  /** The demo's groups, as the first words of the lines that both examples print. */
  async function expectTable(printed: string) {
    const { dataset } = await client.query(`{ dataset(slug: "demo") {
      audit(predictions: "baseline", by: [{ source: "synthetic-crowd" }]) { groups { name n auc: metric(metric: AUC) { value } } }
    } }`)
    expect(dataset.audit.groups.length).toBeGreaterThan(2)
    for (const { name, n, auc } of dataset.audit.groups) {
      const [, value] = new RegExp(`(?:^| )${name}[ ,]+${n}[ ,]+([\\d.]+)`, 'm').exec(printed) ?? []
      expect(Number(value), printed).toBeCloseTo(auc.value, 5)
    }
  }

  test('Python prints a table of groups', async () => expectTable(await output('python3', '-c', example('python'))))

  test.skipIf(!rscript)('R prints a table of groups', async () => {
    write('example.R', example('r').replaceAll(DOCUMENTED_ORIGIN, server.url))
    await expectTable(await output(rscript!, 'example.R'))
  })
})
