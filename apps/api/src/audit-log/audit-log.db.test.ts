import { expect, test, vi } from 'vitest'
import { type TestClient, useApi } from '../../test/api.ts'
import { draftStudy } from '../../test/campaigns.ts'
import { seedPredictions } from '../../test/predictions.ts'
import { saveReport } from '../../test/reports.ts'
import { seed } from '../../test/seed.ts'
import { newSlug } from '../../test/tables.ts'
import { setupLink } from '../accounts/links.ts'

const api = useApi()
const FIELDS =
  'totalCount pageInfo { hasNextPage endCursor } nodes { action actor email address dataset target detail }'
const PASSWORD = 'a password of some length'

const mutate = async (client: TestClient, call: string) => (await client.query(`mutation { it: ${call} }`)).it
const wholeLog = async (args = 'first: 100') =>
  (await api.operator.query(`{ auditLog(${args}) { ${FIELDS} } }`)).auditLog
const logOf = async (client: TestClient, slug: string, args = 'first: 100') =>
  (await client.query(`{ dataset(slug: "${slug}") { auditLog(${args}) { ${FIELDS} } } }`)).dataset.auditLog
/** Oldest first. */
const lines = ({ nodes }: { nodes: Record<string, string | null>[] }) =>
  nodes.map(({ action, target, detail }) => [action, target, detail].filter(Boolean).join(' | ')).reverse()
const stored = async () => JSON.stringify(await api.platform.prisma.auditLogEntry.findMany())
const secretOf = (url: string) => url.split('#')[1]!
const redeem = (url: string, more: string) =>
  mutate(api.stranger, `redeemAccountLink(token: "${secretOf(url)}", password: "${PASSWORD}" ${more})`)

async function labelled() {
  const slug = newSlug()
  const data = { keys: ['a', 'b'], subjects: ['subject-a', 'subject-b'], labels: { x: [1, 2], y: [1, 3] } }
  await seed(api.platform, slug, data)
  return { slug, owner: await api.user({ [slug]: 'OWNER' }) }
}

test('the life of an account is recorded, without any of its secrets', async () => {
  const setup = (await setupLink(api.platform, api.server.url))!
  await redeem(setup, 'email: "first@example.org", name: "First"')
  const { url } = await mutate(api.operator, 'inviteUser(email: "New@example.org") { url }')
  await redeem(url, 'name: "New"')
  const { id } = await mutate(api.operator, 'inviteUser(email: "never@example.org", role: GUEST) { id }')
  await mutate(api.operator, `revokeInvitation(id: "${id}")`)
  const reset = await mutate(api.operator, 'createResetLink(user: "new@example.org")')
  await redeem(reset, '')
  await mutate(api.operator, 'setAccountRole(user: "new@example.org", role: GUEST) { id }')
  await mutate(api.operator, 'setUserActive(user: "new@example.org", active: false) { id }')
  const user = await api.user()
  const { token, secret } = await mutate(user, 'createApiToken(name: "Script") { token { id } secret }')
  await mutate(user, `revokeApiToken(id: "${token.id}")`)

  const log = await wholeLog()
  expect(lines(log)).toEqual([
    'account.set-up | as administrator',
    'account.invite | new@example.org | as member',
    'invitation.accept | as member',
    'account.invite | never@example.org | as guest',
    'invitation.revoke | never@example.org',
    'password.create-link | new@example.org',
    'password.reset',
    'account.set-role | new@example.org | to guest',
    'account.set-active | new@example.org | deactivated',
    `token.create | Script | ${token.id}`,
    `token.revoke | Script | ${token.id}`,
  ])
  expect(log.nodes.slice(-3, -1)).toMatchObject([
    { actor: 'New', email: 'new@example.org', address: '127.0.0.1', dataset: null },
    { actor: 'Command line', email: null },
  ])
  for (const hidden of [...[setup, url, reset].map(secretOf), secret, PASSWORD]) {
    expect(await stored()).not.toContain(hidden)
  }
})

test("an owner reads the dataset's members and links, and nothing of another's", async () => {
  const study = await draftStudy(api)
  const { slug } = study
  await seed(api.platform, slug, { keys: ['image-0'], subjects: ['subject-a'] })
  const [owner, other] = [await api.user({ [slug]: 'OWNER' }), await labelled()]
  await mutate(other.owner, `updateDataset(dataset: "${other.slug}", name: "Other") { name }`)
  const here = `dataset: "${slug}"`
  const { url } = await mutate(owner, `inviteMember(${here}, email: "m@example.org", role: ANALYST) { url }`)
  await redeem(url, 'name: "M"')
  const { id } = await api.platform.prisma.user.findUniqueOrThrow({ where: { email: 'm@example.org' } })
  await mutate(owner, `setMemberRole(${here}, user: "${id}", role: CURATOR) { role }`)
  await mutate(owner, `removeMember(${here}, user: "${id}")`)
  await mutate(owner, `enrolRaters(${here}, campaign: "round-1", emails: ["r@example.org"]) { url }`)
  const link = await study.crowdLink()
  await mutate(owner, `revokeCrowdLink(${here}, link: "${link.id}")`)
  await mutate(owner, `createSelfReportLinks(${here}, subjects: ["subject-a"]) { url }`)
  await mutate(owner, `revokeUnansweredSelfReportLinks(${here})`)
  await mutate(owner, `deleteCampaign(${here}, campaign: "round-1")`)

  expect(lines(await logOf(owner, slug))).toEqual([
    'member.invite | m@example.org | as analyst',
    'invitation.accept | as analyst',
    'member.set-role | m@example.org | to curator',
    'member.remove | m@example.org',
    'raters.enrol | round-1 | r@example.org (invited)',
    'crowd-link.create | Platform | for round-1',
    'crowd-link.revoke | Platform | for round-1',
    'self-report-links.create | 1 link',
    'self-report-links.revoke | 1 link',
    'campaign.delete | round-1',
  ])
  for (const hidden of [link.token, 'subject-a']) expect(await stored()).not.toContain(hidden)

  const first = await logOf(owner, slug, 'first: 7')
  const rest = await logOf(owner, slug, `after: "${first.pageInfo.endCursor}"`)
  expect([first.totalCount, first.pageInfo.hasNextPage, rest.pageInfo.hasNextPage]).toEqual([10, true, false])
  expect([...lines(rest), ...lines(first)]).toEqual(lines(await logOf(owner, slug)))
  expect(lines(await logOf(owner, slug, 'category: DELETION'))).toEqual(['campaign.delete | round-1'])
})

test('a download is recorded by the time its first byte comes, and a refused request is not', async () => {
  const { slug, owner } = await labelled()
  await seedPredictions(owner, slug, 'm', { keys: ['a', 'b'], score: [0.9, 0.2], truth: [1, 0] })
  const exports = `/datasets/${slug}/exports`
  const annotator = await api.user({ [slug]: 'ANNOTATOR' })
  expect((await annotator.request(`${exports}/labels`)).status).toBe(403)
  expect((await owner.request(`${exports}/predictions?name=none`)).status).toBe(404)
  await expect(mutate(annotator, `deleteDataset(dataset: "${slug}", confirm: "${slug}")`)).rejects.toThrow('owner')

  const response = await owner.fetch(`${exports}/predictions?name=m&format=jsonl`)
  expect(lines(await logOf(owner, slug))).toEqual(['export.predictions | m | format: jsonl'])
  expect((await response.text()).trim().split('\n')).toHaveLength(2)

  const { document } = await saveReport(owner, slug, [{ agreement: { a: 'x', b: 'y' } }])
  await mutate(owner, `deleteReport(dataset: "${slug}", id: "${document.id}")`)
  expect(lines(await logOf(owner, slug)).slice(1)).toEqual([
    `export.report-input | ${document.id} | input 1`,
    `report.delete | ${document.id}`,
  ])
})

test('no data leave while the log cannot be written', async () => {
  const { slug, owner } = await labelled()
  const { sql } = api.platform.database
  const logged = vi.spyOn(api.platform.log, 'error').mockImplementation(() => {})
  await sql(`ALTER TABLE "AuditLogEntry" ADD CONSTRAINT closed CHECK ("datasetSlug" <> '${slug}')`)
  await expect(owner.request(`/datasets/${slug}/exports/labels`)).rejects.toThrow('fetch failed')
  await sql('ALTER TABLE "AuditLogEntry" DROP CONSTRAINT closed')
  expect(logged).toHaveBeenCalled()
  logged.mockRestore()
})

test('entries outlast their dataset, and do not pass to the next one with its slug', async () => {
  const { slug, owner } = await labelled()
  await (await owner.fetch(`/datasets/${slug}/exports/labels`)).text()
  await mutate(owner, `deleteDataset(dataset: "${slug}", confirm: "${slug}")`)
  const next = await api.user({}, 'MEMBER')
  await mutate(next, `createDataset(slug: "${slug}") { slug }`)
  expect(lines(await logOf(next, slug))).toEqual(['dataset.create'])
  expect(lines(await wholeLog(`dataset: "${slug}"`))).toEqual(['export.labels', 'dataset.delete', 'dataset.create'])
})

test('the database refuses to change or delete an entry', async () => {
  await mutate(api.operator, `createDataset(slug: "${newSlug()}") { slug }`)
  const { sql } = api.platform.database
  await expect(sql(`UPDATE "AuditLogEntry" SET actor = 'Nobody'`)).rejects.toThrow('append-only')
  await expect(sql('DELETE FROM "AuditLogEntry"')).rejects.toThrow('append-only')
})
