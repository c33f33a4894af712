// Both tests assume independent rows, which one subject's images are not. So each subject counts once.
import { type ChiSquared, chiSquaredTest } from '../stats/chi-squared.ts'
import { crossProducts, type Factor } from '../stats/cross-products.ts'
import { type FTest, linearModel, nestedF } from '../stats/linear-model.ts'
import { oneRowEach, rowsOf, type ValiditySample, withGroup } from './sample.ts'

export interface LabelTests {
  n: number
  /** Of category against group. */
  chiSquared: ChiSquared | null
  /** Of the model of L* on both, against that on the other alone. */
  addingGroup: FTest | null
  addingCategory: FTest | null
}

export const factorOf = (codes: Int32Array): Factor => ({
  codes,
  levels: codes.reduce((most, code) => Math.max(most, code), -1) + 1,
})

export function labelTests(sample: ValiditySample): LabelTests {
  const rows = oneRowEach(sample, withGroup(sample, rowsOf(sample, {})))
  const [category, group] = [factorOf(sample.categoryOf), factorOf(sample.groupOf)]
  const counts = Array.from({ length: category.levels }, () => new Array<number>(group.levels).fill(0))
  for (const row of rows) counts[category.codes[row]!]![group.codes[row]!]!++
  const products = crossProducts(sample.lightness, [category, group], rows)
  const both = linearModel(products)
  return {
    n: rows.length,
    chiSquared: chiSquaredTest(counts),
    addingGroup: nestedF(linearModel(products, [0]), both),
    addingCategory: nestedF(linearModel(products, [1]), both),
  }
}
