import { execFile } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import sharp from 'sharp'
import { test } from 'vitest'
import { patch } from '../../packages/vision/test/photos.ts'
import { checkout, cleanEnv, Workspace } from '../support/tonemark.ts'

const env = Object.fromEntries(Object.entries(cleanEnv).filter(([name]) => !/^(npm_|VITEST)/.test(name)))
const npm = (cwd: string, ...args: string[]) =>
  promisify(execFile)('npm', [...args, '--no-audit', '--no-fund', '--prefer-offline'], { cwd, env, maxBuffer: 2 ** 28 })

async function tarball(folder: string) {
  await npm(checkout, 'pack', '--pack-destination', folder)
  return `./${readdirSync(folder).find((name) => name.endsWith('.tgz'))}`
}
const gitUrl = async () => `git+${pathToFileURL(checkout)}`

test.concurrent.for([
  ['npm pack', tarball],
  ['a git URL', gitUrl],
] as const)(
  'installed from %s, it does the main job outside the checkout',
  async ([, source], { expect, onTestFinished }) => {
    const project = new Workspace({}, 'node_modules/.bin/tonemark')
    onTestFinished(() => project.remove(), 120_000)
    const { folder, run } = project
    writeFileSync(join(folder, 'package.json'), '{ "private": true }')
    await npm(folder, 'install', await source(folder))

    // Synthetic. scikit-learn gives a quadratic kappa of 0.377358 over all six types.
    writeFileSync(join(folder, 'labels.csv'), 'key,a,b\np,1,2\nq,2,6\nr,6,6\ns,6,2\nt,1,1\nu,2,2\n')
    expect((await run('compare', 'labels.csv', 'a', 'b')).stdout).toContain('0.377')

    const server = await project.serve('--demo')
    onTestFinished(async () => void (await server.stop()))
    const sources = ['--source', 'a=a', '--source', 'b=b', '--scale', 'fitzpatrick', '--method', 'image-crowd']
    expect(await run('import', 'labels', 'labels.csv', '--dataset', 'd', '--key', 'key', ...sources)).toMatchObject({
      code: 0,
    })
    const { stdout } = await run(
      'query',
      `{ d: dataset(slug: "d") { agreement(a: "a", b: "b") { kappa(weights: QUADRATIC) { value } } }
       demo: dataset(slug: "demo") {
         images(first: 1) { nodes { url } }
         sources { name }
       } }`,
    )
    const { d, demo } = JSON.parse(stdout).data
    expect(d.agreement.kappa.value).toBeCloseTo(0.377358, 6)
    const [a, b] = demo.sources.map(({ name }: { name: string }) => name)
    // So many resamples go to a worker thread.
    const resampled = `agreement(a: "${a}", b: "${b}", resampling: { resamples: 10000 }) { kappa { low } }`
    expect(await run('query', `{ dataset(slug: "demo") { ${resampled} } }`)).toMatchObject({ code: 0 })
    expect(await run('export', 'labels', '--dataset', 'd', '--format', 'parquet', '--out', 'd.parquet')).toMatchObject({
      code: 0,
    })

    // A detector that did not come with the install would fail the job.
    mkdirSync(join(folder, 'photos'))
    await patch().toFile(join(folder, 'photos', 'patch.png'))
    await run('import', 'images', 'photos', '--dataset', 'p')
    expect((await run('measure', 'skin', '--dataset', 'p')).stdout).toContain('No face: 1')
    expect((await run('measure', 'iris', '--dataset', 'p', '--framing', 'close-up')).stdout).toContain('No iris: 1')

    const photo = await fetch(new URL(demo.images.nodes[0].url, server.url), { headers: project.operatorHeaders() })
    expect((await sharp(await photo.arrayBuffer()).metadata()).width).toBeGreaterThan(100)
    const page = await (await fetch(server.setupLink!)).text()
    const script = await fetch(new URL(/src="(\/_next\/[^"]+)"/.exec(page)![1]!, server.url))
    expect([script.status, (await fetch(`${server.url}/datasets/d/compare`)).status, server.log()]).toEqual([
      200,
      200,
      '',
    ])
  },
)
