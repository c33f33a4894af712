// Synthetic eyes of three colours that lie well apart.
import { beforeAll, expect, test } from 'vitest'
import { useApi } from '../../../test/api.ts'
import { eyePhoto, eyePhotos, jobOf, measureIris } from '../../../test/irises.ts'
import { importImages } from '../../../test/photos.ts'
import { fakeJob, seed } from '../../../test/seed.ts'
import { trainIrisModelJob } from './train-model.ts'

const api = useApi()

const ask = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const train = (more: string, slug = 'eyes') =>
  jobOf(api.operator, `trainIrisModel(dataset: "${slug}", folds: 2, ${more})`, 'trainedIrisModel { model version }')
const classify = (slug: string, more: string) =>
  jobOf(api.operator, `classifyIrises(dataset: "${slug}", ${more})`, 'importSummary { changed rows warnings }')
const modelOf = async (name: string, fields: string) =>
  (await ask('eyes', `irisModel(model: "${name}") { ${fields} }`)).irisModel
const labelsOf = async (slug: string, source: string) => {
  const { images } = await ask(
    slug,
    `images { nodes { key labels(sources: ["${source}"]) { category { value } probabilities } } }`,
  )
  return Object.fromEntries(images.nodes.map(({ key, labels }) => [key, labels[0] ?? null]))
}
const codesOf = async (slug: string, source: string) =>
  (await ask(slug, `source(name: "${source}") { cautions { code } }`)).source.cautions.map(({ code }) => code)

beforeAll(async () => {
  const { keys, colours, files } = await eyePhotos(4)
  const more = { 'copy.png': files['blue-0.png']!, 'shut.png': await eyePhoto('blue', 50, { closed: true }) }
  await importImages(api.operator, 'eyes', { ...files, ...more })
  const all = [...colours, 'blue', 'blue']
  await seed(api.platform, 'eyes', {
    keys: [...keys, 'copy', 'shut'],
    scale: 'iris',
    labels: { raters: all, 'all-blue': all.map(() => 'blue') },
    subjects: [...keys, null, 'blue-0'],
  })
  await seed(api.platform, 'eyes', { keys, labels: { type: keys.map(() => 2) } })
  await seed(api.platform, 'eyes', {
    keys,
    scale: 'dark,light',
    labels: { shade: colours.map((colour) => (colour === 'brown' ? 'dark' : 'light')) },
  })
  await expect(train('name: "m", source: "raters"')).rejects.toThrow('13 images. Their irises have not been extracted')
  await measureIris(api.operator, 'eyes')
  await train('name: "m", source: "raters"')
})

test('a model is tested on every photo once, in four spaces, and says what it never saw', async () => {
  const model = await modelOf(
    'm',
    `space scale mixtures { components { weight } } cautions { message } training { photos subjects folds exclusions { reason count } }
     evaluations { space } evaluation { confusion rates { value reason } meanRate { value } }`,
  )
  expect(model).toMatchObject({
    space: 'RGB',
    scale: 'iris',
    training: { photos: [0, 4, 4, 4], subjects: [0, 4, 4, 4], folds: 2 },
    evaluations: [{ space: 'RGB' }, { space: 'HSV' }, { space: 'CIELAB' }, { space: 'CIELUV' }],
    evaluation: {
      confusion: [
        [0, 0, 0, 0],
        [0, 4, 0, 0],
        [0, 0, 4, 0],
        [0, 0, 0, 4],
      ],
      meanRate: { value: 1 },
    },
  })
  expect(model.mixtures.map((mixture) => mixture?.components.length)).toEqual([undefined, 3, 3, 3])
  expect(model.evaluation.rates[0]).toEqual({ value: null, reason: 'No photo of this colour was tested.' })
  expect(model.training.exclusions).toEqual([
    { reason: 'No iris was found.', count: 1 },
    { reason: 'Another image has the same photo.', count: 1 },
  ])
  expect(model.cautions).toContainEqual({ message: expect.stringContaining('no eye that is Black') })
})

test('training again adds a version, and a job that runs twice stores one', async () => {
  await train('name: "v", source: "raters"')
  expect(await train('name: "v", source: "raters", space: CIELUV, evaluation: THREE_TO_ONE')).toEqual({
    model: 'v',
    version: 2,
  })
  const { space, evaluation } = await modelOf('v', 'space evaluation { confusion }')
  expect([space, evaluation.confusion.flat().reduce((sum: number, n: number) => sum + n)]).toEqual(['CIELUV', 3])
  expect((await ask('eyes', 'irisModel(model: "v", version: 1) { space }')).irisModel.space).toBe('RGB')
  await expect(ask('eyes', 'irisModel(model: "v", version: 9) { space }')).rejects.toThrow('latest version of "v" is 2')

  const job = await fakeJob(api.platform, 'eyes')
  const args = {
    name: 'twice',
    source: 'raters',
    space: 'RGB',
    evaluation: 'THREE_TO_ONE',
    folds: 2,
    seed: 1,
    sameRange: 0,
    sclera: false,
    drawnOnly: false,
  } as const
  expect(await trainIrisModelJob.run(job, args)).toEqual(await trainIrisModelJob.run(job, args))
})

test.each([
  ['source: "type"', 'a scale of skin'],
  ['source: "all-blue"', 'two colours with two subjects each. There are 0 Black, 0 Brown, 0 Green and 12 Blue'],
  ['source: "raters", drawnOnly: true', 'in drawn regions'],
  ['source: "raters", sameRange: 2', 'sameRange: must be from 0 to 1'],
  ['source: "raters", where: { keys: ["nobody"] }', 'No photo that passes the filter'],
])('training with %s is refused', (args, message) => expect(train(`name: "bad", ${args}`)).rejects.toThrow(message))

test('classifying makes a source with vote shares, which follows corrections only when it is made again', async () => {
  await expect(classify('eyes', 'model: "m", source: "raters"')).rejects.toThrow('Choose another name')
  await expect(classify('eyes', 'model: "none", source: "auto"')).rejects.toThrow('no iris model "none"')
  const summary = await classify('eyes', 'model: "m", source: "auto"')
  expect(summary).toMatchObject({
    changed: true,
    rows: 13,
    warnings: expect.arrayContaining(['Left out: 1 image. No iris was found.']),
  })
  const { shut, copy, ...labels } = await labelsOf('eyes', 'auto')
  expect([shut, copy]).toEqual([null, labels['blue-0']])
  for (const [key, { category, probabilities }] of Object.entries(labels)) {
    expect(category.value).toBe(key.split('-')[0])
    expect(probabilities[['black', 'brown', 'green', 'blue'].indexOf(category.value)]).toBeGreaterThan(0.5)
    expect(probabilities.reduce((sum: number, share: number) => sum + share)).toBeCloseTo(1, 3)
  }
  expect(
    (await ask('eyes', 'source(name: "auto") { provenance { method derivedFrom derivation } }')).source.provenance,
  ).toEqual({
    method: 'ALGORITHM',
    derivedFrom: ['readings/irises', 'raters'],
    derivation: expect.stringContaining('version 1 of the iris model "m"'),
  })
  expect(await codesOf('eyes', 'auto')).toContain('TRAINED_ON_THESE')
  expect(await classify('eyes', 'model: "m", source: "auto"')).toMatchObject({ changed: false })

  const { readingSet } = await ask('eyes', 'readingSet(name: "irises") { readings { nodes { number image } } }')
  const { number } = readingSet.readings.nodes.find(({ image }) => image === 'green-3')
  await api.operator.query(`mutation { withdrawReading(dataset: "eyes", set: "irises", number: ${number}) }`)
  expect(await codesOf('eyes', 'auto')).toContain('OUTDATED_LABELS')
  expect((await classify('eyes', 'model: "m", source: "auto", replace: true')).warnings).toContain(
    'Left out: 1 image. Their readings are withdrawn.',
  )
  expect((await labelsOf('eyes', 'auto'))['green-3']).toBeNull()
  expect(await codesOf('eyes', 'auto')).not.toContain('OUTDATED_LABELS')
})

test('a model goes to another dataset with its scale, but only with someone who may read it', async () => {
  const { files } = await eyePhotos(1, 100)
  await importImages(api.operator, 'other', files)
  await train('name: "shades", source: "shade"')
  const COPY =
    'mutation { copyIrisModel(dataset: "other", from: "eyes", model: "shades") { name version training { dataset } } }'
  await expect((await api.user({ other: 'OWNER' })).query(COPY)).rejects.toThrow('eyes')
  await expect((await api.user({ other: 'OWNER', eyes: 'ANNOTATOR' })).query(COPY)).rejects.toThrow()
  const { copyIrisModel } = await (await api.user({ other: 'CURATOR', eyes: 'ANALYST' })).query(COPY)
  expect(copyIrisModel).toEqual({ name: 'shades', version: 1, training: { dataset: 'eyes' } })

  await expect(classify('other', 'model: "shades", source: "auto"')).rejects.toThrow('Extract them first')
  await measureIris(api.operator, 'other')
  await classify('other', 'model: "shades", source: "auto"')
  const labels = await labelsOf('other', 'auto')
  expect(['brown-0', 'green-0', 'blue-0'].map((key) => labels[key].category.value)).toEqual(['dark', 'light', 'light'])
  expect(await codesOf('other', 'auto')).toEqual(['ASSUMPTION_IN_DOUBT', 'SMALL_GROUP'])
})

test('only a model that corrects by the sclera knows a blue eye under a yellow lamp', async () => {
  await importImages(api.operator, 'lamp', { 'blue.png': await eyePhoto('blue', 7, { light: [1, 0.85, 0.3] }) })
  await measureIris(api.operator, 'lamp')
  await train('name: "lit", source: "raters", sclera: true')
  const given = []
  for (const model of ['m', 'lit']) {
    await api.operator.query(`mutation { copyIrisModel(dataset: "lamp", from: "eyes", model: "${model}") { name } }`)
    await classify('lamp', `model: "${model}", source: "${model}"`)
    given.push((await labelsOf('lamp', model)).blue.category.value)
  }
  expect(given).toEqual(['green', 'blue'])
})
