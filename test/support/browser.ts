// A real Chromium for tests. A test fails if a page logs an error, breaks the content security policy (which Chromium
// logs as an error), or sends a request anywhere but to its server.
import axe from 'axe-core'
import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { chromium, type Browser, type Locator, type Page } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { chromiumPath } from './requirements.ts'

const desktop = { width: 1360, height: 900 }
export const phone = { width: 390, height: 844 }
const devices = { desktop: { viewport: desktop }, phone: { viewport: phone, isMobile: true, hasTouch: true } }
/** For `expect.poll`, which otherwise gives up after a second. */
export const patiently = { timeout: 60_000 }
const resultPath = (name: string) => fileURLToPath(new URL(`../../test-results/${name}`, import.meta.url))

/** One Chromium for the tests of a file. Each page has its own cookies, and so stands for one person. */
export function useBrowser() {
  let browser: Browser
  const problems: string[] = []

  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: chromiumPath })
  })
  afterAll(() => browser?.close())
  afterEach(async ({ task }) => {
    if (task.result?.state === 'fail') {
      for (const [index, page] of browser
        .contexts()
        .flatMap((context) => context.pages())
        .entries())
        await page.screenshot({ path: resultPath(`failed/${task.name.replace(/\W+/g, '-')}-${index}.png`) })
    }
    expect(problems.splice(0), 'problems in the browser').toEqual([])
  })

  return {
    /** `provider` is the origin of a sign-in provider, to which the page may also go. */
    async newPage(origin: string, device: keyof typeof devices = 'desktop', provider?: string) {
      const context = await browser.newContext({ baseURL: origin, reducedMotion: 'reduce', ...devices[device] })
      context.setDefaultTimeout(patiently.timeout)
      context.on('console', (message) => {
        if (message.type() === 'error') problems.push(`${message.text()} (${message.location().url})`)
      })
      context.on('weberror', (failure) => problems.push(failure.error().stack ?? failure.error().message))
      context.on('request', (request) => {
        const url = new URL(request.url())
        if (url.protocol !== 'data:' && ![origin, provider].includes(url.origin))
          problems.push(`A request left for ${url}`)
      })
      return context.newPage()
    },
    /** For a test that provokes errors: at least one must match, and those that do are forgiven. */
    async expectLogged(pattern: RegExp) {
      await expect.poll(() => problems.join('\n')).toMatch(pattern)
      problems.splice(0, problems.length, ...problems.filter((problem) => !pattern.test(problem)))
    },
  }
}

/** Waits until nothing on the page is loading or fading. */
export async function settle(page: Page) {
  const isStill = () =>
    page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
      const inView = (image: Element) => image.getBoundingClientRect().top < innerHeight
      return (
        document.querySelector('h1') !== null &&
        document.querySelector('[aria-busy=true]') === null &&
        document.fonts.status === 'loaded' &&
        [...document.images].filter(inView).every(({ complete }) => complete) &&
        document.getAnimations().every(({ playState }) => playState !== 'running')
      )
    })
  await expect.poll(isStill, patiently).toBe(true)
}

async function axeViolations(page: Page) {
  if (await page.evaluate(`typeof axe === 'undefined'`)) await page.evaluate(axe.source)
  const violations = await page.evaluate<axe.Result[]>(
    `axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations)`,
  )
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  )
}

/** Checks that the page passes axe and fits a phone, and leaves screenshots at its own width and a phone's in test-results/. */
export async function inspect(page: Page, name: string) {
  const screenshot = async (file: string) => {
    await settle(page)
    await page.screenshot({ path: resultPath(file), fullPage: (await page.getByRole('dialog').count()) === 0 })
  }
  const size = page.viewportSize()!
  if (size.width === phone.width) await settle(page)
  else await screenshot(`${name}.png`)
  expect.soft(await axeViolations(page), `axe on ${name}`).toEqual([])
  await page.setViewportSize(phone)
  await screenshot(`${name}.phone.png`)
  expect.soft(await page.evaluate('document.documentElement.scrollWidth'), `width of ${name}`).toBe(phone.width)
  await page.setViewportSize(size)
  await settle(page)
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true })

export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name, exact: true })

/** A form's field, by its accessible name. */
export const field = (within: Page | Locator, name: string) =>
  within.getByLabel(new RegExp(`^${name}( \\*)?$`)).and(within.locator('input, select, textarea'))

/** The headline numbers on a page, by their labels. */
export async function figures(page: Page) {
  const texts = await page.locator('dl.figures > div').allInnerTexts()
  return Object.fromEntries(texts.map((text) => text.split('\n').slice(0, 2)))
}

/** The body of a table, as the text of its cells. */
export async function tableRows(within: Page | Locator, name: string) {
  const rows = within.getByRole('table', { name, exact: true }).locator('tbody tr')
  await rows.first().waitFor()
  return rows.evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent ?? '')))
}

/** Clicks something that saves a file, and reads the file. */
export async function download(control: Locator) {
  const [file] = await Promise.all([control.page().waitForEvent('download'), control.click()])
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') }
}

export const password = 'a synthetic passphrase for tests'

/** Opens a first-run or invitation link, and makes the account. Only the first-run link asks for an email. */
export async function join(page: Page, url: string, { name, email }: { name: string; email?: string }) {
  await page.goto(url)
  if (email) await field(page, 'Email').fill(email)
  await field(page, 'Name').fill(name)
  await field(page, 'Password').fill(password)
  await page.keyboard.press('Enter')
  await button(page, name).waitFor()
}
