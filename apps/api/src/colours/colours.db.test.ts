import { beforeAll, describe, expect, it } from 'vitest'
import { useApi } from '../../test/api.ts'
import { seedPredictions } from '../../test/predictions.ts'
import { seedReadings } from '../../test/readings.ts'
import { saveReport } from '../../test/reports.ts'
import { seed } from '../../test/seed.ts'
import { importRatings } from '../../test/tables.ts'
import type { NewReading } from '../readings/new-reading.ts'

const api = useApi()
const HOUR = 60 * 60 * 1000
const ask = async (slug: string, field: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { it: ${field} } }`)).dataset.it
const codes = (cautions: { code: string }[]) => cautions.map(({ code }) => code)

/** Two synthetic subjects, with two photos each. */
const photos = (vary: (photo: number) => Partial<NewReading> = () => ({})): NewReading[] =>
  [30, 40, 60, 70].map((l, photo) => ({
    ...{ image: `i${photo}`, subject: `s${photo >> 1}`, l, a: 10, b: 15 },
    ...{ device: 'A', environment: 'lab', time: 48 * HOUR * (photo >> 1), background: photo % 2 ? 90 : 70 },
    ...vary(photo),
  }))
const putPhotos = (slug: string, name: string, readings: NewReading[], options?: { replace: boolean }) =>
  seedReadings(api.platform, slug, { name, origin: 'IMAGE' }, readings, options)

describe('corrections and levels of control', () => {
  const twoDevices = (photo: number) => ({ device: 'AB'[photo % 2] })
  const twoDays = (photo: number) => ({ time: 24 * HOUR * photo })
  const SETS = {
    steady: photos(),
    devices: photos(twoDevices),
    days: photos(twoDays),
    both: photos((photo) => ({ ...twoDevices(photo), ...twoDays(photo) })),
    rooms: photos((photo) => ({ environment: `room ${photo}` })),
    apart: photos((photo) => ({ device: 'AB'[photo >> 1] })),
    bare: photos((photo) => ({ environment: null, background: null, device: photo === 3 ? null : 'A' })),
  }
  const colours = (set: string, correction: string, fields: string, where = '') =>
    ask('lab', `colours(of: { readings: "${set}", correction: ${correction} } ${where}) { ${fields} }`)
  const lightness = async (set: string, correction: string, where = '') => {
    const { means } = await colours(set, correction, 'means(per: IMAGE) { nodes { lab { l } } }', where)
    return means.nodes.map(({ lab }: { lab: { l: number } }) => lab.l)
  }

  beforeAll(async () => {
    for (const [name, readings] of Object.entries(SETS)) await putPhotos('lab', name, readings)
  })

  it.each([
    ['rooms', 'BACKGROUND', 'UNCONTROLLED', true],
    ['bare', 'NONE', 'UNCONTROLLED', true],
    ['both', 'NONE', 'CE', true],
    ['devices', 'NONE', 'CET', true],
    ['devices', 'BACKGROUND', 'CET', true],
    ['both', 'DEVICE', 'CED', false],
    ['days', 'BACKGROUND', 'CED', false],
    ['devices', 'DEVICE', 'CEDT', false],
    ['steady', 'NONE', 'CEDT', false],
    ['steady', 'BACKGROUND', 'CORRECTED', false],
  ])('grades %s, corrected by %s, as %s', async (set, correction, level, cautioned) => {
    const { control, cautions } = await colours(set, correction, 'control { level } cautions { code }')
    expect([control.level, codes(cautions)]).toEqual([level, cautioned ? ['UNCONTROLLED_CAPTURE'] : []])
  })

  it('applies each formula, and a filter changes no value', async () => {
    expect(await lightness('devices', 'DEVICE')).toEqual([35, 35, 65, 65])
    expect(await lightness('devices', 'DEVICE', 'where: { keys: ["i1"] }')).toEqual([35])
    expect(await lightness('steady', 'BACKGROUND_DIFFERENCE')).toEqual([40, 30, 70, 60])
    const ratios = SETS.steady.map(({ l, background }) => ((l + 16) * 96) / (background! + 16) - 16)
    expect(await lightness('steady', 'BACKGROUND')).toEqual(ratios.map((l) => expect.closeTo(l, 9)))
  })

  it('counts what cannot be corrected, refuses if that is all, and doubts devices that saw different people', async () => {
    expect(await colours('bare', 'DEVICE', 'n exclusions { reason count }')).toEqual({
      n: 3,
      exclusions: [{ reason: 'No device is recorded.', count: 1 }],
    })
    await expect(colours('bare', 'BACKGROUND', 'n')).rejects.toThrow(/records its background lightness/)
    expect(codes((await colours('apart', 'DEVICE', 'cautions { code }')).cautions)).toEqual(['ASSUMPTION_IN_DOUBT'])
  })
})

describe('labels from readings', () => {
  const make = async (source: string, args: string) =>
    (await api.operator.runJob(`mutation { labelFromReadings(dataset: "made", source: "${source}", ${args}) { id } }`))
      .importSummary!
  const CHEEK = 'colours: { readings: "meter", sites: ["CHEEK"] }'
  const source = (name: string) =>
    ask(
      'made',
      `source(name: "${name}") { unit counts unknown variable scale { name } provenance { method derivation } cautions { code } }`,
    )

  beforeAll(async () => {
    await putPhotos(
      'made',
      'web',
      photos(() => ({ environment: null })),
    )
    await seed(api.platform, 'made', { keys: ['i0', 'i1', 'i2', 'i3'], labels: { crowd: [6, 6, 3, 3] } })
    // On the cheek, s0 has a mean ITA of -45°, s1 of 45°, and s2 none.
    await seedReadings(api.platform, 'made', { name: 'meter', origin: 'COLORIMETER' }, [
      { subject: 's0', site: 'cheek', side: 'LEFT', l: 30, a: 10, b: 15 },
      { subject: 's0', site: 'cheek', side: 'RIGHT', l: 40, a: 10, b: 15 },
      { subject: 's0', site: 'palm', l: 80, a: 10, b: 15 },
      { subject: 's1', site: 'cheek', l: 65, a: 10, b: 15 },
      { subject: 's2', site: 'cheek', l: 70, a: 10, b: -2 },
    ])
  })

  it('classes the mean at the chosen sites, stores the scheme, and repeats without a change', async () => {
    expect((await make('ita', `${CHEEK}, rule: { itaScheme: DEL_BINO }`)).warnings).toEqual([
      expect.stringContaining('ITA is undefined'),
    ])
    expect(await source('ita')).toMatchObject({
      ...{ unit: 'SUBJECT', counts: [0, 1, 0, 0, 0, 1], unknown: 1, scale: { name: 'ita' }, cautions: [] },
      provenance: { method: 'INSTRUMENT', derivation: expect.stringMatching(/Del Bino.*control: colorimeter/) },
    })
    expect((await make('ita', `${CHEEK}, rule: { itaScheme: DEL_BINO }`)).changed).toBe(false)
  })

  it('makes a scale of bins, in which an edge goes to the darker', async () => {
    await make('bins', `${CHEEK}, rule: { lightnessBins: [35, 65] }`)
    expect(await source('bins')).toMatchObject({ counts: [1, 1, 1], scale: { name: 'lightness-35-65' } })
    await make('swatch', `${CHEEK}, rule: { monk: true }`)
    expect(await source('swatch')).toMatchObject({ scale: { name: 'monk' }, unknown: 0 })
  })

  it('carries its cautions into an analysis, and changes scheme only on request', async () => {
    const WEB = 'colours: { readings: "web" }'
    await make('types', `${WEB}, rule: { itaScheme: KINYANJUI }`)
    expect(await source('types')).toMatchObject({
      unit: 'IMAGE',
      counts: [0, 1, 1, 0, 0, 2],
      variable: 'Apparent Fitzpatrick type',
    })
    const { exact, cautions } = await ask(
      'made',
      'agreement(a: "types", b: "crowd") { exact { value } cautions { code } }',
    )
    expect(exact.value).toBe(0.75)
    expect(codes(cautions)).toEqual(expect.arrayContaining(['UNCONTROLLED_CAPTURE', 'TYPE_FROM_COLOUR']))

    await expect(make('types', `${WEB}, rule: { itaScheme: GROH }`)).rejects.toMatchObject({ code: 'CONFLICT' })
    await make('types', `${WEB}, rule: { itaScheme: GROH }, replace: true`)
    expect(await source('types')).toMatchObject({
      counts: [1, 1, 0, 0, 0, 2],
      provenance: { derivation: expect.stringContaining('Groh') },
    })
  })

  it('takes new cautions and provenance even if no label changes', async () => {
    const REMAKE = 'colours: { readings: "studio" }, rule: { monk: true }, replace: true'
    await putPhotos('made', 'studio', photos())
    await make('studio', REMAKE)
    expect((await source('studio')).cautions).toEqual([])
    await putPhotos(
      'made',
      'studio',
      photos((photo) => ({ environment: `room ${photo}` })),
      { replace: true },
    )
    expect((await source('studio')).cautions).toEqual([{ code: 'OUTDATED_LABELS' }])
    expect((await make('studio', REMAKE)).changed).toBe(false)
    expect(await source('studio')).toMatchObject({
      cautions: [{ code: 'UNCONTROLLED_CAPTURE' }],
      provenance: { derivation: expect.stringContaining('control: uncontrolled') },
    })
  })

  it('is marked as outdated by a change to its own readings, until it is made again', async () => {
    const remake = () => make('later', 'colours: { readings: "later" }, rule: { monk: true }, replace: true')
    const cautions = async () => codes((await source('later')).cautions)
    await putPhotos('made', 'later', photos())
    await remake()
    await putPhotos('made', 'later', photos())
    await putPhotos('made', 'other', photos())
    expect(await cautions()).toEqual([])
    for (const number of [1, 2])
      await api.operator.query(`mutation { withdrawReading(dataset: "made", set: "later", number: ${number}) }`)
    expect(await cautions()).toEqual(['OUTDATED_LABELS'])
    expect(codes((await ask('made', 'agreement(a: "later", b: "studio") { cautions { code } }')).cautions)).toContain(
      'OUTDATED_LABELS',
    )
    await remake()
    expect(await cautions()).toEqual([])
  })

  it('is called computed in a report, not judged', async () => {
    await make('from-meter', `${CHEEK}, rule: { monk: true }`)
    await make('from-photos', 'colours: { readings: "web" }, rule: { monk: true }')
    const { document } = await saveReport(api.operator, 'made', [{ agreement: { a: 'from-meter', b: 'from-photos' } }])
    expect(document.sections[0].methods).toMatch(
      /computed from colorimeter readings.*computed from colours measured in/,
    )
  })

  it('carries its cautions into what it filters or breaks down, and into a report', async () => {
    await make('shade', 'colours: { readings: "web" }, rule: { lightnessBins: [50] }')
    await seedPredictions(api.operator, 'made', 'm', { keys: ['i0', 'i1'], score: [0, 1], truth: [0, 1] })
    await importRatings(api.operator, 'made', { 'r.csv': 'id,rater,type\ni0,x,1\ni0,y,2' })
    const [BY, WHERE] = ['by: [{ source: "shade" }]', 'where: { labels: [{ source: "shade", missing: false }] }']
    const C = 'cautions { code }'
    for (const field of [
      `audit(predictions: "m", by: [{ source: "crowd" }], ${WHERE}) { ${C} }`,
      `agreement(a: "crowd", b: "p/x", ${WHERE}) { ${C} }`,
      `agreement(a: "crowd", b: "p/x") { breakdown(${BY}) { agreement { ${C} } } }`,
      `reliability(panel: "p", ${WHERE}) { ${C} }`,
      `colourValidity(colours: [{ readings: "meter" }], ${WHERE}) { ${C} }`,
      `labelValidity(source: "crowd", reference: { readings: "meter" }, ${WHERE}) { ${C} }`,
      `reliability(panel: "p") { breakdown(${BY}) { reliability { ${C} } } }`,
    ]) {
      expect(JSON.stringify(await ask('made', field)), field).toContain('UNCONTROLLED_CAPTURE')
    }
    const report = await saveReport(api.operator, 'made', [
      { agreement: { a: 'crowd', b: 'p/x', by: [{ source: 'shade' }] } },
    ])
    expect(codes(report.document.sections[0].cautions)).toContain('UNCONTROLLED_CAPTURE')
  })

  it.each([
    ['crowd', `${CHEEK}, rule: { itaScheme: GROH }, replace: true`, /not made from these readings/],
    ['x', `${CHEEK}, rule: { monk: true, itaScheme: GROH }`, /exactly one/],
    ['x', `${CHEEK}, rule: { lightnessBins: [100] }`, /between 0 and 100/],
    ['x', `${CHEEK}, rule: { monk: true }, per: IMAGE`, /belongs to an image/],
    [
      'x',
      'colours: { readings: "meter", sites: ["neck"] }, rule: { monk: true }',
      /no site "neck". It has: cheek, palm/,
    ],
  ])('refuses %s with %s', (name, args, message) => expect(make(name, args)).rejects.toThrow(message))
})
