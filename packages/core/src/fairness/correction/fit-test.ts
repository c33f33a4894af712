// Pearson's statistic over the patterns. Its chi-squared distribution fails for sparse tables and for several images
// a subject, so it is compared with resamples of the subjects, whose residuals are centred on those observed.
import { type JointModel, logsOf, readPattern } from './joint-model.ts'
import { forEachLabel, imagesPerSubject, type Patterns } from './patterns.ts'

export interface FitTest {
  statistic: number
  /** The statistic's mean under the model: its degrees of freedom, where images are independent. */
  df: number
  p: number
  /**
   * Every image has as many ratings as every other, under each confusion matrix. If not, a small p may only mean that
   * images were chosen for more ratings by their labels or outcomes, which does not bias the fit.
   */
  evenlyRated: boolean
}

/** A pattern that is expected in fewer subjects is pooled with the other rare ones. */
const MIN_EXPECTED = 5

/** The images that have the same number of ratings under each matrix. Who rates what is taken as given. */
interface Design {
  members: number[]
  /** The members that are cells of their own, with the log of the number of orders that their ratings can come in. */
  cells: { pattern: number; logOrders: number }[]
}

function designsOf(patterns: Patterns): Design[] {
  const designs = new Map<string, Design>()
  for (const pattern of patterns.tally.cells) {
    const ratings = new Map<number, number>()
    let logOrders = 0
    forEachLabel(patterns, pattern, (matrix, _, times) => {
      const before = ratings.get(matrix) ?? 0
      for (let more = 1; more <= times; more++) logOrders += Math.log((before + more) / more)
      ratings.set(matrix, before + times)
    })
    const key = [...ratings].join()
    const design = designs.get(key) ?? designs.set(key, { members: [], cells: [] }).get(key)!
    design.members.push(pattern)
    design.cells.push({ pattern, logOrders })
  }
  return [...designs.values()]
}

/** For each design, its cells and then the rest. */
function compare(
  { patterns, classes }: JointModel,
  designs: Design[],
  parameters: Float64Array,
  counts: Float64Array,
): { expected: number; residual: number }[][] {
  const [logs, chances] = [logsOf(parameters), new Float64Array(classes.length)]
  return designs.map(({ members, cells }) => {
    const images = members.reduce((sum, pattern) => sum + counts[pattern]!, 0)
    const rest = { expected: images, residual: 0 }
    const compared = cells.map(({ pattern, logOrders }) => {
      const expected = images * Math.exp(logOrders + readPattern(patterns, logs, pattern, chances))
      rest.expected -= expected
      rest.residual -= counts[pattern]! - expected
      return { expected, residual: counts[pattern]! - expected }
    })
    return [...compared, rest]
  })
}

export interface OpenFitTest {
  add(refit: Float64Array, counts: Float64Array): void
  conclude(): FitTest
}

/** Null where the cells are too few to leave a degree of freedom. */
export function openFitTest(model: JointModel, fit: Float64Array): OpenFitTest | null {
  const { counts } = model.patterns.tally
  const least = MIN_EXPECTED * imagesPerSubject(model.patterns)
  const all = designsOf(model.patterns)
  const designs = compare(model, all, fit, counts)
    .map((compared, at) => ({
      ...all[at]!,
      cells: all[at]!.cells.filter((_, cell) => compared[cell]!.expected >= least),
    }))
    .filter(({ cells }) => cells.length > 0)
  const observed = compare(model, designs, fit, counts).flat()
  const freeCells = observed.filter(({ expected }) => expected >= least).length - designs.length
  if (freeCells <= fit.length - model.simplexes.length) return null

  const pearson = (residual: (cell: number) => number): number =>
    observed.reduce((sum, { expected }, cell) => sum + residual(cell) ** 2 / Math.max(expected, least), 0)
  const statistic = pearson((cell) => observed[cell]!.residual)
  let [resamples, sum, asLarge] = [0, 0, 0]
  return {
    add(refit, resampled) {
      const compared = compare(model, designs, refit, resampled).flat()
      const byChance = pearson((cell) => compared[cell]!.residual - observed[cell]!.residual)
      resamples++
      sum += byChance
      if (byChance >= statistic) asLarge++
    },
    conclude: () => ({
      statistic,
      df: sum / resamples,
      p: (asLarge + 1) / (resamples + 1),
      evenlyRated: all.length === 1,
    }),
  }
}
