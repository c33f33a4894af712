import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { button, field, inspect, join, useBrowser } from '../support/browser.ts'
import { startIdentityProvider } from '../support/identity-provider.ts'
import { chromiumPath } from '../support/requirements.ts'
import { Workspace } from '../support/tonemark.ts'

describe.skipIf(!chromiumPath)('signing in through a provider', () => {
  const browser = useBrowser()
  let provider: Awaited<ReturnType<typeof startIdentityProvider>>
  let workspace: Workspace
  let server: Awaited<ReturnType<Workspace['serve']>>

  beforeAll(async () => {
    provider = await startIdentityProvider()
    const { issuer, clientId, clientSecret, name } = provider.settings
    workspace = new Workspace({
      TONEMARK_OIDC_ISSUER: issuer,
      TONEMARK_OIDC_CLIENT_ID: clientId,
      TONEMARK_OIDC_CLIENT_SECRET: clientSecret,
      TONEMARK_OIDC_NAME: name,
    })
    server = await workspace.serve()
    provider.register(server.url)
  })
  afterAll(async () => {
    await server?.stop()
    await provider?.stop()
    workspace?.remove()
  })

  const newPage = () => browser.newPage(server.url, 'desktop', provider.settings.issuer)

  async function logIn(page: Page, control: string, subject: string) {
    await button(page, control).click()
    await field(page, 'Subject').fill(subject)
    await button(page, 'Log in').click()
  }

  test('the first link is accepted without a password', async () => {
    provider.people.set('first', { email: 'first@example.org', name: 'First user' })
    const page = await newPage()
    await page.goto(server.setupLink!)
    await field(page, 'Name').waitFor()
    await inspect(page, 'provider-join')
    await logIn(page, 'Continue with Example ID', 'first')
    await button(page, 'First user').waitFor()
    await page.goto('/account')
    await page.getByText('This account has no password').waitFor()
    await inspect(page, 'provider-account')
    expect(await page.getByText('Disconnect').count()).toBe(0)
  })

  test('a user with a password is told to connect, does, and comes back to the page that they asked for', async () => {
    provider.people.set('second', { email: 'second@example.org', email_verified: true })
    const invited = await workspace.run('query', 'mutation { inviteUser(email: "second@example.org") { url } }')
    const [own, other] = [await newPage(), await newPage()]
    await join(own, /http[^"]+/.exec(invited.stdout)![0], { name: 'Second user' })

    await other.goto('/sign-in?next=/account')
    await button(other, 'Sign in with Example ID').click()
    await button(other, 'Cancel').click()
    await other.getByText('Signing in with Example ID was cancelled').waitFor()
    await logIn(other, 'Sign in with Example ID', 'second')
    await other.getByText('No account here is connected to your Example ID sign-in').waitFor()
    await inspect(other, 'provider-sign-in')

    await own.goto('/account')
    await inspect(own, 'provider-connect')
    await logIn(own, 'Connect Example ID', 'second')
    await own.getByText('Connected as second@example.org').waitFor()

    await other.goto('/sign-in?next=/account')
    await button(other, 'Sign in with Example ID').click()
    await button(other, 'Disconnect Example ID').click()
    expect(other.url()).toBe(`${server.url}/account`)
    await button(other.getByRole('dialog'), 'Disconnect').click()
    await button(other, 'Connect Example ID').waitFor()
  })
})
