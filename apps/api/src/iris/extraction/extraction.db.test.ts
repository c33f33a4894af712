// Synthetic eyes, whose circles and colours are known.
import { deltaE2000, srgbToLab } from '@tonemark/core'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { syntheticEye } from '../../../../../packages/vision/test/eyes.ts'
import { patch } from '../../../../../packages/vision/test/photos.ts'
import { useApi } from '../../../test/api.ts'
import { eyePhoto, IRIS_COLOURS, measureIris } from '../../../test/irises.ts'
import { importImages } from '../../../test/photos.ts'

const api = useApi()

const EYE =
  'side failure reason circle { x y radius } circleDrawn region { x y } overlap withdrawn colour { lab { l a b } }'
const ask = async (slug: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const irisOf = async (slug: string, key: string) =>
  (await ask(slug, `image(key: "${key}") { iris { framing failure reason glasses eyes { ${EYE} } } }`)).image.iris
const readingsOf = async (slug: string) =>
  (await ask(slug, 'readingSet(name: "irises") { readings { nodes { site side lab { l a b } } } }')).readingSet.readings
    .nodes
const CORRECT = `mutation ($dataset: String!, $image: String!, $side: EyeSide!, $circle: CircleInput, $region: [PointInput!]) {
  correctIris(dataset: $dataset, image: $image, side: $side, circle: $circle, region: $region) { eyes { ${EYE} } }
}`
const square = (x: number, y: number, side: number) =>
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map(([a, b]) => ({ x: x + a! * side, y: y + b! * side }))

test('each photo gives a reading or a reason, and a second run opens nothing', async () => {
  const { png, circle } = await syntheticEye({ colour: IRIS_COLOURS.blue, seed: 1 })
  await importImages(api.operator, 'eyes', {
    'blue.png': png,
    'shut.png': await eyePhoto('blue', 2, { closed: true }),
    'wall.png': await patch([160, 126, 86], 300, 200).png().toBuffer(),
    'grey.png': await sharp(png).greyscale().png().toBuffer(),
  })
  await expect(ask('eyes', 'irisStages(image: "blue", side: SINGLE) { name }')).rejects.toThrow('Extract them first')
  const { tally, ...summary } = await measureIris(api.operator, 'eyes')
  expect(summary).toEqual({ set: 'irises', opened: 4, changed: true, warnings: [] })
  expect(tally).toMatchObject({ photos: 4, measured: 1, pending: 0 })
  expect(Object.fromEntries(tally.failures.map(({ failure, examples }) => [failure, examples]))).toEqual({
    CLOSED: ['shut'],
    NO_IRIS: ['wall'],
    GREYSCALE: ['grey'],
  })

  const { eyes, framing } = await irisOf('eyes', 'blue')
  expect([framing, eyes.length, eyes[0].side]).toEqual(['CLOSE_UP', 1, 'SINGLE'])
  expect(Math.hypot(eyes[0].circle.x - circle.x, eyes[0].circle.y - circle.y)).toBeLessThan(circle.radius / 4)
  expect(deltaE2000(eyes[0].colour.lab, srgbToLab(IRIS_COLOURS.blue))).toBeLessThan(3)
  expect(await readingsOf('eyes')).toEqual([{ site: 'iris', side: null, lab: eyes[0].colour.lab }])
  expect(await irisOf('eyes', 'shut')).toMatchObject({ failure: 'CLOSED', reason: expect.stringContaining('closed') })
  expect((await ask('eyes', 'irisImages(state: MEASURED) { nodes { key } }')).irisImages.nodes).toEqual([
    { key: 'blue' },
  ])

  const { irisStages } = await ask('eyes', 'irisStages(image: "blue", side: SINGLE) { name url }')
  expect(irisStages).toHaveLength(8)
  for (const { url } of irisStages) {
    expect((await sharp(Buffer.from(await (await fetch(url)).arrayBuffer())).metadata()).width).toBe(200)
  }
  await expect(ask('eyes', 'irisStages(image: "blue", side: LEFT) { name }')).rejects.toThrow(
    'no eye LEFT. It has SINGLE',
  )
  await expect(ask('eyes', 'irisStages(image: "grey", side: SINGLE) { name }')).rejects.toThrow('greyscale')

  expect((await ask('eyes', 'image(key: "blue") { skin { set } }')).image.skin).toBeNull()
  const { colours } = await ask('eyes', 'colours(of: { readings: "irises" }) { cautions { message } }')
  expect(colours.cautions).toContainEqual({ message: expect.stringContaining('holds the colours of irises') })

  expect(await measureIris(api.operator, 'eyes')).toMatchObject({ opened: 0, changed: false })
  const asFaces = await measureIris(api.operator, 'eyes', 'framing: FACE')
  expect(asFaces).toMatchObject({ opened: 4, changed: true, tally: { measured: 0 } })
  expect(await readingsOf('eyes')).toEqual([])
  await measureIris(api.operator, 'eyes')
  expect(await readingsOf('eyes')).toHaveLength(1)
})

test('a correction is published at once, rescues a missed eye, and outlasts jobs until it is removed', async () => {
  const spot = { input: await patch(IRIS_COLOURS.green, 60, 60).png().toBuffer(), left: 0, top: 0 }
  const files = {
    'spot.png': await sharp(await eyePhoto('brown', 3))
      .composite([spot])
      .removeAlpha()
      .png()
      .toBuffer(),
    'wall.png': await patch(IRIS_COLOURS.blue, 300, 200).png().toBuffer(),
  }
  await importImages(api.operator, 'corrected', files)
  await measureIris(api.operator, 'corrected')
  const [found] = (await irisOf('corrected', 'spot')).eyes
  const correct = async (edit: object, image = 'spot') =>
    (await api.operator.query(CORRECT, { dataset: 'corrected', image, side: 'SINGLE', ...edit })).correctIris.eyes[0]
  const isGreen = (eye) => deltaE2000(eye.colour.lab, srgbToLab(IRIS_COLOURS.green)) < 1

  const circle = { x: 30, y: 30, radius: 20 }
  const moved = await correct({ circle })
  expect([moved.circle, moved.circleDrawn, moved.overlap, isGreen(moved)]).toEqual([circle, true, null, true])
  expect(await readingsOf('corrected')).toMatchObject([{ lab: moved.colour.lab }])

  const drawn = await correct({ region: square(10, 10, 30) })
  expect([drawn.region, drawn.circleDrawn, isGreen(drawn)]).toEqual([square(10, 10, 30), false, true])
  await expect(correct({ region: square(10, 10, 1) })).rejects.toThrow('pixels of the iris')
  await expect(correct({ circle: { ...circle, x: 301 } })).rejects.toThrow('circle.x: must be from 0 to 300')
  await expect(correct({ circle: { ...circle, radius: 0 } })).rejects.toThrow('must be above 0')
  await expect(correct({ circle }, 'nose')).rejects.toThrow('no image "nose"')
  await api.platform.prisma.irisMeasurement.updateMany({
    where: { dataset: { slug: 'corrected' } },
    data: { version: 0 },
  })
  expect(await measureIris(api.operator, 'corrected')).toMatchObject({ opened: 2, changed: false })
  expect((await irisOf('corrected', 'spot')).eyes).toEqual([drawn])
  expect(await correct({})).toEqual(found)

  expect(await correct({ circle }, 'wall')).toMatchObject({ failure: null })
  expect(await readingsOf('corrected')).toHaveLength(2)
  expect(await correct({}, 'wall')).toMatchObject({ failure: 'NO_IRIS' })
  expect(await readingsOf('corrected')).toHaveLength(1)
  expect(await correct({ circle }, 'wall')).toMatchObject({ failure: null, withdrawn: false })
  expect(await readingsOf('corrected')).toHaveLength(2)
})
