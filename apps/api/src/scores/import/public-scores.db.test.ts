// The score files that bob.bio.base and pyeer test themselves with.
import { readFileSync } from 'node:fs'
import { equalErrorRate } from '@tonemark/core'
import { describe, expect, test } from 'vitest'
import { hasPublicData, publicData } from '../../../../../test/support/requirements.ts'
import { useApi } from '../../../test/api.ts'
import { exportScores, importLists, importScores, PAIR_COLUMNS, SUBJECT_COLUMNS } from '../../../test/score-imports.ts'
import { newSlug } from '../../../test/tables.ts'
import { Snapshot } from '../../analysis/snapshot.ts'
import { samplesOf, similaritiesOf } from '../load-scores.ts'
import { openScoreSet } from '../score-sets.ts'

describe.skipIf(!hasPublicData)('public score files', () => {
  const api = useApi()
  const read = (...path: string[]) => readFileSync(publicData('scores', ...path))

  async function stored(slug: string) {
    const dataset = await api.platform.prisma.dataset.findUniqueOrThrow({ where: { slug } })
    const snapshot = new Snapshot(api.platform, dataset)
    const set = await openScoreSet(snapshot, 'm')
    const { mated, nonMated } = await similaritiesOf(snapshot, set)
    return { dataset, eer: equalErrorRate(mated, nonMated)!.rate, samples: await samplesOf(snapshot, set) }
  }

  test.each(['dev-4col.txt', 'dev-5col.txt'])('%s gives all its probes one name, and loses none', async (name) => {
    const slug = newSlug()
    const { scores } = await importScores(api.operator, slug, read('bob', name), { format: 'BOB' })
    expect(scores).toMatchObject({ mated: 390, nonMated: 520, selfComparisons: 0 })
    const { dataset, eer, samples } = await stored(slug)
    expect(eer).toBeCloseTo(0.066987, 6)
    expect([dataset.imageCount, samples.subject.includes(-1)]).toEqual([0, false])
    const columns = { ...PAIR_COLUMNS, ...SUBJECT_COLUMNS, mated: 'mated' }
    const again = await importScores(api.operator, slug, await exportScores(api.operator, slug), columns)
    expect(again).toMatchObject({
      changed: false,
      warnings: expect.not.arrayContaining([expect.stringContaining('No key')]),
    })
  })

  test('scores-cmc-4col.txt has 100 probes of 20 subjects, each against 20 references', async () => {
    const slug = newSlug()
    const summary = await importScores(api.operator, slug, read('bob', 'scores-cmc-4col.txt'), { format: 'BOB' })
    expect(summary).toMatchObject({ warnings: [], scores: { mated: 100, nonMated: 1900, samples: 120, repeated: 0 } })
    expect((await stored(slug)).dataset).toMatchObject({ imageCount: 100, subjectCount: 20 })
  })

  test.each([
    ['exp1', 0.080963],
    ['exp2', 0.044466],
  ])("pyeer's %s has the equal error rate %d", async (name, eer) => {
    const slug = newSlug()
    await importLists(api.operator, slug, read('pyeer', `${name}_true.txt`), read('pyeer', `${name}_false.txt`))
    expect((await stored(slug)).eer).toBeCloseTo(eer, 6)
  })
})
