import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { inStore, tonemark, withServer } from '../support/built-server.ts'
import { demoFigures } from '../support/demo-figures.ts'
import { setUpCampaign } from '../support/large-campaign.ts'
import { postgresBin, weedPath } from '../support/requirements.ts'
import { startS3 } from '../support/s3.ts'
import { SteadyRaters, storedRatings } from '../support/steady-raters.ts'
import { DATABASES, testWorkspace, workspaceOn } from '../support/stores.ts'
import { Workspace } from '../support/tonemark.ts'

const refusal = (words: string) => ({ code: 1, stderr: expect.stringContaining(words) })

describe('a backup of the demo', { timeout: 400_000 }, () => {
  const source = new Workspace()
  const archive = join(source.folder, 'demo.tar')
  let figures: Awaited<ReturnType<typeof demoFigures>>
  beforeAll(async () => {
    await (await source.serve('--no-pages', '--demo')).stop()
    figures = await withServer(source, demoFigures)
    writeFileSync(join(source.dataFolder, 'blobs/datasets/.DS_Store'), '')
    await tonemark(source, 'backup', archive)
  }, 400_000)
  afterAll(() => source.remove())

  test('is a private tar file whose seal other tools can check, without renditions or sign-ins', () => {
    expect(statSync(archive).mode & 0o077).toBe(0)
    const cwd = testWorkspace().folder
    const names = String(execFileSync('tar', ['-xvf', archive], { cwd }))
      .trim()
      .split('\n')
    expect([names[0], names.pop()]).toEqual(['tonemark.json', 'end.json'])
    const seal = createHash('sha256')
      .update(execFileSync('sha256sum', names, { cwd }))
      .digest('hex')
    expect(JSON.parse(readFileSync(join(cwd, 'end.json'), 'utf8'))).toEqual({ seal, lost: { count: 0, first: [] } })
    expect(names.filter((name) => /photos\/.*(?<!original)$|Session|Setting|DS_Store/.test(name))).toEqual([])
  })

  test.skipIf(!postgresBin || !weedPath)(
    'gives every figure again on PostgreSQL and S3, and from there on the embedded store',
    async () => {
      const s3 = await startS3()
      onTestFinished(s3.stop)
      const moved = await workspaceOn('PostgreSQL')
      Object.assign(moved.env, s3.env('moved'))
      expect(await tonemark(moved, 'restore', archive)).toMatch(/^Restored and checked [\d,]+ rows and \d+ files/)
      expect(await withServer(moved, demoFigures)).toEqual(figures)
      expect(await moved.run('restore', archive)).toMatchObject(refusal('The database is in use'))

      await tonemark(moved, 'backup', 'again.tar')
      const back = testWorkspace()
      await tonemark(back, 'restore', join(moved.folder, 'again.tar'))
      expect(await withServer(back, demoFigures)).toEqual(figures)
      // New rows get new ids.
      writeFileSync(join(back.folder, 'more.csv'), 'key,type\nnew,1\n')
      await tonemark(
        back,
        ...'import labels more.csv --dataset more --key key --source s=type --scale fitzpatrick --method algorithm'.split(
          ' ',
        ),
      )
    },
  )

  test('is refused if it is damaged, cut short, newer or something else, and nothing is made', async () => {
    const target = testWorkspace()
    const bytes = readFileSync(archive)
    const flipped = (at: number) => Buffer.from(bytes).fill(bytes[at]! ^ 1, at, at + 1)
    const cases: [Buffer, string][] = [
      [flipped(bytes.lastIndexOf('/original') + 600), 'checksum does not match'],
      [flipped(bytes.indexOf('tables/Image/0') + 600), 'damaged'],
      [bytes.subarray(0, bytes.length / 2), 'damaged or incomplete'],
      [bytes.subarray(0, bytes.lastIndexOf('end.json')), 'ends early'],
      [Buffer.from(bytes.toString('latin1').replace('"format": 1', '"format": 9'), 'latin1'), 'newer Tonemark'],
      [Buffer.from('key,type\n1,2\n'), 'not a Tonemark backup'],
      [Buffer.alloc(0), 'not a Tonemark backup'],
    ]
    for (const [content, words] of cases) {
      writeFileSync(join(target.folder, 'bad.tar'), content)
      expect(await target.run('restore', 'bad.tar')).toMatchObject(refusal(words))
    }
    expect(await tonemark(target, 'restore', '--check', archive)).toContain('The backup is whole')
    expect(existsSync(target.dataFolder)).toBe(false)
  })

  test('names the photos that the store has lost, and a failed restore can be run again', async () => {
    const blobs = join(source.dataFolder, 'blobs')
    const [gone, rotten] = readdirSync(blobs, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('original'),
    )
    rmSync(join(blobs, gone!))
    writeFileSync(join(blobs, rotten!), 'rot')
    const { ino } = statSync(archive)
    const { code, stderr } = await source.run('backup', archive)
    expect([statSync(archive).ino, existsSync(`${archive}.incomplete`)]).toEqual([ino, true])
    expect([code, stderr.includes(gone!), stderr.includes(rotten!), stderr.includes('lacks 2 files')]).toEqual([
      1,
      true,
      true,
      true,
    ])

    // The database is gone, and the photos are still there.
    rmSync(join(source.dataFolder, 'database'), { recursive: true })
    expect(await source.run('restore', archive)).toMatchObject(refusal(`other content under ${rotten}`))
    expect(existsSync(join(blobs, gone!))).toBe(false)
    rmSync(join(blobs, rotten!))
    mkdirSync(join(blobs, 'uploads/waiting'), { recursive: true })
    await tonemark(source, 'restore', archive)
    expect(existsSync(join(blobs, 'uploads/waiting'))).toBe(false)
    expect(await withServer(source, demoFigures)).toEqual(figures)
  })
})

test('a backup of the wrong folder does not replace the last one', async () => {
  const elsewhere = testWorkspace()
  writeFileSync(join(elsewhere.folder, 'last.tar'), 'the last one')
  expect(await elsewhere.run('backup', 'last.tar')).toMatchObject(refusal('the database is empty'))
  expect(readFileSync(join(elsewhere.folder, 'last.tar'), 'utf8')).toBe('the last one')
})

test.each(DATABASES)(
  'a backup of the %s database shows one moment, while people go on rating',
  { timeout: 400_000 },
  async (database) => {
    const source = await workspaceOn(database)
    const crowd = await setUpCampaign(source, 10_000, 6)
    const server = await source.serve('--no-pages')
    const raters = new SteadyRaters(crowd, server.url)
    onTestFinished(raters.abandon)
    await raters.more(50)
    raters.pauseMs = 100
    const before = [...raters.acknowledged]
    await tonemark(source, 'backup', 'busy.tar')
    await raters.finish()
    expect(raters.failures).toEqual([])
    expect(
      await (
        await fetch(`${server.url}/backup`, { method: 'POST', headers: { authorization: `Bearer ${crowd.tokens[0]}` } })
      ).json(),
    ).toMatchObject({ error: { code: 'FORBIDDEN' } })
    await server.stop()
    expect(existsSync(join(source.dataFolder, 'database.copy'))).toBe(false)

    const target = testWorkspace()
    await tonemark(target, 'restore', join(source.folder, 'busy.tar'))
    const restored = await inStore(target, storedRatings)
    expect(restored).toEqual(expect.arrayContaining(before))
    expect(raters.acknowledged).toEqual(expect.arrayContaining(restored))
    expect(restored.length).toBeLessThan(raters.acknowledged.length)

    const resumed = new SteadyRaters(crowd, (await target.serve('--no-pages')).url)
    await resumed.more(10)
    await resumed.finish()
    expect(resumed.failures).toEqual([])
  },
)
