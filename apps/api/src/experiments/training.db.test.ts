// With a mock for the trainer. test/cli/experiment.test.ts trains real networks.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test, vi } from 'vitest'
import { useApi } from '../../test/api.ts'
import { DESIGN, experimentOf, seedLesions, startExperiment } from '../../test/experiments.ts'
import { MOCK_TRAINER } from '../../test/lesions.ts'
import { saveReport } from '../../test/reports.ts'
import { followJob } from '../cli/follow-job.ts'

const api = useApi()
const inData = (...path: string[]) => join(api.platform.config.dataFolder, ...path)
const trained = (model: string) =>
  readFileSync(inData('weights', `${model}.log`), 'utf8')
    .trim()
    .split('\n')
const seen = (model: string) => JSON.parse(readFileSync(inData('weights', `${model}.json`), 'utf8'))
const ask = (name: string, fields: string) => experimentOf(api.operator, 'skin', name, fields)
const train = async (name: string, more?: object) =>
  followJob(api.operator, (await startExperiment(api.operator, 'skin', name, more)).job.id)

beforeAll(async () => {
  await seedLesions(api, 'skin')
})

test('without a trainer it says what is missing, and stores nothing', async () => {
  expect((await api.operator.query('{ trainer { available reason } }')).trainer).toEqual({
    available: false,
    reason: expect.stringContaining('tonemark trainer install'),
  })
  await expect(train('early')).rejects.toThrow('tonemark trainer install')
  expect(await api.platform.prisma.experiment.count()).toBe(0)
  api.platform.config.trainer = inData('nothing')
  await expect(train('early')).rejects.toThrow('could not be started (ENOENT)')
  api.platform.config.trainer = MOCK_TRAINER
})

test('runs land as prediction sets, whose audits give the figures of the tables', async () => {
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', 'secret')
  await train('good').finally(() => vi.unstubAllEnvs())
  expect(seen('good').lacking).toBe(0)
  expect(Object.keys(seen('good').env)).not.toContain('AWS_SECRET_ACCESS_KEY')
  expect(readdirSync(inData('training'))).toEqual([])
  const { runs, results, finishedRuns } = await ask(
    'good',
    'finishedRuns runs { seed arm predictions epoch } results { seeds tables { metric balancedGap rows { arm cells { mean values } } } }',
  )
  expect([finishedRuns, results.seeds]).toEqual([10, [1, 2]])
  expect(runs[6]).toEqual({ seed: 2, arm: 'I-II', predictions: 'good, I-II, seed 2', epoch: 3 })
  const metrics = ['AUC', 'BALANCED_ACCURACY', 'ECE']
  const { dataset } = await api.operator.query(`{ dataset(slug: "skin") {
    audit(predictions: "good, I-II, seed 2", by: [{ source: "type" }]) { groups { ${metrics.map((name) => `${name}: metric(metric: ${name}) { value }`)} } }
  } }`)
  metrics.forEach((metric, at) => {
    const own = results.tables[at].rows[1].cells.map(({ values }) => expect.closeTo(values[1], 9))
    expect(dataset.audit.groups.map((group) => group[metric].value)).toEqual(own)
  })

  await train('good')
  expect(trained('good')).toHaveLength(10)
  await expect(train('good', { design: { ...DESIGN, seeds: 3 } })).rejects.toThrow('has other settings')
})

test('a report holds its tables, its chart, its method and its scores', async () => {
  const { html, document } = await saveReport(api.operator, 'skin', [{ experiment: { name: 'good' } }])
  for (const text of ['Fairness gap', 'merged arm I-IV', 'The runs share data', 'It ran a mock.', '<svg']) {
    expect(html).toContain(text)
  }
  const { results } = await ask('good', 'results { tables { balancedGap perGroupGap } }')
  expect(document.sections[0].figures.tables).toMatchObject(results.tables)
  const unfinished = saveReport(api.operator, 'skin', [{ experiment: { name: 'early' } }])
  await expect(unfinished).rejects.toThrow('is finished yet')
})

test('a cancelled experiment keeps its runs, ends the trainer, and resumes with the rest', async () => {
  const { job } = await startExperiment(api.operator, 'skin', 'stalling')
  const state = () => ask('stalling', 'finishedRuns results { seeds } job { state stage progress }')
  await expect.poll(state, { timeout: 60_000 }).toEqual({
    finishedRuns: 4,
    results: null,
    job: { state: 'RUNNING', stage: 'Run 5 of 10: Stalling (50%)', progress: 0.4 },
  })
  expect((await startExperiment(api.operator, 'skin', 'stalling')).job).toEqual(job)
  await api.operator.query('mutation ($id: ID!) { cancelJob(id: $id) { id } }', job)
  await expect.poll(state, { timeout: 60_000 }).toMatchObject({ job: { state: 'CANCELLED' } })
  expect(() => process.kill(seen('stalling').pid, 0)).toThrow('ESRCH')
  expect(readdirSync(inData('training'))).toEqual([])

  writeFileSync(inData('weights', 'stalling.go'), '')
  await api.operator.runJob('mutation { resumeExperiment(dataset: "skin", name: "stalling") { id } }')
  expect(trained('stalling')).toEqual(trained('good'))
  const figures = 'results { tables { rows { cells { values } } } }'
  expect(await ask('stalling', figures)).toEqual(await ask('good', figures))
})

test('an experiment keeps its name while it waits or trains, and gives it up if it came to nothing', async () => {
  const start = (name: string, model: string) =>
    startExperiment(api.operator, 'skin', name, { training: { model, imageSize: 32 } })
  const cancel = (job: object) => api.operator.query('mutation ($id: ID!) { cancelJob(id: $id) { id } }', job)
  const [ahead, waiting] = [await start('ahead', 'stalling_ahead'), await start('waiting', 'first')]
  await expect(start('waiting', 'second')).rejects.toThrow('has other settings')
  await cancel(waiting.job)
  const { job } = await start('waiting', 'second')
  await cancel(ahead.job)
  await followJob(api.operator, job.id)
  expect(await ask('waiting', 'finishedRuns training { model }')).toEqual({
    finishedRuns: 10,
    training: { model: 'second' },
  })
})

test.each([
  ['refusing', 'No such model.', 0],
  ['babbling', 'not in the protocol', 0],
  ['short', 'without one output for each test image', 0],
  ['repeating', 'gave run 0 twice', 1],
  ['logits', 'not a probability', 0],
  ['crashing', 'ended (7) with 9 runs to go', 1],
  ['lazy', 'ended (0) with 10 runs to go', 0],
])('a %s trainer fails the job with its cause', async (model, message, finishedRuns) => {
  const logged = vi.spyOn(api.platform.log, 'error').mockReturnValue()
  await expect(train(model).finally(() => logged.mockRestore())).rejects.toThrow(message)
  expect(await ask(model, 'finishedRuns')).toEqual({ finishedRuns })
})

test.each([
  [{ model: 'hf-hub:someone/model' }, 'must be a name of timm'],
  [{ model: '../model' }, 'must be a name of timm'],
  [{ weights: '../server.json' }, 'without folders'],
  [{ weights: 'own.pt', pretrained: false }, 'random ones'],
  [{ learningRates: [] }, 'must not be empty'],
])('the settings %j never reach a trainer', async (training, message) => {
  await expect(train('odd', { training })).rejects.toThrow(message)
})

test('an analyst reads results, and starts nothing', async () => {
  const analyst = await api.user({ skin: 'ANALYST' })
  expect(await experimentOf(analyst, 'skin', 'good', 'finishedRuns job { id }')).toEqual({
    finishedRuns: 10,
    job: null,
  })
  await expect(startExperiment(analyst, 'skin', 'own')).rejects.toMatchObject({ code: 'FORBIDDEN' })
})
