// Each test builds on the ones before it.
import { describe, expect, test } from 'vitest'
import { button, field, inspect, join, link, password, tableRows } from '../support/browser.ts'
import { chromiumPath } from '../support/requirements.ts'
import { administrator, useAdministrator } from './administrator.ts'

describe.skipIf(!chromiumPath)('access in the browser', () => {
  const session = useAdministrator()

  test('a new dataset has an empty state on every page', async () => {
    const { page } = session
    await button(page, 'New dataset').click()
    await field(page, 'Name').fill('Pilot')
    await button(page, 'Create dataset').click()
    await page.getByText('No labels yet').waitFor()
    await inspect(page, 'overview-empty')
    await link(page, 'Images').click()
    await page.getByText('No images yet').waitFor()
    await link(page, 'Compare').click()
    await page.getByText('A comparison needs two label sources').waitFor()
    await inspect(page, 'compare-empty')
  })

  test('an invitation, a new role and a removal each take effect at once', async () => {
    const { page, browser, server } = session
    const email = 'colleague@example.org'
    await link(page, 'Members').click()
    await button(page, 'Invite a member').click()
    await field(page, 'Email').fill(email)
    await inspect(page, 'invite')
    await button(page, 'Create link').click()
    const invitation = await field(page, 'Invitation link').inputValue()

    const colleague = await browser.newPage(server.url)
    const menu = async () => {
      await colleague.goto('/datasets/pilot')
      await link(colleague, 'Overview').waitFor()
      return colleague.getByRole('navigation', { name: 'Dataset' }).getByRole('link').allInnerTexts()
    }
    await join(colleague, invitation, { name: 'Colleague' })
    expect(await menu()).toEqual([
      'Overview',
      'Images',
      'Compare',
      'Audit',
      'Experiments',
      'Scores',
      'Reports',
      'Skin colour',
      'Iris',
      'Veins',
      'Panels',
      'Scales',
    ])
    await colleague.goto('/datasets/pilot/members')
    await colleague.getByRole('heading', { name: 'Not open to your role' }).waitFor()

    await page.reload()
    await field(page, `Role of ${email}`).selectOption('CURATOR')
    await page.getByText('Role changed.').waitFor()
    expect(await menu()).toContain('Import')
    await inspect(page, 'members')

    await button(page, `Remove ${email}`).click()
    await button(page.getByRole('dialog'), 'Remove').click()
    await page.getByRole('cell', { name: 'Colleague', exact: true }).waitFor({ state: 'detached' })
    await link(colleague, 'Scales').click()
    await colleague.getByText(/does not exist, or you do not have access to it/).waitFor()
    await colleague.goto(invitation)
    await colleague.getByText('This link is incomplete, used or expired.').waitFor()

    await link(page, 'People').click()
    await button(page, `Deactivate ${email}`).click()
    await button(page.getByRole('dialog'), 'Deactivate').click()
    await button(page, `Reactivate ${email}`).waitFor()
    await inspect(page, 'people')
    await colleague.goto('/')
    await colleague.getByRole('heading', { name: 'Sign in' }).waitFor()
  })

  test('an API token works until it is revoked', async () => {
    const { page, server } = session
    await page.goto('/account')
    await button(page, 'New token').click()
    await field(page, 'Name').fill('notebook')
    await button(page, 'Create token').click()
    const token = await field(page, 'Token').inputValue()
    const askWithToken = async () => {
      const response = await fetch(`${server.url}/graphql`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
        body: JSON.stringify({ query: '{ datasets { nodes { slug } } }' }),
      })
      return response.json()
    }
    expect(await askWithToken()).toEqual({ data: { datasets: { nodes: [{ slug: 'pilot' }] } } })

    await page.reload()
    expect((await tableRows(page, 'API tokens')).map(([name]) => name)).toEqual(['notebook'])
    await inspect(page, 'account')
    await button(page, 'Revoke “notebook”').click()
    await button(page.getByRole('dialog'), 'Revoke').click()
    await page.getByText('You have no tokens.').waitFor()
    expect(await askWithToken()).toMatchObject({ errors: [{ extensions: { code: 'UNAUTHENTICATED' } }] })
  })

  test('a changed password signs in, and leads back to the page that was asked for', async () => {
    const { page, browser } = session
    await field(page, 'Current password').fill(password)
    await field(page, 'New password').fill(`${password} again`)
    await button(page, 'Change password').click()
    await page.getByText('Password changed.').waitFor()
    await button(page, administrator.name).click()
    await page.getByRole('menuitem', { name: 'Sign out' }).click()
    await page.waitForURL('/sign-in')

    await page.goto('/datasets/pilot/settings')
    await field(page, 'Email').fill(administrator.email)
    await field(page, 'Password').fill(password)
    await button(page, 'Sign in').click()
    await page.getByText('The email or password is wrong.').waitFor()
    await browser.expectLogged(/status of 401/)
    await inspect(page, 'sign-in')
    await field(page, 'Password').fill(`${password} again`)
    await button(page, 'Sign in').click()
    await page.getByRole('heading', { name: 'Settings' }).waitFor()
  })

  test('a dataset is deleted once its slug is typed', async () => {
    const { page } = session
    await button(page, 'Delete this dataset').click()
    expect(await button(page, 'Delete for ever').isDisabled()).toBe(true)
    await field(page, 'Type pilot to confirm').fill('pilot')
    await button(page, 'Delete for ever').click()
    await page.getByRole('heading', { name: 'Start with your labels' }).waitFor()
  })

  test('an unknown address has a page', async () => {
    const { page, browser } = session
    await page.goto('/nowhere')
    await page.getByRole('heading', { name: 'Page not found' }).waitFor()
    await browser.expectLogged(/status of 404/)
    await inspect(page, 'not-found')
  })
})
