import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startIdentityProvider } from '../../../../../test/support/identity-provider.ts'
import { startTestServer, TestApi } from '../../../test/api.ts'
import { Browser, PASSWORD, REDEEM, tokenOf } from '../../../test/browser-session.ts'
import { newStore, onPostgres } from '../../../test/store.ts'
import type { ProviderSettings } from '../../platform/auth/provider-settings.ts'
import { setupLink } from '../links.ts'

const api = new TestApi()
let provider: Awaited<ReturnType<typeof startIdentityProvider>>
let store: Awaited<ReturnType<typeof newStore>>

beforeAll(async () => {
  provider = await startIdentityProvider()
  store = await newStore()
  api.server = await startTestServer({ ...store, signInProvider: { ...provider.settings } }, false)
  provider.register(api.server.url)
  await api.operator.query('mutation { createDataset(name: "Faces", slug: "faces") { slug } }')
})
afterAll(async () => {
  await api.server?.stop()
  await provider?.stop()
  store?.remove()
})

const newBrowser = () => new Browser(api.server.url)

function configure(change: Partial<ProviderSettings>) {
  const settings = api.platform.config.signInProvider!
  Object.assign(settings, change)
  onTestFinished(() => void Object.assign(settings, provider.settings, { admit: undefined }))
}

/** Follows redirects, and returns the first address for which `stop` holds. */
async function follow(browser: Browser, start: string, stop: (url: URL) => boolean) {
  let url = new URL(start)
  while (!stop(url))
    url = new URL((await browser.fetch(url.href, { redirect: 'manual' })).headers.get('location')!, url)
  return url
}

/** Logs in at the provider, and returns the address that it sends the browser back to. */
async function logIn(url: string, subject: string) {
  const atProvider = new Browser(provider.settings.issuer)
  const login = await follow(atProvider, url, ({ pathname }) => pathname.startsWith('/interaction/'))
  return follow(atProvider, `${login}?subject=${subject}`, ({ origin }) => origin === api.server.url)
}

const leave = async (browser: Browser, subject: string, intent: object = {}) =>
  logIn((await browser.submit('signin/oidc', intent)).url, subject)

/** The error on the page where the browser ends, or null. */
const comeBack = async (browser: Browser, url: URL | string) =>
  (await follow(browser, String(url), ({ pathname }) => !pathname.startsWith('/api/'))).searchParams.get('error')

const through = async (browser: Browser, subject: string, intent?: object) =>
  comeBack(browser, await leave(browser, subject, intent))

const viewerOf = async (browser: Browser) =>
  (await browser.graphql('{ viewer { hasPassword identity { label } user { id email name role } } }')).data.viewer

async function signedInAs(subject: string, intent?: object) {
  const browser = newBrowser()
  expect(await through(browser, subject, intent)).toBeNull()
  return browser
}

async function expectTurnedAway(subject: string, reason: string, intent?: object) {
  const browser = newBrowser()
  expect(await through(browser, subject, intent)).toBe(reason)
  expect(await viewerOf(browser)).toBeNull()
}

async function invitation(email: string) {
  const invite = 'mutation ($email: String!) { inviteMember(dataset: "faces", email: $email, role: ANALYST) { url } }'
  return { link: tokenOf((await api.operator.query(invite, { email })).inviteMember.url) }
}

async function withPassword(email: string) {
  await api.stranger.query(REDEEM, { token: (await invitation(email)).link, name: 'Holder', password: PASSWORD })
  const browser = newBrowser()
  await browser.signIn(email, PASSWORD)
  return browser
}

const isOpen = async ({ link }: { link: string }) =>
  (await api.stranger.query('query ($link: String!) { accountLink(token: $link) { kind } }', { link })).accountLink !==
  null

test('the setup link makes an administrator without a password, and nobody is admitted before that', async () => {
  configure({ admit: 'MEMBER' })
  provider.people.set('first', { email: 'First@example.org', email_verified: true, name: 'First user' })
  const setup = { link: tokenOf((await setupLink(api.platform, api.server.url))!) }
  await expectTurnedAway('first', 'NO_ACCOUNT')
  await expectTurnedAway('nameless', 'NO_EMAIL', setup)
  expect(await viewerOf(await signedInAs('first', setup))).toMatchObject({
    hasPassword: false,
    identity: { label: 'first@example.org' },
    user: { email: 'first@example.org', name: 'First user', role: 'ADMINISTRATOR' },
  })
  await expectTurnedAway('second', 'LINK_UNUSABLE', setup)
  expect(await newBrowser().signIn('first@example.org', '')).toBe('CredentialsSignin')
})

test('an invitation names the account, gives its role, and the subject opens it from then on', async () => {
  provider.people.set('invited', { email: 'elsewhere@example.org' })
  await expectTurnedAway('invited', 'NO_ACCOUNT')
  await signedInAs('invited', await invitation('invited@example.org'))
  provider.people.set('invited', { email: 'first@example.org', email_verified: true })
  const browser = await signedInAs('invited')
  expect((await viewerOf(browser)).user).toMatchObject({ email: 'invited@example.org', role: 'GUEST' })
  expect((await browser.graphql('{ dataset(slug: "faces") { role } }')).data.dataset.role).toBe('ANALYST')
  expect((await browser.graphql('mutation { disconnectIdentity }')).errors[0].extensions.code).toBe('CONFLICT')

  const [own, another] = [await invitation('later@example.org'), await invitation('another@example.org')]
  await signedInAs('later', own)
  await expectTurnedAway('later', 'LINK_FOR_ANOTHER', another)
  expect([await isOpen(own), await isOpen(another)]).toEqual([false, true])

  await api.operator.query('mutation { createDataset(name: "Hands", slug: "hands") { slug } }')
  const { inviteMember } = await api.operator.query(
    'mutation { inviteMember(dataset: "hands", email: "later@example.org", role: CURATOR) { url } }',
  )
  const returning = await signedInAs('later', { link: tokenOf(inviteMember.url) })
  expect((await returning.graphql('{ dataset(slug: "hands") { role } }')).data.dataset.role).toBe('CURATOR')
  const copy = returning.copy()
  await returning.signOut()
  expect(await viewerOf(copy)).toBeNull()
})

test('an email never leads into an account, even a verified one, with a link, or in its own browser', async () => {
  const holder = await withPassword('taken@example.org')
  provider.people.set('claimant', { email: 'taken@example.org', email_verified: true })
  await expectTurnedAway('claimant', 'NO_ACCOUNT')
  expect(await through(holder, 'claimant')).toBe('NO_ACCOUNT')
  const { inviteMember, createResetLink } = await api.operator.query(`mutation {
    inviteMember(dataset: "hands", email: "taken@example.org", role: OWNER) { url }
    createResetLink(user: "taken@example.org") }`)
  await expectTurnedAway('claimant', 'LINK_NEEDS_PASSWORD', { link: tokenOf(inviteMember.url) })
  await expectTurnedAway('claimant', 'LINK_UNUSABLE', { link: tokenOf(createResetLink) })
  configure({ admit: 'GUEST' })
  await expectTurnedAway('claimant', 'EMAIL_TAKEN')
  expect((await viewerOf(holder)).identity).toBeNull()
})

test.each(['GUEST', 'MEMBER'] as const)(
  "the provider's users are admitted as %s if it verified their email",
  async (admit) => {
    configure({ admit })
    const email = `${admit.toLowerCase()}@example.org`
    provider.people.set(admit, { email, email_verified: false })
    await expectTurnedAway(admit, 'EMAIL_UNVERIFIED')
    provider.people.set(admit, { email, email_verified: true })
    const browser = await signedInAs(admit)
    expect((await viewerOf(browser)).user).toMatchObject({ email, role: admit })
    expect((await browser.graphql('{ dataset(slug: "faces") { role } }')).data.dataset).toBeNull()

    const setActive =
      'mutation ($email: ID!, $active: Boolean!) { setUserActive(user: $email, active: $active) { id } }'
    await api.operator.query(setActive, { email, active: false })
    provider.people.set(admit, { email: `new-${email}`, email_verified: true })
    expect(await viewerOf(browser)).toBeNull()
    await expectTurnedAway(admit, 'DEACTIVATED')
    await expectTurnedAway(admit, 'DEACTIVATED', await invitation(`new-${email}`))
    await api.operator.query(setActive, { email, active: true })
    expect((await viewerOf(await signedInAs(admit))).user.email).toBe(email)
  },
)

test('a signed-in user connects one identity, which a disconnection or a reset removes', async () => {
  const [browser, connect] = [await withPassword('both@example.org'), { connect: true }]
  expect((await newBrowser().submit('signin/oidc', connect)).error.code).toBe('UNAUTHENTICATED')
  expect(await through(browser, 'first', connect)).toBe('IDENTITY_TAKEN')
  expect(await through(browser, 'both', connect)).toBeNull()
  expect(await through(browser, 'third', connect)).toBe('ALREADY_CONNECTED')
  expect(await viewerOf(await signedInAs('both'))).toMatchObject({
    hasPassword: true,
    user: { email: 'both@example.org' },
  })

  expect((await browser.graphql('mutation { disconnectIdentity }')).data.disconnectIdentity).toBe(true)
  await expectTurnedAway('both', 'NO_ACCOUNT')

  expect(await through(browser, 'both', connect)).toBeNull()
  const underWay = await leave(browser, 'both', connect)
  const { createResetLink } = await api.operator.query('mutation { createResetLink(user: "both@example.org") }')
  await api.stranger.query(REDEEM, { token: tokenOf(createResetLink), password: PASSWORD })
  expect(await comeBack(browser, underWay)).toBe('SIGNED_OUT')
  await expectTurnedAway('both', 'NO_ACCOUNT')
})

test('the audit log holds what was done to accounts through the provider', async () => {
  const entries = await api.platform.prisma.auditLogEntry.findMany({
    where: { target: { endsWith: provider.settings.issuer } },
  })
  expect(entries.map(({ action, email }) => `${action} ${email}`)).toEqual(
    expect.arrayContaining([
      'account.set-up first@example.org',
      'invitation.accept invited@example.org',
      'account.admit guest@example.org',
      'identity.connect both@example.org',
    ]),
  )
})

test('an abandoned link does not ride on a later sign-in, and another site cannot plant one', async () => {
  const [browser, intent] = [newBrowser(), await invitation('abandoned@example.org')]
  await leave(browser, 'passer-by', intent)
  const back = await leave(browser, 'passer-by')
  const planted = { method: 'POST', body: new URLSearchParams(intent), headers: { origin: 'https://example.org' } }
  expect((await browser.fetch('/api/auth/signin/oidc', planted)).status).toBe(403)
  expect(await comeBack(browser, back)).toBe('NO_ACCOUNT')
  expect(await isOpen(intent)).toBe(true)
})

test('an answer counts once, in the browser that asked, with its state, verifier and nonce', async () => {
  const browser = newBrowser()
  const asked = new URL((await browser.submit('signin/oidc?scope=other', {})).url).searchParams
  expect(Object.fromEntries(asked)).toMatchObject({ scope: 'openid email profile', code_challenge_method: 'S256' })

  const back = await leave(browser, 'first')
  const [other, before] = [newBrowser(), browser.copy()]
  expect(await comeBack(other, back)).toBe('OAuthCallback')
  const swapped = await leave(other, 'invited')
  swapped.searchParams.set('code', (await leave(newBrowser(), 'first')).searchParams.get('code')!)
  expect(await comeBack(other, back)).toBe('OAuthCallback')
  expect(await comeBack(other, swapped)).toBe('OAuthCallback')
  expect(await comeBack(browser, back)).toBeNull()
  expect(await comeBack(before, back)).toBe('OAuthCallback')

  const start = new URL((await other.submit('signin/oidc', {})).url)
  start.searchParams.set('nonce', 'another')
  expect(await comeBack(other, await logIn(start.href, 'first'))).toBe('OAuthCallback')
  expect([await viewerOf(other), await viewerOf(before)]).toEqual([null, null])
})

test('a wrong secret or issuer fails on the page, with the cause in the log', async () => {
  const warn = vi.spyOn(api.platform.log, 'warn')
  const lastCause = () => (warn.mock.lastCall![0] as { cause: string }).cause
  configure({ clientSecret: 'wrong' })
  await expectTurnedAway('first', 'OAuthCallback')
  expect(lastCause()).toContain('invalid_client')

  configure({ ...provider.settings, issuer: `${provider.settings.issuer}/.` })
  await expectTurnedAway('first', 'FAILED')
  expect(lastCause()).toContain('TONEMARK_OIDC_ISSUER')

  configure({ issuer: `${provider.settings.issuer}/nowhere` })
  const browser = newBrowser()
  expect(await comeBack(browser, (await browser.submit('signin/oidc', {})).url)).toBe('OAuthSignin')
  expect(lastCause()).toContain('/nowhere/.well-known/openid-configuration')
})

// The embedded database takes one server at a time, so there the second is the first after a restart.
test('a sign-in begun on one server finishes on another', async () => {
  const browser = newBrowser()
  const back = await leave(browser, 'travelling', await invitation('travelling@example.org'))
  const first = api.server
  if (onPostgres) onTestFinished(first.stop)
  else await first.stop()
  api.server = await startTestServer({ ...first.platform.config, publicUrl: first.url }, false)
  expect(await comeBack(browser, new URL(back.pathname + back.search, api.server.url))).toBeNull()
  const session = await browser.fetch(`${api.server.url}/api/auth/session`)
  expect(await session.json()).toMatchObject({ user: { email: 'travelling@example.org' } })
})
