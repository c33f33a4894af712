// The data are synthetic, except the four observers of Krippendorff's "Computing Krippendorff's alpha-reliability".
import { createHash } from 'node:crypto'
import { parseHTML } from 'linkedom'
import MarkdownIt from 'markdown-it'
import { describe, expect, test } from 'vitest'
import { Adjudicator } from '../../test/adjudication.ts'
import { useApi } from '../../test/api.ts'
import { runningStudy } from '../../test/campaigns.ts'
import { readReport, SAVE_REPORT, saveReport } from '../../test/reports.ts'
import { fakeJob, seed } from '../../test/seed.ts'
import { importRatings, newSlug } from '../../test/tables.ts'
import { reportBlobs } from './frozen-inputs.ts'
import { REPORT_LIMITS } from './limits.ts'
import { readRequest, saveReportJob } from './save-report.ts'

const api = useApi()
const resampling = { resamples: 50, seed: 7, level: 0.9 }
const agreement = (more = {}) => ({ agreement: { a: 'a', b: 'b', resampling, ...more } })
const reliability = (more = {}) => ({ reliability: { panel: 'p', resampling, ...more } })
const read = async (slug, fields) => (await api.operator.query(`{ dataset(slug: "${slug}") { ${fields} } }`)).dataset
const refusal = (code, message) => ({ code, message: expect.stringContaining(message) })
const keys = [...'12345678'].map((digit) => `photo-${digit}`)

/** On the first six images, scikit-learn gives a quadratic kappa of 0.377358. */
async function twoSources(more = {}) {
  const slug = newSlug()
  await seed(api.platform, slug, {
    keys,
    labels: { a: [1, 2, 6, 6, 1, 2, -1, 3], b: [2, 6, 6, 2, 1, 2, 4, null] },
    subjects: [...'11234567'].map((digit) => `person-${digit}`),
    attributes: { site: [...'xxxyyyy', null] },
    ...more,
  })
  return slug
}

async function observers(names = ['A', 'B', 'C', 'D']) {
  const slug = newSlug()
  const rows = ['123321412...', '1233224125.3', '.3332342251.', '12332441251.'].flatMap((values, rater) =>
    [...values].flatMap((value, unit) => (value === '.' ? [] : `photo-${unit + 1},${names[rater]},${value}`)),
  )
  await importRatings(api.operator, slug, { 'r.csv': ['id,rater,type', ...rows].join('\n') }, { scale: '1,2,3,4,5' })
  return slug
}

const pagesOf = ({ html, markdown }) =>
  [html, `<html><body>${new MarkdownIt({ html: true, linkify: true }).render(markdown)}</body></html>`].map(
    (page) => parseHTML(page).document.body,
  )
const chartsOf = ({ markdown }) => [...markdown.matchAll(/base64,(.*)/g)].map(([, text]) => Buffer.from(text, 'base64'))

describe('what a report holds', () => {
  test('the figures of the same query, its resolved arguments, and inputs with their checksum', async () => {
    const slug = await twoSources()
    const { document, inputs, html, markdown } = await saveReport(api.operator, slug, [
      agreement({ grouping: '1-2,3-6', by: [{ attribute: 'site' }] }),
    ])
    const [section] = document.sections
    const args = 'a: "a", b: "b", resampling: { resamples: 50, seed: 7, level: 0.9 }'
    const live = await read(
      slug,
      `agreement(${args}) { n confusion quadraticKappa: kappa(weights: QUADRATIC) { value low high reason } }
       bucketShift(${args}, grouping: "1-2,3-6") { moved transitions movedShare { value low high } }`,
    )
    expect(section.figures).toMatchObject(live)
    expect(section.figures.agreement.quadraticKappa.value).toBeCloseTo(0.377358, 6)
    expect(section.figures.breakdown.map(({ name, n }) => [name, n])).toEqual([
      ['x', 3],
      ['y', 3],
      ['No value', 0],
    ])
    expect(section.arguments).toMatchObject({
      resampling,
      grouping: { buckets: [{ categories: ['1', '2'] }, { categories: ['3', '4', '5', '6'] }] },
    })
    expect(section.methods).toContain('90% percentile bootstrap intervals from 50 resamples (seed 7) of subjects')
    expect(inputs[0].split('\n').slice(0, 2)).toEqual(['key,subject,a,b,group', 'photo-1,person-1,1,2,x'])
    expect(inputs[0].split('\n').slice(7)).toEqual(['photo-7,person-6,-1,4,y', 'photo-8,person-7,3,,', ''])
    const sha256 = createHash('sha256').update(inputs[0]).digest('hex')
    expect(document).toMatchObject({ formatVersion: 1, inputs: [{ sha256, rowCount: 8 }] })
    for (const text of [html, markdown]) {
      for (const part of [sha256, '0.377', 'apparent types', 'We compared']) expect(text).toContain(part)
      expect(text).not.toContain('Synthetic')
    }
  })

  test('answers the five questions from provenance, or says "not recorded"', async () => {
    const slug = await twoSources()
    await api.operator.query(`mutation { describeSource(dataset: "${slug}", source: "b", method: SELF_REPORT,
      provenance: { raters: "Two", disputes: "By a third" }) { name } }`)
    const report = await saveReport(api.operator, slug, [agreement()])
    expect(report.document.labels).toMatchObject([
      { variable: 'Apparent Fitzpatrick type', raters: null, unknown: 1, unlabelled: 0, raterAgreement: null },
      { variable: 'Fitzpatrick type', method: 'SELF_REPORT', raters: 'Two', unknown: 0, unlabelled: 1 },
    ])
    for (const { textContent } of pagesOf(report)) {
      expect(textContent).toContain('Raters: not recorded. Disputes: not recorded.')
      expect(textContent).toContain('Raters: Two. Disputes: By a third.')
      expect(textContent).toContain('1 of the 8 that were seen.')
    }
  })

  test("a published source has its panel's agreement, whose ratings are frozen once", async () => {
    const slug = await observers()
    await new Adjudicator(api.operator, slug, 'p').publish({ source: 'a', model: 'MEDIAN' })
    const sections = [agreement({ b: 'p/A' }), reliability()]
    const { document, inputs } = await saveReport(api.operator, slug, sections)
    const published = { value: expect.closeTo(0.815, 3) }
    expect(document.labels.map(({ name }) => name)).toEqual(['a', 'p/A', 'p'])
    expect(document.labels[0]).toMatchObject({ raterAgreement: { panel: 'p', n: 11, alpha: published } })
    expect(document.labels[0].raters).toContain('4 raters')
    expect(document.sections[1].figures.onCategories).toMatchObject({ ordinalAlpha: published, ratingCount: 41 })
    expect(inputs.map((table) => table.split('\n').length - 2)).toEqual([12, 41])
    expect(inputs[1]).toMatch(/^key,subject,rater,rating,count,standing\nphoto-1,,A,1,1,counted\n/)
  })

  test('breaks reliability down by raters, and takes a panel of counts', async () => {
    const slug = await observers()
    const counts = {
      categories: [
        { category: '1', column: 'x' },
        { category: '2', column: 'y' },
      ],
    }
    await importRatings(api.operator, slug, { 'c.csv': 'id,x,y\nphoto-1,3,0\nphoto-2,1,2\n' }, { panel: 'c', counts })
    const { document, inputs } = await saveReport(api.operator, slug, [
      reliability({ raters: { names: ['A', 'B'] }, byRater: [{ kind: true }] }),
      reliability({ panel: 'c' }),
    ])
    expect(document.sections[0].figures.raterBreakdown).toMatchObject([
      { name: 'crowd', exact: { value: expect.closeTo(8 / 9) } },
    ])
    expect(inputs[0]).toContain('photo-1,,B,1,1,counted,crowd\nphoto-10,')
    expect(document.sections[1].figures.onCategories).toMatchObject({
      raterCount: null,
      exact: { value: expect.closeTo(2 / 3) },
    })
    expect(inputs[1]).toContain('photo-1,,,1,3,counted')
  })

  test('marks synthetic data, and says so where there is nothing to compare', async () => {
    const slug = await twoSources()
    await api.platform.prisma.dataset.update({ where: { slug }, data: { synthetic: true } })
    const report = await saveReport(api.operator, slug, [agreement({ where: { keys: [] } })])
    expect(report.document.dataset.synthetic).toBe(true)
    for (const { textContent } of pagesOf(report)) {
      expect(textContent).toMatch(/Synthetic data.*No image has a label from both.*All data were synthetic/s)
    }
    const { headers } = await api.operator.fetch(`${report.path}/inputs/1`)
    expect(headers.get('content-disposition')).toMatch(/filename="?synthetic-/)
  })
})

describe('a report stays as it was saved', () => {
  test('after labels are replaced and provenance is edited', async () => {
    const slug = await twoSources()
    const before = await saveReport(api.operator, slug, [agreement()])
    await seed(api.platform, slug, { keys, labels: { a: [2, 6, 6, 2, 1, 2, 4, 5] } }, { replace: true })
    await api.operator.query(
      `mutation { describeSource(dataset: "${slug}", source: "a", provenance: { raters: "9" }) { name } }`,
    )
    const { document } = await saveReport(api.operator, slug, [agreement()])
    expect([document.sections[0].figures.agreement.exact.value, document.labels[0].raters]).toEqual([1, '9'])
    expect(await readReport(api.operator, before.path)).toEqual(before)
  })

  test('after a running campaign gets more ratings and loses a rater', async () => {
    const study = await runningStudy(api, { images: 2, settings: { ratingsPerImage: 3 } })
    const [first, second, third] = await study.raters(3)
    await first.work(() => 1)
    await second.work(() => 2)
    const sections = [reliability({ panel: (await read(study.slug, 'panels { name }')).panels[0].name })]
    const before = await saveReport(api.operator, study.slug, sections)
    await third.work(() => 2)
    await study.updateRater(first, 'excluded', true)
    const after = await saveReport(api.operator, study.slug, sections)
    expect([before, after].map(({ document }) => document.sections[0].figures.onCategories.exact.value)).toEqual([0, 1])
    expect(after.document.dataset.revision).toBe(before.document.dataset.revision)
    expect(await readReport(api.operator, before.path)).toEqual(before)
  })

  test('when its job runs again', async () => {
    const slug = await twoSources()
    const job = await fakeJob(api.platform, slug)
    const request = readRequest('Twice', [agreement({ unknown: 'LEAVE_OUT' })])
    await saveReportJob.run(job, request)
    const before = await readReport(api.operator, `/datasets/${slug}/reports/${job.id}`)
    await saveReportJob.run(job, request)
    expect(await readReport(api.operator, before.path)).toEqual(before)
  })
})

describe('a report is fit to publish', () => {
  test('it names no image, subject or email address', async () => {
    const slug = await observers(['first@example.org', 'second@example.org', 'C', 'D'])
    await seed(api.platform, slug, { keys, subjects: keys.map((_, at) => `person-${at}`) })
    const where = { keys, keyContains: 'photo-', subjects: ['person-0', 'person-1', 'person-5'] }
    const report = await saveReport(api.operator, slug, [
      agreement({ a: 'p/first@example.org', b: 'p/second@example.org', where }),
      reliability({ where, raters: { names: ['first@example.org', 'C'] } }),
    ])
    for (const text of [report.html, report.markdown, report.json, chartsOf(report).join()]) {
      expect(text).not.toMatch(/photo-|person-|first@|second@|example/)
    }
    expect(report.document.sections[0].title).toBe('Agreement between "p/[address 1]" and "p/[address 2]"')
    expect(report.inputs[0]).toContain('key,subject,p/first@example.org,p/second@example.org\nphoto-1,person-0,1,1')
  })

  test("users' text stays text", async () => {
    const texts = ['<b>x</b>', 'a | b', '[a](b)', '=1+1', '&amp; "q" \\', '</svg><i>', '# *x* `y`', 'www.example.org']
    const [a, b] = ['<b>x', '=a|b&"']
    const slug = await twoSources({
      labels: { [a]: [1, 2, 3, 4, 5, 6, 1, 2], [b]: [1, 2, 3, 4, 5, 6, 6, 6] },
      attributes: { '<u>': texts },
    })
    const title = texts.join(' ')
    const report = await saveReport(api.operator, slug, [agreement({ a, b, by: [{ attribute: '<u>' }] })], title)
    expect(report.document.title).toBe(title)
    for (const page of pagesOf(report)) {
      expect(page.querySelector('h1').textContent).toBe(title)
      expect(page.querySelectorAll('a, i, u, em, code, script, h1 *, td b, th b, h2 *, h3 *')).toHaveLength(0)
      const rows = [...[...page.querySelectorAll('tbody')].at(-1).children]
      expect(rows.map((row) => row.firstElementChild.textContent).sort()).toEqual(texts.toSorted())
    }
    const drawn = [...pagesOf(report)[0].querySelectorAll('svg text')].map(({ textContent }) => textContent)
    expect(drawn).toEqual(expect.arrayContaining([a, b, ...texts]))
    expect(chartsOf(report).map(String)).toEqual(report.html.match(/(?<!class="phone">)<svg.*?<\/svg>/g))
    expect(report.inputs[0]).toContain(",'=1+1\n")
  })

  test('its HTML may run and load nothing', async () => {
    const { path, html } = await saveReport(api.operator, await twoSources(), [agreement()])
    const policy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
    const { headers } = await api.operator.fetch(`${path}/html`)
    expect(headers.get('content-security-policy')).toBe(`${policy}; frame-ancestors 'self'`)
    expect(html).toContain(policy)
    expect(html).not.toMatch(/<script|<link|\b(src|href)=|url\(|@import/)
  })
})

describe('access and limits', () => {
  const blobsOf = async (slug, id) =>
    reportBlobs((await api.platform.prisma.dataset.findUnique({ where: { slug } })).id, id)

  test('an analyst saves and reads, only an owner deletes, and nobody reaches it through another dataset', async () => {
    const [slug, other] = [await twoSources(), await twoSources()]
    const [analyst, colleague] = [await api.user({ [slug]: 'ANALYST' }), await api.user({ [slug]: 'ANALYST' })]
    const outsider = await api.user({ [slug]: 'ANNOTATOR', [other]: 'OWNER' })
    const { path, document } = await saveReport(analyst, slug, [agreement()], 'First')
    await saveReport(api.operator, slug, [agreement()], 'Second')
    const { pageInfo } = (await read(slug, 'reports(first: 1) { pageInfo { endCursor } }')).reports
    const fields = 'totalCount nodes { title savedBy sections { kind } url(format: JSON) inputs { url } }'
    expect((await read(slug, `reports(after: "${pageInfo.endCursor}") { ${fields} }`)).reports).toEqual({
      totalCount: 2,
      nodes: [
        {
          title: 'First',
          savedBy: 'ANALYST',
          sections: [{ kind: 'agreement' }],
          url: `${path}/json`,
          inputs: [{ url: `${path}/inputs/1` }],
        },
      ],
    })
    expect(await colleague.query(`{ job(id: "${document.id}") { id } }`)).toEqual({ job: null })
    for (const part of ['html', 'markdown', 'json', 'inputs/1']) {
      const tries = [
        colleague.request(`${path}/${part}`),
        outsider.request(`${path}/${part}`),
        outsider.request(`${path.replace(slug, other)}/${part}`),
      ]
      expect((await Promise.all(tries)).map(({ status }) => status)).toEqual([200, 403, 404])
    }
    expect((await analyst.request(`${path}/inputs/2`)).status).toBe(404)

    const remove = (dataset) => `mutation { deleteReport(dataset: "${dataset}", id: "${document.id}") }`
    await expect(analyst.query(remove(slug))).rejects.toMatchObject({ code: 'FORBIDDEN' })
    await expect(outsider.query(remove(other))).rejects.toMatchObject({ code: 'NOT_FOUND' })
    expect(await api.platform.blobs.has(await blobsOf(slug, document.id))).toBe(true)
    await api.operator.query(remove(slug))
    expect(await api.platform.blobs.has(await blobsOf(slug, document.id))).toBe(false)
    expect(await read(slug, `report(id: "${document.id}") { id }`)).toEqual({ report: null })
  })

  test('reports go with their dataset', async () => {
    const slug = await twoSources()
    const { id } = (await saveReport(api.operator, slug, [agreement()])).document
    const key = await blobsOf(slug, id)
    await api.operator.query(`mutation { deleteDataset(dataset: "${slug}", confirm: "${slug}") }`)
    expect([await api.platform.prisma.report.count({ where: { id } }), await api.platform.blobs.has(key)]).toEqual([
      0,
      false,
    ])
  })

  test('a bad request is refused with its cause, and stores nothing', async () => {
    const slug = await twoSources()
    const cases = [
      [[], refusal('BAD_INPUT', '1 to 10 sections')],
      [Array(11).fill(agreement()), refusal('LIMIT_EXCEEDED', '1 to 10 sections')],
      [[agreement(), {}], refusal('BAD_INPUT', 'Section 2 must have exactly one')],
      [[{ ...agreement(), ...reliability() }], refusal('BAD_INPUT', 'exactly one')],
      [[agreement(), agreement({ b: 'c' })], refusal('NOT_FOUND', 'Section 2: The dataset has no label source "c"')],
      [[agreement({ grouping: '1-9' })], { code: 'BAD_INPUT' }],
      [[agreement({ resampling: { resamples: 1e6 } })], refusal('LIMIT_EXCEEDED', 'resamples')],
    ]
    for (const [sections, error] of cases)
      await expect(saveReport(api.operator, slug, sections)).rejects.toMatchObject(error)
    await expect(saveReport(api.operator, slug, [agreement()], ' ')).rejects.toMatchObject(
      refusal('BAD_INPUT', 'title'),
    )
    expect(await read(slug, 'reports { totalCount }')).toEqual({ reports: { totalCount: 0 } })
  })

  test.for([
    ['inputCells', 31, 'inputs must not pass 31 cells'],
    ['megabytes', 0.001, 'document must not pass'],
    ['perDataset', 0, 'at most 0 reports'],
  ])('past the limit of %s nothing is left behind', async ([limit, value, message], { onTestFinished }) => {
    const [slug, usual] = [await twoSources(), { ...REPORT_LIMITS }]
    onTestFinished(() => void Object.assign(REPORT_LIMITS, usual))
    REPORT_LIMITS[limit] = value
    const job = await fakeJob(api.platform, slug)
    const run = saveReportJob.run(job, readRequest('Large', [agreement()]))
    await expect(run).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', message))
    expect(await api.platform.blobs.has(await blobsOf(slug, job.id))).toBe(false)
    if (limit !== 'perDataset') return
    const start = api.operator.query(SAVE_REPORT, { dataset: slug, title: 'More', sections: [agreement()] })
    await expect(start).rejects.toMatchObject(refusal('LIMIT_EXCEEDED', message))
  })
})
