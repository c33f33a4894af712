import { readFileSync } from 'node:fs'
import { beforeAll, describe, expect, it } from 'vitest'
import fixture from '../../../../packages/core/fixtures/validity.json' with { type: 'json' }
import { hasPublicData, publicData } from '../../../../test/support/requirements.ts'
import { useApi } from '../../test/api.ts'
import { E } from '../../test/audits.ts'
import { seedReadings } from '../../test/readings.ts'
import { saveReport } from '../../test/reports.ts'
import { seed } from '../../test/seed.ts'

const api = useApi()
const near = (value: number, places = 6) => ({ value: expect.closeTo(value, places) })
const ask = async (slug: string, field: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { result: ${field} } }`)).dataset.result
const messages = (cautions: { message: string }[]) => cautions.map(({ message }) => message).join('\n')
const TEST = '{ n statistic degreesOfFreedom pValue reason }'
const METER = { name: 'meter', origin: 'COLORIMETER' } as const
const PHOTOS = { name: 'photos', origin: 'IMAGE' } as const

describe('a synthetic study, beside SciPy and statsmodels', () => {
  const { rows, figures, ...expected } = fixture.cases[0]!
  const keys = rows.subject.map((_, at) => `image-${String(at).padStart(3, '0')}`)
  const subjectKeys = rows.subject.map((subject) => `person-${String(subject).padStart(3, '0')}`)
  const firsts = [...rows.subject.keys()].filter((at) => rows.subject[at] !== rows.subject[at - 1])
  const measured = firsts.filter((at) => rows.reference[at] !== null)
  const BY = 'by: { attribute: "group" }, between: ["<b>1</b>", "0"]'
  const PHOTOS_AND_METER = 'colours: [{ readings: "photos" }], reference: { readings: "meter" }'

  beforeAll(async () => {
    await seed(api.platform, 'study', {
      keys,
      subjects: subjectKeys,
      labels: { crowd: rows.category.map((at) => at + 1) },
    })
    await seed(api.platform, 'study', {
      unit: 'SUBJECT',
      keys: firsts.map((at) => subjectKeys[at]!),
      attributes: { group: firsts.map((at) => ['0', '<b>1</b>', '2'][rows.group[at]!] ?? null) },
    })
    const tint = { a: 12, b: 18 }
    await seedReadings(
      api.platform,
      'study',
      PHOTOS,
      keys.map((image, at) => ({ image, l: rows.lightness[at]!, ...tint })),
    )
    const repeats = (at: number) =>
      [-1, 1].map((error, repeat) => ({
        subject: subjectKeys[at],
        repeat: repeat + 1,
        l: rows.reference[at]! + error,
        ...tint,
      }))
    await seedReadings(api.platform, 'study', METER, measured.flatMap(repeats))
  })

  it('judges a measure against the means of a colorimeter', async () => {
    const { measures, reference, cautions } = await ask(
      'study',
      `colourValidity(${PHOTOS_AND_METER}, ${BY}) { cautions { code }
        reference { n subjectMeans control { level } range { mean ${E} } againstReference { n } }
        measures { n subjects control { level } lightness { mean ${E} standardDeviation ${E} median }
          groups { name ungrouped lightness { n } } range { mean ${E} }
          separation { darker lighter equalErrorRate ${E} threshold ${E} }
          againstReference { n excluded correlation ${E} bias ${E} lowerLimit ${E} upperLimit ${E} points { mean difference } } } }`,
    )
    const paired = rows.reference.filter((value) => value !== null).length
    expect(measures[0]).toMatchObject({
      ...{ n: keys.length, subjects: firsts.length, control: { level: 'UNCONTROLLED' } },
      lightness: {
        mean: near(figures.mean),
        standardDeviation: near(figures.standardDeviation),
        median: expected.quantiles[2],
      },
      range: { mean: near(figures.meanRange!) },
      separation: {
        darker: '0',
        lighter: '<b>1</b>',
        equalErrorRate: near(figures.equalErrorRate),
        threshold: near(figures.threshold),
      },
      againstReference: {
        ...{
          n: paired,
          excluded: keys.length - paired,
          correlation: near(figures.correlation),
          bias: near(figures.bias),
        },
        ...{ lowerLimit: near(figures.lowerLimit), upperLimit: near(figures.upperLimit) },
      },
    })
    const sizeOf = (group: number) => rows.group.filter((own) => own === group).length
    expect(
      Object.fromEntries(
        measures[0].groups.map((group: { name: string; lightness: { n: number } }) => [group.name, group.lightness.n]),
      ),
    ).toEqual({
      '0': sizeOf(0),
      '<b>1</b>': sizeOf(1),
      '2': sizeOf(2),
      'No value': sizeOf(-1),
    })
    const { correlation, points } = measures[0].againstReference
    expect([correlation.low, correlation.high]).toEqual(
      expected.intervals.correlation.map((end) => expect.closeTo(end, 2)),
    )
    expect(
      points.reduce((sum: number, point: { difference: number }) => sum + point.difference, 0) / paired,
    ).toBeCloseTo(figures.bias, 6)
    expect(reference).toMatchObject({
      ...{ n: measured.length, subjectMeans: true, control: { level: 'GROUND_TRUTH' }, againstReference: null },
      range: { mean: { value: null, reason: expect.stringContaining('averaged') } },
    })
    expect(cautions).toContainEqual({ code: 'UNCONTROLLED_CAPTURE' })
  })

  it('judges labels of subjects beside an attribute', async () => {
    const { rows, figures, ...expected } = fixture.cases[1]!
    const keys = rows.subject.map((subject) => `s${subject}`)
    await seed(api.platform, 'people', {
      ...{ unit: 'SUBJECT', keys: [...keys, 'unread', 'unsure', 'unasked'] },
      labels: { self: [...rows.category.map((at) => at + 1), 1, -1, null] },
      attributes: { group: [...rows.group.map((at) => (at < 0 ? null : `g${at}`)), 'g0', 'g0', 'g0'] },
    })
    await seedReadings(
      api.platform,
      'people',
      METER,
      keys.map((subject, at) => ({ subject, l: rows.lightness[at]!, a: 9, b: 15 })),
    )
    const result = await ask(
      'people',
      `labelValidity(source: "self", reference: { readings: "meter" }, by: { attribute: "group" }) {
        unit n exclusions { count } tau ${E} rSquared ${E} withinGroups { tau ${E} } chiSquared ${TEST}
        tauComparison { attribute ${E} source ${E} difference ${E} } cautions { message }
        models { source ${E} attribute ${E} both ${E} addingAttribute ${TEST} addingSource ${TEST} }
        categories { errorRate ${E} lightness { mean { value } colour { lab { l a } } } } }`,
    )
    const test = ([statistic]: number[], degreesOfFreedom: unknown[], p: number) => ({
      ...{ statistic: expect.closeTo(statistic!, 6), degreesOfFreedom, pValue: expect.closeTo(p, 9) },
    })
    const fTest = (values: number[]) => test(values, [values[2], expect.any(Number)], values[1]!)
    expect(result).toMatchObject({
      ...{ unit: 'SUBJECT', n: keys.length, exclusions: [{ count: 1 }, { count: 1 }, { count: 1 }] },
      ...{ tau: near(figures.tau), rSquared: near(figures.rSquared) },
      withinGroups: expected.tauWithin.map((tau) => ({ tau: near(tau) })),
      chiSquared: test(expected.chiSquared, [expected.chiSquared[1]], expected.chiSquared[2]!),
      tauComparison: {
        attribute: near(figures.groupTau),
        source: near(figures.pairTau),
        difference: near(figures.tauDifference),
      },
      models: {
        ...{
          source: near(figures.categoryRSquared),
          attribute: near(figures.groupRSquared),
          both: near(figures.bothRSquared),
        },
        ...{ addingAttribute: fTest(expected.addingGroup), addingSource: fTest(expected.addingCategory) },
      },
      categories: Object.values(expected.errorRates).map((rate) => ({ errorRate: near(rate) })),
    })
    const { mean, colour } = result.categories[2].lightness
    expect(colour.lab).toEqual({ l: expect.closeTo(mean.value, 9), a: 9 })
    expect(messages(result.cautions)).toContain(`${expected.chiSquared[3]} of 18 cells expect fewer than 5`)
  })

  it("counts labels of images, but tests each subject's first", async () => {
    const { unit, n, subjects, chiSquared, categories, cautions } = await ask(
      'study',
      `labelValidity(source: "crowd", grouping: "1-3,4-6", reference: { readings: "meter" }, ${BY}) {
        unit n subjects chiSquared ${TEST} categories { name } cautions { message } }`,
    )
    expect([unit, n, subjects]).toEqual(['IMAGE', rows.reference.filter((l) => l !== null).length, measured.length])
    expect(chiSquared).toMatchObject({ n: measured.filter((at) => rows.group[at]! >= 0).length, degreesOfFreedom: [2] })
    expect(categories).toHaveLength(2)
    expect(messages(cautions)).toContain('only the first image')
  })

  it('gives reasons where there are no groups, or no rows', async () => {
    const fields = `tau ${E} chiSquared ${TEST} models { both ${E} addingSource ${TEST} } separation { darker equalErrorRate ${E} } cautions { code }`
    const lacking = { value: null, reason: expect.any(String) }
    const of = (args: string) =>
      ask('study', `labelValidity(source: "crowd", reference: { readings: "meter" }, ${args}) { ${fields} }`)
    const expected = {
      chiSquared: { statistic: null, reason: expect.any(String) },
      models: { both: lacking },
      separation: { darker: null, equalErrorRate: lacking },
    }
    expect(await of('')).toMatchObject({ ...expected, tau: { reason: null } })
    expect(await of(`${BY}, where: { keys: [] }`)).toMatchObject({ ...expected, tau: lacking })
    const { measures } = await ask(
      'study',
      `colourValidity(${PHOTOS_AND_METER}, where: { keys: [] }) { measures { n lightness { n } againstReference { correlation ${E} points { mean } } } }`,
    )
    expect(measures).toMatchObject([{ n: 0, lightness: null, againstReference: { correlation: lacking, points: [] } }])
  })

  it.each([
    [`${PHOTOS_AND_METER}, by: { source: "crowd" }`, 'recorded `attribute`'],
    [`${PHOTOS_AND_METER}, by: { attribute: "group" }, between: ["0", "9"]`, 'has no group "9"'],
    [`${PHOTOS_AND_METER}, between: ["0", "2"]`, 'two different groups'],
    ['colours: []', 'at least one measure'],
    [`colours: [${'{ readings: "photos" }'.repeat(13)}]`, 'at most 12'],
  ])('refuses %s', async (args, message) => {
    await expect(ask('study', `colourValidity(${args}) { cautions { code } }`)).rejects.toThrow(message)
  })

  it('saves both halves as a report, with keys only in its inputs', async () => {
    const shared = { reference: { readings: 'meter' }, by: { attribute: 'group' }, resampling: { resamples: 100 } }
    const { document, html, markdown, json, inputs } = await saveReport(api.operator, 'study', [
      { colourValidity: { ...shared, colours: [{ readings: 'photos' }] } },
      { labelValidity: { ...shared, source: 'crowd' } },
    ])
    const [colours, labels] = document.sections
    expect(colours.figures.measures[0].againstReference.correlation).toMatchObject(near(figures.correlation))
    expect(colours.arguments.between).toEqual(['0', '<b>1</b>'])
    expect(colours.methods).toContain('100 resamples')
    expect(labels.methods).toContain("each subject's first image")
    expect(markdown).toContain(figures.correlation.toFixed(3))
    expect(html).toContain('Upper limit')
    expect(html).not.toContain('<b>1</b>')
    expect(html + markdown + json).not.toMatch(/person-\d|image-\d|NaN/)
    const lines = inputs[0]!.trim().split(/\r?\n/)
    expect(lines).toHaveLength(keys.length + 1)
    expect(lines[1]).toContain(`image-000,person-000,${rows.lightness[0]},12,18`)
  })
})

describe('figures that would mislead', () => {
  const subjects = Array.from({ length: 12 }, (_, at) => `s${at}`)
  const tint = { a: 12, b: 18 }

  beforeAll(async () => {
    await seed(api.platform, 'odd', {
      unit: 'SUBJECT',
      keys: subjects,
      labels: { self: subjects.map((_, at) => 1 + (at >> 1)) },
    })
    // Sums of different numbers of 60.1 round differently.
    const flat = subjects.flatMap((subject, at) =>
      Array.from({ length: at + 1 }, (_, repeat) => ({ subject, repeat: repeat + 1, l: 60.1, ...tint })),
    )
    await seedReadings(api.platform, 'odd', { ...METER, name: 'flat' }, flat)
    const photos = flat.map(({ subject, l }, at) => ({ image: `i${at}`, subject, device: subject, l, ...tint }))
    await seedReadings(api.platform, 'odd', PHOTOS, photos)
    const sites = subjects.flatMap((subject, at) =>
      ['cheek', 'arm'].map((site, place) => ({ subject, site, l: 30 + 3 * at + place, ...tint })),
    )
    await seedReadings(api.platform, 'odd', METER, sites)
  })

  it('finds no correlation in the rounding of equal values', async () => {
    const { measures } = await ask(
      'odd',
      `colourValidity(colours: [{ readings: "flat" }, { readings: "photos", correction: DEVICE }], reference: { readings: "meter" }) {
        measures { againstReference { correlation { value } } } }`,
    )
    expect(measures).toEqual(Array(2).fill({ againstReference: { correlation: { value: null } } }))
    expect(
      await ask(
        'odd',
        'labelValidity(source: "self", reference: { readings: "flat" }) { tau { value } rSquared { value } }',
      ),
    ).toEqual({ tau: { value: null }, rSquared: { value: null } })
  })

  it('warns of a measure or a label that is judged against itself', async () => {
    const { measures } = await ask(
      'odd',
      `colourValidity(colours: [{ readings: "meter" }, { readings: "meter", sites: ["arm"] }], reference: { readings: "meter", sites: ["cheek"] }) {
        measures { cautions { message } } }`,
    )
    expect(measures).toEqual([
      { cautions: [{ message: expect.stringContaining('shares readings') }] },
      { cautions: [] },
    ])

    await api.operator.runJob(
      'mutation { labelFromReadings(dataset: "odd", source: "bins", colours: { readings: "meter" }, rule: { lightnessBins: [45] }) { id } }',
    )
    const against = async (readings: string) =>
      messages(
        (
          await ask(
            'odd',
            `labelValidity(source: "bins", reference: { readings: "${readings}" }) { cautions { message } }`,
          )
        ).cautions,
      )
    expect(await against('meter')).toContain('also the reference')
    expect(await against('flat')).not.toContain('also the reference')
  })

  it('claims no range of 0 for readings that were averaged', async () => {
    const { measures } = await ask(
      'odd',
      'colourValidity(colours: [{ readings: "meter" }]) { measures { range(minColours: 1) { subjects mean { value reason } } } }',
    )
    expect(measures[0].range).toEqual({
      subjects: 0,
      mean: { value: null, reason: expect.stringContaining('averaged') },
    })
  })

  it('follows a withdrawn reading, and its return', async () => {
    const mean = async () =>
      (
        await ask(
          'odd',
          'colourValidity(colours: [], reference: { readings: "meter" }) { reference { lightness { mean { value } } } }',
        )
      ).reference.lightness.mean.value
    const change = (verb: string) =>
      api.operator.query(`mutation { ${verb}Reading(dataset: "odd", set: "meter", number: 1) }`)
    expect(await mean()).toBeCloseTo(47, 9)
    await change('withdraw')
    expect(await mean()).toBeCloseTo(47 + 0.5 / 12, 9)
    await change('restore')
    expect(await mean()).toBeCloseTo(47, 9)
  })
})

describe.skipIf(!hasPublicData)('public data', () => {
  /** Neither file has a comma inside a cell. */
  function readRows(...path: string[]) {
    const lines = readFileSync(publicData(...path), 'utf8')
      .trim()
      .split(/\r?\n/)
    const [names, ...rows] = lines.map((line) => line.replaceAll('"', '').split(','))
    return rows.map((cells) => Object.fromEntries(names!.map((name, at) => [name, cells[at]!])))
  }
  const labOf = (row: Record<string, string>, ...names: string[]) => {
    const [l, a, b] = names.map((name) => Number(row[name])) as [number, number, number]
    return { l, a, b }
  }

  it('gives the correlations and the range of MSKCC', async () => {
    const rows = readRows('mskcc', 's7.csv').filter((row) => row.isic_id !== 'not-available')
    const sites = [...new Map(rows.map((row) => [row.tag_id, row])).values()]
    await seedReadings(
      api.platform,
      'mskcc',
      PHOTOS,
      rows.map((row) => ({
        image: row.isic_id,
        subject: row.tag_id,
        device: row.dermoscopic_type,
        ...labOf(row, 'img_l', 'img_a', 'img_b'),
      })),
    )
    await seedReadings(
      api.platform,
      'mskcc',
      METER,
      sites.map((row) => ({ subject: row.tag_id, ...labOf(row, 'average_l', 'average_a', 'average_b') })),
    )
    const { measures } = await ask(
      'mskcc',
      `colourValidity(colours: [{ readings: "photos" }, { readings: "photos", correction: DEVICE }], reference: { readings: "meter" }) {
        measures { n all: range(minColours: 1) { mean { value } } range { subjects mean { value } } againstReference { correlation { value } points { mean } } } }`,
    )
    expect(measures).toMatchObject([
      // Three sites have one image. Without them, pandas gives 13.752378.
      {
        n: 1838,
        all: { mean: near(13.665, 3) },
        range: { subjects: 471, mean: near(13.752378) },
        againstReference: { correlation: near(0.713613) },
      },
      { againstReference: { correlation: near(0.762327) } },
    ])
    expect(measures[0].againstReference.points).toHaveLength(500)
  })

  it('gives the tau and the R² of PAISKINTONE', async () => {
    const rows = readRows('paiskintone', 'AllSummaryDetails.csv')
    const labels = { type: rows.map((row) => row['Fitzpatrick Type']!) }
    await seed(api.platform, 'pai', { unit: 'SUBJECT', keys: rows.map((row) => row.SkinID!), labels })
    await seedReadings(
      api.platform,
      'pai',
      METER,
      rows.map((row) => ({ subject: row.SkinID, ...labOf(row, 'CIE-L*', 'CIE-a*', 'CIE-b*') })),
    )
    expect(
      await ask(
        'pai',
        'labelValidity(source: "type", reference: { readings: "meter" }) { n tau { value } rSquared { value } }',
      ),
    ).toEqual({ n: 36, tau: near(-0.781804), rSquared: near(0.896305) })
  })
})
