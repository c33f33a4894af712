// Synthetic lesions with a planted signal.
import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { lesions, MOCK_TRAINER } from '../../apps/api/test/lesions.ts'
import { torchPython } from '../support/requirements.ts'
import { checkout, Workspace } from '../support/tonemark.ts'

const EXPERIMENT =
  'experiment granularity --dataset d --source type --target diagnosis --positive BCC --grouping 1-2,3-6'
const workspaces: Workspace[] = []
afterAll(() => workspaces.forEach((workspace) => workspace.remove()))

async function withLesions(env: Record<string, string>) {
  const workspace = new Workspace(env)
  workspaces.push(workspace)
  const run = (line: string) => workspace.run(...line.split(' '))
  const { files, table } = await lesions(60, [1, 5])
  mkdirSync(join(workspace.folder, 'photos'))
  for (const [name, photo] of Object.entries(files)) writeFileSync(join(workspace.folder, 'photos', name), photo)
  writeFileSync(join(workspace.folder, 'table.csv'), table)
  const server = await workspace.serve('--no-pages')
  await run('import attributes table.csv --dataset d --key key --subject subject')
  await run('import labels table.csv --dataset d --key key --source type --scale fitzpatrick --method in-person')
  await run('import images photos --dataset d')
  return { workspace, server, run }
}

test('an experiment is planned, outlives a killed server without repeating a run, and is reported', async ({
  onTestFinished,
}) => {
  const { workspace, server: first, run } = await withLesions({ TONEMARK_TRAINER: MOCK_TRAINER })
  let server = first
  onTestFinished(async () => void (await server.stop()))
  expect(await run(`${EXPERIMENT} --plan`)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('largest design that fits'),
  })
  const small = `${EXPERIMENT} --train-size 20 --test-size 10 --seeds 3`
  const plan = JSON.parse((await run(`${small} --plan`)).stdout)
  expect(plan.map(Object.keys)).toEqual(Array(9).fill(['seed', 'arm', 'train', 'validation', 'test']))

  const following = run(`${small} --model stalling`)
  const results = async () => (await run('experiment results --dataset d --name granularity-type')).stdout
  await expect.poll(results, { timeout: 90_000, interval: 1000 }).toContain('finished 4 of 9 runs')
  await server.stop('SIGKILL')
  expect((await following).code).toBe(1)
  const weights = join(workspace.dataFolder, 'weights')
  const { pid } = JSON.parse(readFileSync(join(weights, 'stalling.json'), 'utf8'))
  const isRunning = () => existsSync(`/proc/${pid}/cwd`)
  await expect.poll(isRunning, { timeout: 20_000 }).toBe(false)
  writeFileSync(join(weights, 'stalling.go'), '')
  server = await workspace.serve('--no-pages')
  await expect.poll(results, { timeout: 90_000, interval: 1000 }).toContain('finished 9 of 9 runs')
  expect(readFileSync(join(weights, 'stalling.log'), 'utf8').trim().split('\n')).toEqual(
    plan.map(({ seed, arm }) => `${seed} ${arm}`),
  )
  expect(await results()).toMatch(/Trained on +I-II +III-VI +Fairness gap\n *balanced +0\.\d{3} ± 0\.\d{3}/)
  expect(readdirSync(join(workspace.dataFolder, 'training'))).toEqual([])
  const report = await run('report save --dataset d --title Granularity --experiment granularity-type --format html')
  expect(report.stdout).toContain('two-tailed t-tests')
})

describe.skipIf(!torchPython)('with PyTorch', () => {
  const TINY = `${EXPERIMENT} --train-size 40 --test-size 12 --seeds 1 --model resnet10t --no-pretrained --image-size 32 --batch-size 8`
  let setting: Awaited<ReturnType<typeof withLesions>>
  const aucs = (stdout: string): number[] =>
    JSON.parse(stdout).experiment.results.tables[0].rows.flatMap(({ cells }, arm) =>
      cells.filter((_, group) => arm === 0 || arm === group + 1).map(({ mean }) => mean),
    )

  beforeAll(async () => {
    setting = await withLesions({ OMP_NUM_THREADS: '1', PIP_NO_INDEX: '1' })
    return async () => void (await setting.server.stop())
  })

  test('one command sets the trainer up, with the PyTorch of a virtual environment', async () => {
    const own = join(setting.workspace.folder, 'own')
    const link = `import pathlib, sys, sysconfig, venv; venv.create(sys.argv[1], symlinks=True)
pathlib.Path(sysconfig.get_path("purelib", "venv", {"base": sys.argv[1]}), "torch.pth").write_text(sysconfig.get_path("purelib"))`
    await promisify(execFile)(torchPython!, ['-c', link, own])
    const marker = 'import pathlib, sysconfig; pathlib.Path(sysconfig.get_path("purelib"), "only_here.py").touch()'
    await promisify(execFile)(join(own, 'bin/python'), ['-c', marker])
    expect((await setting.run(TINY)).stderr).toContain('tonemark trainer install')
    expect((await setting.run('trainer install --python no-such-python')).stderr).toContain('could not be started')
    expect(await setting.run(`trainer install --python ${join(own, 'bin/python')}`)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/PyTorch \d.* and timm \d/),
    })
    const installed = join(setting.workspace.dataFolder, 'trainer/bin/python')
    await expect(promisify(execFile)(installed, ['-c', 'import only_here'])).resolves.toMatchObject({ stderr: '' })
    expect((await setting.run(`${TINY} --model no_such_net`)).stderr).toContain("timm has no model 'no_such_net'")
  })

  test('a whole network learns the planted signal', async () => {
    const { stdout, stderr } = await setting.run(`${TINY} --name whole --epochs 8 --learning-rate 0.001 --json`)
    expect(Math.min(...aucs(stdout)), stderr).toBeGreaterThan(0.9)
  })

  test('a head on local weights learns it too, and gives the same scores when trained elsewhere', async () => {
    const { run, workspace } = setting
    const python = (...args: string[]) =>
      promisify(execFile)(torchPython!, args, {
        cwd: workspace.folder,
        env: {
          ...process.env,
          ...workspace.env,
          PYTHONPATH: join(checkout, 'trainers/pytorch'),
          PYTHONDONTWRITEBYTECODE: '1',
        },
      })
    const weights = join(workspace.dataFolder, 'weights')
    const save =
      'import sys, timm, torch; torch.manual_seed(1); torch.save(timm.create_model("resnet10t").state_dict(), sys.argv[1])'
    await python('-c', save, join(weights, 'own.pt'))
    const head = `${TINY.replace('--no-pretrained', '--weights own.pt')} --fast --epochs 10 --learning-rate 0.001 0.0001`
    const here = await run(`${head} --name here --json`)
    expect(Math.min(...aucs(here.stdout)), here.stderr).toBeGreaterThan(0.9)

    await run(`${head} --name away --export away.zip`)
    await python('-m', 'zipfile', '--extract', 'away.zip', 'away')
    await python('-m', 'tonemark_trainer', 'away/manifest.json', '--weights', weights, '--out', 'runs.csv')
    expect((await run('experiment import runs.csv --dataset d --name away')).code).toBe(0)
    const away = await run('experiment results --dataset d --name away --json')
    expect(JSON.parse(away.stdout).experiment.results).toEqual(JSON.parse(here.stdout).experiment.results)

    const train = (manifest: string, out: string) =>
      python('-m', 'tonemark_trainer', manifest, '--weights', weights, '--out', out)
    expect((await train('away/manifest.json', 'runs.csv')).stdout).toBe('')
    const manifest = JSON.parse(readFileSync(join(workspace.folder, 'away/manifest.json'), 'utf8'))
    manifest.images[manifest.runs[0].train[0]].file = null
    writeFileSync(join(workspace.folder, 'away/other.json'), JSON.stringify(manifest))
    const refusal = (text: string) => ({ code: 1, stdout: expect.stringContaining(text) })
    await expect(train('away/other.json', 'runs.csv')).rejects.toMatchObject(refusal("this manifest's predictions"))
    await expect(train('away/other.json', 'other.csv')).rejects.toMatchObject(refusal('has no photo of'))
  })
})
