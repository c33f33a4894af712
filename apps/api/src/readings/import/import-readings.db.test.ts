import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { hasPublicData, publicData } from '../../../../../test/support/requirements.ts'
import { useApi } from '../../../test/api.ts'
import { importFiles, newSlug } from '../../../test/tables.ts'

const api = useApi()
const LAB = { subject: 'who', lab: [['L', 'a', 'b']] }

const importReadings = (dataset: string, files: string | Record<string, string | Uint8Array>, args: object) =>
  importFiles(api.operator, 'importReadings', typeof files === 'string' ? { 't.csv': files } : files, {
    dataset,
    name: 'm',
    origin: 'COLORIMETER',
    ...args,
  })
const setOf = async (slug: string, fields: string, name = 'm') =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { readingSet(name: "${name}") { ${fields} } } }`)).dataset
    .readingSet
const readingsIn = async (slug: string, fields: string) =>
  (await setOf(slug, `readings { nodes { ${fields} } }`)).readings.nodes
const faultsOf = (file: string, args: object) =>
  importReadings(newSlug(), file, args).then(
    () => [],
    (error) => (error.details.faults?.length ? error.details.faults : error.message),
  )

test('repeats in a row count once however often the row comes, and empty ones are reported', async () => {
  const file =
    'who;site;L1;a1;b1;L2;a2;b2\ns1;Left cheek;60,5;-0;12;61;9;13\ns1;left Cheek;60,5;-0;12;61;9;13\ns2;cheek.;NA;;;４０;8;14\n'
  const args = { subject: 'who', site: 'site', lab: [1, 2].map((n) => [`L${n}`, `a${n}`, `b${n}`]) }
  expect(await importReadings('wide', file, { ...args, dryRun: true })).toMatchObject({
    valuesAdded: 3,
    keysCreated: 2,
  })
  const { warnings } = await importReadings('wide', file, args)
  expect(warnings.slice(0, 2)).toEqual([
    'Row 3 of t.csv has the same readings as an earlier row, which count once.',
    'Row 4 of t.csv has an empty or incomplete colour, which was left out.',
  ])
  expect(await readingsIn('wide', 'subject site side repeat lab { l }')).toEqual([
    { subject: 's1', site: 'cheek', side: 'LEFT', repeat: 1, lab: { l: 60.5 } },
    { subject: 's1', site: 'cheek', side: 'LEFT', repeat: 2, lab: { l: 61 } },
    { subject: 's2', site: 'cheek', side: null, repeat: 2, lab: { l: 40 } },
  ])
  expect(await importReadings('wide', file, args)).toMatchObject({ changed: false, valuesUnchanged: 3 })
})

test('a changed value needs replace, another occasion does not, and naming the device later doubles nothing', async () => {
  const on = (time: string, l: number, args = {}) =>
    importReadings('visits', `who,L,a,b\ns,${l},1,2`, { ...LAB, fixed: { time }, ...args })
  await on('2024-03-14', 50)
  await expect(on('14 March 2024', 51)).rejects.toMatchObject({ code: 'CONFLICT' })
  expect(await on('14/03/2024', 51, { replace: true })).toMatchObject({ valuesReplaced: 1 })
  expect(await on('2024-06-01', 47)).toMatchObject({ valuesAdded: 1 })
  await on('', 47, { fixed: { time: '2024-06-01', device: 'meter' }, replace: true })
  expect(await readingsIn('visits', 'device lab { l }')).toEqual([
    { device: null, lab: { l: 51 } },
    { device: 'meter', lab: { l: 47 } },
  ])
  expect((await on('2024-01-06', 47, { dryRun: true })).warnings).toEqual([expect.stringContaining('count as new')])
  await expect(on('2024-06-01', 47, { origin: 'IMAGE' })).rejects.toThrow('holds colorimeter readings')
})

test('faults are named by row', async () => {
  expect(await faultsOf('who,L,a,b\ns1,101,1,2\ns2,50,x,2\n,50,1,2\ns3,50,1', LAB)).toMatchObject([
    { row: 2, column: 'L', message: 'L* is a number from 0 to 100.' },
    { row: 3, column: 'a', value: 'x' },
    { row: 4, message: 'This row has no key.' },
    { row: 5 },
  ])
  const images = { origin: 'IMAGE', key: 'id', lab: LAB.lab }
  expect(await faultsOf('id,L,a,b\ni,50,1,2\ni,51,1,2', images)).toMatchObject([
    { row: 3, message: expect.stringMatching(/^Row 2 /) },
  ])
  expect(await faultsOf('who,n,L,a,b\ns,1,50,1,2\ns,1,51,1,2', { ...LAB, repeat: 'n' })).toMatchObject([{ row: 3 }])
  expect(await faultsOf('who,t,L,a,b\ns,03/04/2024,50,1,2', { ...LAB, time: 't' })).toMatchObject([
    { row: 2, message: expect.stringContaining('3 April 2024 or 4 March 2024') },
  ])
  expect(await faultsOf('who,r,g,b\ns,0.6,0.5,0.4', { subject: 'who', srgb: [['r', 'g', 'b']] })).toMatch(
    'Multiply them by 255',
  )
})

test('an export imports as the same readings', async () => {
  const file = 'id,who,r,g,b,bg,t\na.jpg,s1,160,126,86,49.5,03/04/2024 2:30 pm\nb.jpg,,41,36,32,,'
  const args = { origin: 'IMAGE', key: 'id', subject: 'who', srgb: [['r', 'g', 'b']], background: 'bg', time: 't' }
  const { warnings } = await importReadings('out', file, {
    ...args,
    dateOrder: 'MONTH_FIRST',
    fixed: { environment: '=lab' },
  })
  expect(warnings).toEqual(['Row 3 of t.csv has no value in "t".', 'Row 3 of t.csv has no value in "bg".'])
  const fields = 'image subject time environment background hex'
  const stored = await readingsIn('out', fields)
  expect(stored[1]).toEqual({
    image: 'a',
    subject: 's1',
    time: '2024-03-04T14:30:00.000Z',
    environment: '=lab',
    background: 49.5,
    hex: '#a07e56',
  })
  const exported = await (await api.operator.fetch('/datasets/out/exports/readings?name=m')).text()
  const columns = Object.fromEntries(
    ['key', 'subject', 'site', 'side', 'repeat', 'time', 'environment', 'background'].map((name) => [name, name]),
  )
  const again = { origin: 'IMAGE', ...columns, lab: [['l', 'a', 'b']] }
  expect(await importReadings('out', exported, again)).toMatchObject({ changed: false })
  await importReadings('in', exported, again)
  expect(await readingsIn('in', fields)).toEqual(stored)
})

describe.skipIf(!hasPublicData)('public data', () => {
  test("PAISKINTONE's 36 save files hold 694 readings", async () => {
    const folder = (...name: string[]) => publicData('paiskintone', 'raw_cmf', ...name)
    const files = Object.fromEntries(readdirSync(folder()).map((name) => [name, readFileSync(folder(name))]))
    const args = { subjectPattern: 'SKIN\\d+' }
    expect(await importReadings('pai', files, args)).toMatchObject({ keysCreated: 36, valuesAdded: 694, warnings: [] })
    const set = await setOf(
      'pai',
      `sites
      right: readings(subject: "SKIN25") { nodes { side } }
      july: readings(subject: "SKIN09", first: 1) { nodes { time } }
      readings(subject: "SKIN01") { nodes { site repeat time melanin erythema srgb ita lab { l a b } } }`,
    )
    expect(set.sites).toEqual(['Bicep', 'Forearm', 'Leg', 'Neck'])
    expect(set.right.nodes.filter(({ side }: { side: string }) => side === 'RIGHT')).toHaveLength(5)
    expect(set.july.nodes[0].time).toMatch(/^2023-07-04/)
    // The ITA is the instrument's own, from unrounded values.
    expect(set.readings.nodes.at(-1)).toEqual({
      site: 'Neck',
      repeat: 5,
      time: '2023-06-22T13:56:24.000Z',
      melanin: 29.13,
      erythema: 12.23,
      srgb: [190, 154, 136],
      ita: expect.closeTo(56.05, 1),
      lab: { l: 66.38, a: 4.76, b: 11.02 },
    })
    await expect(importReadings('pai', files, { subject: 'who' })).rejects.toThrow('--subject-pattern')
  })

  test("MSKCC's table gives its image colours, and each site's triplicates once", async () => {
    const file = { 's7.csv': readFileSync(publicData('mskcc', 's7.csv')) }
    const owners = { key: 'isic_id', subject: 'tag_id' }
    const images = {
      ...owners,
      name: 'image',
      origin: 'IMAGE',
      lab: [['img_l', 'img_a', 'img_b']],
      device: 'dermoscopic_type',
    }
    const { warnings } = await importReadings('mskcc', file, images)
    expect(warnings).toEqual([expect.stringMatching(/^3 rows, from row 1369 .* "not-available"/)])
    expect(await setOf('mskcc', 'count imageCount', 'image')).toEqual({ count: 1838, imageCount: 1838 })

    const meter = {
      subject: 'tag_id',
      site: 'anatomic_site',
      lab: [1, 2, 3].map((n) => [`l_${n}`, `a_${n}`, `b_${n}`]),
    }
    await importReadings('mskcc', file, meter)
    // 474 sites, of which one was measured once.
    expect(await setOf('mskcc', 'count groundTruth(search: "104514") { nodes { lab { l } } }')).toEqual({
      count: 3 * 474 - 2,
      groundTruth: { nodes: [{ lab: { l: expect.closeTo(64.667, 2) } }] },
    })
    expect(await importReadings('mskcc', file, { ...meter, ...owners })).toMatchObject({ changed: false })
  })
})
