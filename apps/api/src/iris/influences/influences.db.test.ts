// Synthetic eyes under a known light. The expected shift is worked out from the painted colours, not from the photos.
import { beforeAll, expect, test } from 'vitest'
import { relit } from '../../../../../packages/vision/test/portraits.ts'
import { useApi } from '../../../test/api.ts'
import { eyePhoto, IRIS_COLOURS, type IrisColourName, measureIris } from '../../../test/irises.ts'
import { importImages } from '../../../test/photos.ts'
import { seed } from '../../../test/seed.ts'

const api = useApi()

const LAMP: [number, number, number] = [1, 0.9, 0.6]
const PEOPLE: IrisColourName[] = ['brown', 'brown', 'green', 'green', 'blue', 'blue']
const FIELDS = `eyes cautions { message } colours { name subjects } colourDistances { from to distance } points { image colour levels }
  factors { name basis reason levels { name eyes }
    shifts { from to subjects r { value low high } distance { value reason } relativeToColours } }`

const study = async (args: string) =>
  (await api.operator.query(`{ dataset(slug: "lit") { irisInfluences(${args}) { ${FIELDS} } } }`)).dataset
    .irisInfluences
const rg = (rgb: ArrayLike<number>) => [0, 1].map((at) => rgb[at]! / (rgb[0]! + rgb[1]! + rgb[2]!)) as [number, number]

beforeAll(async () => {
  const rows = PEOPLE.flatMap((colour, person) =>
    ['day', 'lamp'].map((light) => ({ key: `${person}-${light}`, colour, person, light })),
  )
  const photos = await Promise.all(
    rows.map(async ({ key, colour, person, light }) => [
      `${key}.png`,
      await eyePhoto(colour, person, light === 'lamp' ? { light: LAMP } : {}),
    ]),
  )
  await importImages(api.operator, 'lit', Object.fromEntries(photos))
  await seed(api.platform, 'lit', {
    keys: rows.map(({ key }) => key),
    subjects: rows.map(({ person }) => `p${person}`),
    scale: 'iris',
    labels: { raters: rows.map(({ colour }) => colour) },
    attributes: {
      Illumination: rows.map(({ light }) => light),
      camera: rows.map(({ colour }) => (colour === 'blue' ? 'phone' : 'studio')),
      lens: rows.map(({ light }) => (light === 'lamp' ? 'macro' : 'wide')),
    },
  })
  await measureIris(api.operator, 'lit')
})

test('a planted light shifts each eye as its gains say, and is set against the distance between colours', async () => {
  const { eyes, colours, colourDistances, points, factors } = await study('source: "raters"')
  expect([eyes, colours.length]).toEqual([12, 3])
  expect(points).toContainEqual({ image: '0-lamp', colour: 'Brown', levels: ['lamp', null, 'studio', null] })

  const moves = PEOPLE.map((name) => {
    const [day, lamp] = [rg(IRIS_COLOURS[name]), rg(relit(Uint8Array.from(IRIS_COLOURS[name]), LAMP))]
    return { r: lamp[0] - day[0], distance: Math.hypot(lamp[0] - day[0], lamp[1] - day[1]) }
  })
  const mean = (name: 'r' | 'distance') => moves.reduce((sum, move) => sum + move[name], 0) / moves.length
  const [shift] = factors[0].shifts
  expect(shift).toMatchObject({ from: 'day', to: 'lamp', subjects: 6 })
  expect(shift.r.value / mean('r')).toBeCloseTo(1, 1)
  expect(shift.r.low).toBeGreaterThan(0)
  expect(shift.distance.value / mean('distance')).toBeCloseTo(1, 1)
  expect(colourDistances[0]).toMatchObject({ from: 'Green', to: 'Blue' })
  expect(shift.relativeToColours).toBeCloseTo(shift.distance.value / colourDistances[0].distance, 9)

  const corrected = (await study('sclera: true')).factors[0].shifts[0]
  expect(corrected.distance.value).toBeLessThan(shift.distance.value / 10)
  expect(corrected.relativeToColours).toBeNull()
})

test('a shift from few subjects carries a caution, and one from none does not', async () => {
  expect((await study('source: "raters"')).cautions).toEqual([
    { message: expect.stringMatching(/subjects are in a shift by illumination \(6\)\. Intervals .* too narrow/) },
  ])
  expect((await study('camera: "lens"')).cautions).toEqual([])
})

test('a difference between people, or one that came with another change, is no shift', async () => {
  const none = [
    { subjects: 0, distance: { value: null, reason: expect.stringContaining('No subject was seen under both') } },
  ]
  const [, glasses, camera] = (await study('source: "raters"')).factors
  expect(camera).toMatchObject({ basis: 'the attribute "camera"', shifts: none })
  expect(glasses).toMatchObject({ basis: null, reason: expect.stringContaining('Nothing records it'), shifts: [] })
  const [illumination, , lens] = (await study('camera: "lens"')).factors
  expect([illumination.shifts, lens.shifts]).toMatchObject([none, none])
  await expect(study('glasses: "frames"')).rejects.toThrow('no attribute "frames"')
})
