import fc from 'fast-check'
import { expect, test } from 'vitest'
import { useApi } from '../../../test/api.ts'
import { keysOf, runningStudy } from '../../../test/campaigns.ts'
import { awkwardText, fuzz, mutatedText } from '../../../test/fuzz.ts'
import { seedReadings } from '../../../test/readings.ts'
import { importScores, PAIR_COLUMNS } from '../../../test/score-imports.ts'
import { seed } from '../../../test/seed.ts'
import { importRatings } from '../../../test/tables.ts'

const api = useApi()

/** Lists, by the fields that lead to them. */
const LISTS = {
  '': 'auditLog datasets enrolments users',
  'dataset(slug: SLUG)':
    'auditLog campaigns images irisImages jobs members reports revisions selfReportLinks skinImages subjects',
  'dataset(slug: SLUG) { adjudication(panel: "p")': 'queue',
  'dataset(slug: SLUG) { bucketShift(a: "a", b: "b")': 'movedImages',
  'dataset(slug: SLUG) { campaign(name: "round-1")': 'flags participants',
  'dataset(slug: SLUG) { panel(name: "p")': 'images raters',
  'dataset(slug: SLUG) { readingSet(name: "r")': 'groundTruth readings',
  'dataset(slug: SLUG) { reliability(panel: "p")': 'disputedImages repeatingRaters',
  'dataset(slug: SLUG) { scoreSet(name: "m")': 'comparisons',
}

function queryOf(slug: string, way: string, list: string) {
  const opened = `query ($after: String) { ${way && `${way.replace('SLUG', `"${slug}"`)} {`} ${list}(after: $after) { nodes { __typename`
  return opened + ' }'.repeat(opened.split('{').length - 1)
}

test('any cursor gives a page, or is called no cursor of its list', async () => {
  const { slug } = await runningStudy(api, { images: 2 })
  const keys = keysOf(2)
  await seed(api.platform, slug, { keys, subjects: ['s', 's'], labels: { a: [1, 2], b: [1, 5] } })
  await importRatings(api.operator, slug, { 'p.csv': 'id,rater,type\nimage-0,r1,1\nimage-0,r2,5' })
  await importScores(api.operator, slug, 'probe,reference,score\nimage-0,image-1,0.5', PAIR_COLUMNS)
  await seedReadings(api.platform, slug, { name: 'r', origin: 'COLORIMETER' }, [{ subject: 's', l: 60, a: 10, b: 15 }])
  const queries = Object.entries(LISTS).flatMap(([way, lists]) =>
    lists.split(' ').map((list) => queryOf(slug, way, list)),
  )
  for (const query of queries) await api.operator.query(query)

  const cursors = fc.oneof(
    awkwardText(),
    mutatedText(['1', '999999999', '2147483648', '1 2', '99 9999999999999999', 'r1']),
  )
  await fuzz(60, fc.tuple(fc.noBias(fc.constantFrom(...queries)), cursors), async ([query, cursor]) => {
    const { errors = [] } = await api.operator.execute(query, { after: Buffer.from(cursor).toString('base64url') })
    for (const { extensions } of errors)
      expect(extensions).toMatchObject({ code: expect.stringMatching(/BAD_INPUT|CONFLICT/), field: 'after' })
  })
})
