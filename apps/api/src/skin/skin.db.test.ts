// Synthetic patches, whose CIELAB is known.
import { readFileSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { patch, type Rgb } from '../../../../packages/vision/test/photos.ts'
import { useApi } from '../../test/api.ts'
import { datasetId, importImages, storedFiles } from '../../test/photos.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { WORKER_THREADS } from '../analysis/workload.ts'
import { followJob } from '../cli/follow-job.ts'
import { measureSkinJob } from './measure-skin.ts'

const api = useApi()

// Monk's swatches 6 and 10.
const BROWN: Rgb = [160, 126, 86]
const DARK: Rgb = [41, 36, 32]
const lab = (l: number, a: number, b: number) => ({
  l: expect.closeTo(l, 1),
  a: expect.closeTo(a, 1),
  b: expect.closeTo(b, 1),
})
const [BROWN_LAB, DARK_LAB] = [lab(55.14, 7.78, 26.75), lab(14.61, 1.48, 3.53)]

const png = (rgb: Rgb, width = 60) => patch(rgb, width, 60).png().toBuffer()

async function measure(dataset: string, more = 'mask: CLOSE_UP') {
  const { measureSkin } = await api.operator.query(`mutation { measureSkin(dataset: "${dataset}" ${more}) { id } }`)
  await followJob(api.operator, measureSkin.id)
  const fields = 'set opened changed warnings tally { photos measured pending failures { failure count examples } }'
  return (await api.operator.query(`{ job(id: "${measureSkin.id}") { skinSummary { ${fields} } } }`)).job.skinSummary
}

async function imageOf(dataset: string, key: string) {
  const fields = `skin { set lab { l a b } ita device environment time }
    skinMeasurement(mask: CLOSE_UP) { drawn failure reason outlines { x y } colour { nearestMonk backgroundReason } }`
  return (await api.operator.query(`{ dataset(slug: "${dataset}") { image(key: "${key}") { ${fields} } } }`)).dataset
    .image
}

const DRAW = `mutation ($dataset: String!, $image: String!, $region: [PointInput!]) {
  drawSkinRegion(dataset: $dataset, image: $image, region: $region) { drawn colour { lab { l a b } } }
}`
const square = (side: number) => [
  { x: 0, y: 0 },
  { x: side, y: 0 },
  { x: side, y: side },
  { x: 0, y: side },
]

test('each photo gives a reading or a reason, and a second run does only what is left', async () => {
  const exif = { IFD0: { Make: 'Acme', Model: 'X1' }, IFD2: { DateTimeOriginal: '2024:03:04 05:06:07' } }
  const brown = await patch(BROWN, 60, 60).withExif(exif).png().toBuffer()
  const broken = await png(DARK, 61)
  const photos = {
    'brown.png': brown,
    'copy.png': brown,
    'dark.png': await png(DARK),
    'grey.png': await png([99, 99, 99]),
  }
  await importImages(api.operator, 'mixed', { ...photos, 'broken.png': broken })
  const attributes = { Camera: ['other', null], environment: ['booth', null], time: ['2025-01-02 03:04', 'morning'] }
  await seed(api.platform, 'mixed', { keys: ['copy', 'dark'], attributes })
  const file = storedFiles(api, await datasetId(api, 'mixed')).find((path) => readFileSync(path).equals(broken))!
  writeFileSync(file, broken.subarray(0, 70))

  expect(await measure('mixed', 'mask: CLOSE_UP, device: "Camera"')).toEqual({
    set: 'pixels-close-up',
    opened: 4,
    changed: true,
    warnings: [expect.stringContaining('1, such as "morning"')],
    tally: {
      photos: 5,
      measured: 3,
      pending: 0,
      failures: [
        { failure: 'UNREADABLE', count: 1, examples: ['broken'] },
        { failure: 'GREYSCALE', count: 1, examples: ['grey'] },
      ],
    },
  })
  expect(await imageOf('mixed', 'brown')).toMatchObject({
    skin: {
      lab: BROWN_LAB,
      ita: expect.closeTo(10.88, 1),
      device: 'Acme X1',
      environment: null,
      time: '2024-03-04T05:06:07.000Z',
    },
    skinMeasurement: { drawn: false, colour: { nearestMonk: 6 } },
  })
  expect((await imageOf('mixed', 'copy')).skin).toMatchObject({
    device: 'other',
    environment: 'booth',
    time: '2025-01-02T03:04:00.000Z',
  })
  expect(await imageOf('mixed', 'grey')).toMatchObject({
    skin: null,
    skinMeasurement: { reason: expect.stringContaining('greyscale') },
  })
  const { dataset } = await api.operator.query(
    '{ dataset(slug: "mixed") { skinImages(mask: CLOSE_UP, state: FAILED) { nodes { key } } } }',
  )
  expect(dataset.skinImages.nodes).toEqual([{ key: 'broken' }, { key: 'grey' }])

  expect(await measure('mixed', 'mask: CLOSE_UP, device: "Camera"')).toMatchObject({ opened: 1, changed: false })
  writeFileSync(file, broken)
  expect(await measure('mixed', 'mask: CLOSE_UP, device: "Camera"')).toMatchObject({
    opened: 1,
    tally: { measured: 4 },
  })

  await importImages(api.operator, 'mixed', { 'dark.png': photos['grey.png'] }, 'replace: true')
  expect((await imageOf('mixed', 'dark')).skin).toBeNull()
  expect(await measure('mixed', 'mask: CLOSE_UP, device: "Camera"')).toMatchObject({ opened: 0, changed: true })
  expect(
    await api.platform.prisma.reading.findMany({
      where: { withdrawn: true },
      select: { image: { select: { key: true } } },
    }),
  ).toEqual([{ image: { key: 'dark' } }])

  await expect(measure('mixed', 'name: "pixels-close-up"')).rejects.toThrow('Use another name')
  await expect(measure('mixed', 'device: "lens"')).rejects.toThrow('no attribute "lens"')
  expect(await measure('mixed', '')).toMatchObject({
    set: 'pixels',
    changed: false,
    tally: {
      measured: 0,
      failures: [
        { failure: 'NO_FACE', count: 3 },
        { failure: 'GREYSCALE', count: 2 },
      ],
    },
  })
})

test('a job that is stopped publishes nothing, and the next goes on from there', async () => {
  const count = WORKER_THREADS + 4
  const photos = await Promise.all(
    Array.from({ length: count }, async (_, at) => [`${at}.png`, await png(BROWN, 60 + at)]),
  )
  await importImages(api.operator, 'stopped', Object.fromEntries(photos))
  let started = 0
  const job = await fakeJob(api.platform, 'stopped', () => {
    if (++started > 2) throw new Error('Stopped')
  })
  await expect(measureSkinJob.run(job, { mask: 'CLOSE_UP' })).rejects.toThrow('Stopped')
  expect(await imageOf('stopped', '0')).toMatchObject({ skin: null, skinMeasurement: { failure: null } })
  expect(await measure('stopped')).toMatchObject({ opened: count - 2, tally: { measured: count } })
})

test('a drawn region is measured at once, and outlasts jobs and versions until it is removed', async () => {
  const corner = { input: await png(DARK), left: 0, top: 0 }
  await importImages(api.operator, 'drawn', {
    'arm.png': await patch(BROWN, 300, 200).composite([corner]).png().toBuffer(),
  })
  await seed(api.platform, 'drawn', { keys: ['arm'], attributes: { lens: ['macro'] } })
  await measure('drawn', 'mask: CLOSE_UP, name: "arms", device: "lens"')
  const draw = async (region: unknown, image = 'arm') =>
    (await api.operator.query(DRAW, { dataset: 'drawn', image, region })).drawSkinRegion

  expect(await draw(square(50))).toEqual({ drawn: true, colour: { lab: DARK_LAB } })
  const drawn = { skin: { set: 'arms', lab: DARK_LAB, device: 'macro' }, skinMeasurement: { outlines: [square(50)] } }
  expect(await imageOf('drawn', 'arm')).toMatchObject(drawn)

  await expect(draw(square(5))).rejects.toThrow('fewer than 100 pixels')
  await expect(draw(square(250))).rejects.toThrow('region.2.y: must be from 0 to 200')
  await expect(draw(square(50).slice(2))).rejects.toThrow('from 3 to 500 corners')
  await expect(draw(square(50), 'leg')).rejects.toThrow('no image "leg"')
  await api.platform.prisma.skinMeasurement.updateMany({ where: { dataset: { slug: 'drawn' } }, data: { version: 0 } })
  expect(await measure('drawn', 'mask: CLOSE_UP, name: "arms"')).toMatchObject({ opened: 1, changed: false })
  expect(await imageOf('drawn', 'arm')).toMatchObject(drawn)

  expect(await draw(null)).toEqual({ drawn: false, colour: { lab: BROWN_LAB } })
  expect((await imageOf('drawn', 'arm')).skin.lab).toEqual(BROWN_LAB)
})
