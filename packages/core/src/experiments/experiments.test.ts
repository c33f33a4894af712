import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import recorded from '../../fixtures/experiment.json' with { type: 'json' }
import { seededRandom } from '../stats/resampling.ts'
import { armsOf, EXPERIMENT_METRICS, metricTable, type RunFigures, runFigures } from './results.ts'
import { largestSizes, planSplits, type Pool } from './splits.ts'

const PAPER = { trainSize: 165, testSize: 50 }

/** So many images in each cell, which is `2 * group + class`, and each its own subject. */
function poolOf(cells: number[]): Pool {
  const cellOf = cells.flatMap((count, cell) => Array<number>(count).fill(cell))
  return {
    group: Int32Array.from(cellOf, (cell) => cell >> 1),
    positive: Uint8Array.from(cellOf, (cell) => cell & 1),
    cluster: Int32Array.from(cellOf.keys()),
    groupCount: cells.length / 2,
  }
}
const spread = (counts: number[]) => Math.max(...counts) - Math.min(...counts)

describe('splits', () => {
  const designs = fc.record({
    groups: fc.integer({ min: 2, max: 4 }),
    trainSize: fc.integer({ min: 10, max: 61 }),
    testSize: fc.integer({ min: 2, max: 21 }),
    subjects: fc.integer({ min: 200, max: 2000 }),
    seed: fc.nat(),
  })

  test('are of equal size and balance, and no subject crosses one', () => {
    const property = fc.property(designs, ({ groups, subjects, seed, ...sizes }) => {
      const random = seededRandom(seed)
      const pool = poolOf(Array.from({ length: 2 * groups }, () => 110 + Math.floor(90 * random())))
      // Subjects have images of several groups and of both classes.
      pool.cluster = pool.cluster.map(() => Math.floor(subjects * random()))
      const arms = armsOf(groups, [[0, 1]])
      const [{ test, arms: drawn }] = planSplits(pool, arms, sizes, [seed])!
      const positives = (images: number[]) => images.filter((image) => pool.positive[image])
      const byGroup = (images: number[]) =>
        arms[0]!.groups.map((group) => images.filter((image) => pool.group[image] === group).length)

      expect(new Set(byGroup(test))).toEqual(new Set([sizes.testSize]))
      expect(new Set(byGroup(positives(test)))).toEqual(new Set([sizes.testSize >> 1]))
      drawn.forEach(({ train, validation }, at) => {
        const all = [...train, ...validation]
        expect([new Set(all).size, positives(all).length]).toEqual([sizes.trainSize, sizes.trainSize >> 1])
        const held = Math.round(sizes.trainSize / 5)
        expect([validation.length, positives(validation).length]).toEqual([held, held >> 1])
        expect(all.filter((image) => !arms[at]!.groups.includes(pool.group[image]!))).toEqual([])
        const clusters = [train, validation, test].flatMap((side) => [...new Set(side.map((one) => pool.cluster[one]))])
        expect(new Set(clusters).size).toBe(clusters.length)
        if (at > 0) return
        for (const some of [all, positives(all), validation]) expect(spread(byGroup(some))).toBeLessThanOrEqual(1)
      })
    })
    fc.assert(property, { seed: 1, numRuns: 60 })
  })

  test("a seed's split is its own, and every image gets its turn", () => {
    const [pool, arms] = [poolOf([30, 30, 30, 30]), armsOf(2, [])]
    const plan = (seeds: number[]) => planSplits(pool, arms, { trainSize: 20, testSize: 20 }, seeds)!
    const splits = plan([...Array(40).keys()])
    expect(plan([7])).toEqual([splits[7]])
    expect(new Set(splits.map(({ test }) => String(test))).size).toBe(40)
    expect(new Set(splits.flatMap(({ test }) => test)).size).toBe(120)
  })

  test('a merged arm takes its groups as they come', () => {
    const pool = poolOf([900, 900, 150, 150, 150, 150])
    const [split] = planSplits(pool, armsOf(3, [[0, 1]]), PAPER, [1])!
    // 875 of the 1,000 that are left of each class.
    expect(split!.arms[4]!.train.filter((image) => pool.group[image] === 0).length / 132).toBeCloseTo(0.875, 1)
  })

  test("the paper's design needs 108 and 107 of the smallest group, and with fewer the largest is named", () => {
    const arms = armsOf(3, [[0, 1]])
    const withLast = (...last: number[]) => poolOf([500, 500, 300, 300, ...last])
    expect(planSplits(withLast(108, 107), arms, PAPER, [1, 2])).toHaveLength(2)
    expect(planSplits(withLast(107, 107), arms, PAPER, [1])).toBeNull()
    // 60 less 25 leaves 35 positives; 60 less 14 leaves 46.
    expect(largestSizes(withLast(200, 60), arms, PAPER, [1, 2])).toEqual([
      { trainSize: 71, testSize: 50 },
      { trainSize: 93, testSize: 28 },
    ])
    expect(largestSizes(withLast(200, 20), arms, PAPER, [1])).toEqual([{ trainSize: 32, testSize: 8 }])
    expect(largestSizes(withLast(200, 5), arms, PAPER, [1])).toEqual([])
  })

  test('where the test size is what does not fit, a design is still named', () => {
    // 15 of each class, less the 5 that the smallest arm needs.
    expect(largestSizes(poolOf([15, 15, 15, 15]), armsOf(2, []), { trainSize: 20, testSize: 50 }, [1])).toEqual([
      { trainSize: 10, testSize: 20 },
    ])
  })

  test('a group whose images are all of one subject cannot be split', () => {
    const pool = poolOf([50, 50, 50, 50])
    pool.cluster.fill(-1, 100)
    expect(largestSizes(pool, armsOf(2, []), PAPER, [1])).toEqual([])
  })
})

describe('results', () => {
  const every = (values: number[]) => ({ AUC: values, BALANCED_ACCURACY: values, ECE: values })

  test("the paper's tabled means give its fairness gaps", () => {
    // prettier-ignore
    const tabled: RunFigures[] = [
      { AUC: [0.83, 0.86, 0.93], BALANCED_ACCURACY: [0.76, 0.81, 0.85], ECE: [0.21, 0.16, 0.13] },
      { AUC: [0.87, 0.87, 0.88], BALANCED_ACCURACY: [0.79, 0.80, 0.82], ECE: [0.17, 0.18, 0.17] },
      { AUC: [0.84, 0.89, 0.88], BALANCED_ACCURACY: [0.78, 0.83, 0.81], ECE: [0.17, 0.16, 0.14] },
      { AUC: [0.79, 0.88, 0.93], BALANCED_ACCURACY: [0.72, 0.83, 0.84], ECE: [0.25, 0.17, 0.14] },
    ]
    const tables = EXPERIMENT_METRICS.map((metric) => metricTable([tabled], armsOf(3, []), PAPER, metric))
    expect(tables.flatMap(({ balancedGap, perGroupGap }) => [balancedGap, perGroupGap])).toEqual(
      [0.1, 0.06, 0.09, 0.05, 0.08, 0.03].map((gap) => expect.closeTo(gap, 12)),
    )
    expect(tables[0]!.cells[0]![0]).toMatchObject({ sd: null })
    expect(tables[0]!.comparisons[0]).toMatchObject({ independent: null, paired: null })
  })

  test.each(recorded.tests)("t-tests equal SciPy's", ({ a, b, sd, ...tests }) => {
    // The first group's own arm has a, and the balanced and merged arms have b.
    const runs = a.map((own, seed) => [b[seed]!, own, 0.5, b[seed]!].map((value) => every([value, 0.5])))
    const { cells, comparisons } = metricTable(runs, armsOf(2, [[0, 1]]), PAPER, 'AUC')
    expect(cells[1]![0]!.sd).toBeCloseTo(sd, 12)
    expect(comparisons.map(({ group, arm, baseline }) => [group, arm, baseline].join())).toEqual([
      '0,1,0',
      '1,2,0',
      '0,3,1',
      '1,3,2',
    ])
    for (const name of ['independent', 'paired', 'corrected'] as const) {
      const [own, merged] = [comparisons[0]![name]!, comparisons[2]![name]!]
      expect([own.t, -merged.t, own.df]).toEqual([...Array(2).fill(expect.closeTo(tests[name].t, 9)), tests[name].df])
      expect(own.p / tests[name].p).toBeCloseTo(1, 9)
      expect(comparisons[1]![name]).toBeNull()
    }
  })

  test("a run's figures equal scikit-learn's", () => {
    const { scores, positive, group, ...expected } = recorded.run
    const figures = runFigures(scores, positive, group, 2)
    for (const metric of ['AUC', 'BALANCED_ACCURACY'] as const) {
      expect(figures[metric]).toEqual(expected[metric].map((value) => expect.closeTo(value, 12)))
    }
    // All are 90% sure, and half are right.
    expect(runFigures([0.9, 0.9], [0, 1], [0, 0], 1).ECE[0]).toBeCloseTo(0.4, 12)
  })
})
