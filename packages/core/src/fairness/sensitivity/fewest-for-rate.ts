// The exact tipping point of a share of correct predictions, for labels of images and groups of any size.
//
// The gap is erased when (high's hits / low's hits) × (low's misses / high's misses) ≤ 1. Only three kinds of move
// lower either ratio: from its top to its bottom, out of its top, and into its bottom. The first does the work of both
// others, so it is used up first. The ratio is linear-fractional in the split between the other two, so the best split
// uses up one of them first. What is left to choose is how many moves each ratio gets.
import { type Metric, METRICS } from '../metrics.ts'
import type { Candidates } from './candidates.ts'
import type { Move } from './relabelling.ts'
import { HIGH, LOW, OWN, type Sides } from './two-groups.ts'

export const RATES: Metric[] = ['ACCURACY', 'SENSITIVITY', 'SPECIFICITY']

interface Ratio {
  top: number
  bottom: number
  across: Move[]
  leaving: Move[]
  joining: Move[]
}

/** A ratio after some moves, and how many of each kind those are. */
type Lowered = Record<keyof Ratio, number>

const movesIn = ({ across, leaving, joining }: Ratio): number => across.length + leaving.length + joining.length

function lowered(ratio: Ratio, moves: number): Lowered {
  const across = Math.min(moves, ratio.across.length)
  const rest = moves - across
  const split = (leaving: number): Lowered => ({
    top: ratio.top - across - leaving,
    bottom: ratio.bottom + moves - leaving,
    across,
    leaving,
    joining: rest - leaving,
  })
  const [fewest, most] = [split(Math.max(rest - ratio.joining.length, 0)), split(Math.min(rest, ratio.leaving.length))]
  // A top of 0 erases the gap even over a bottom of 0.
  return most.top === 0 || most.top * fewest.bottom < fewest.top * most.bottom ? most : fewest
}

/** The ratio of misses, then that of hits. */
function ratiosOf(sides: Sides, { units, starts, category }: Candidates, metric: Metric): Ratio[] {
  const { truth, correct } = sides.relabelling.sample.outcomes
  const [needed] = METRICS[metric].needs
  const counts = (image: number): boolean => needed === undefined || truth[image] === needed
  const ratios = [0, 1].map((): Ratio => ({ top: 0, bottom: 0, across: [], leaving: [], joining: [] }))
  const [topOf, bottomOf] = [
    [LOW, HIGH],
    [HIGH, LOW],
  ] as const
  correct.forEach((hit, image) => {
    if (!counts(image)) return
    if (sides.of(image, OWN) === topOf[hit]) ratios[hit]!.top++
    if (sides.of(image, OWN) === bottomOf[hit]) ratios[hit]!.bottom++
  })
  units.forEach((image, candidate) => {
    const hit = correct[image]!
    const from = sides.of(image, OWN)
    if (!counts(image) || from === bottomOf[hit]) return
    let option = starts[candidate + 1]! - 1
    while (option > starts[candidate]! && sides.of(image, category[option]!) !== bottomOf[hit]) option--
    const [leaves, joins] = [from === topOf[hit], sides.of(image, category[option]!) === bottomOf[hit]]
    const kind = leaves && joins ? 'across' : leaves ? 'leaving' : joins ? 'joining' : null
    if (kind) ratios[hit]![kind].push({ image, category: category[option]! })
  })
  return ratios
}

/** The fewest moves that erase the gap or empty one of its groups. If none do, all the moves that help. */
export function fewestForRate(
  sides: Sides,
  candidates: Candidates,
  metric: Metric,
): { moves: Move[]; enough: boolean } {
  const [misses, hits] = ratiosOf(sides, candidates, metric) as [Ratio, Ratio]
  const erases = (ofMisses: number, ofHits: number): boolean => {
    const [a, b] = [lowered(misses, ofMisses), lowered(hits, ofHits)]
    return a.top * b.top <= a.bottom * b.bottom
  }
  let best = { ofMisses: movesIn(misses), ofHits: movesIn(hits) }
  const enough = erases(best.ofMisses, best.ofHits)
  // The more moves one ratio gets, the fewer the other needs.
  for (let ofMisses = 0, ofHits = movesIn(hits); enough && ofMisses <= movesIn(misses); ofMisses++) {
    if (!erases(ofMisses, ofHits)) continue
    while (ofHits > 0 && erases(ofMisses, ofHits - 1)) ofHits--
    if (ofMisses + ofHits < best.ofMisses + best.ofHits) best = { ofMisses, ofHits }
  }
  const chosen = (ratio: Ratio, moves: number): Move[] =>
    (['across', 'leaving', 'joining'] as const).flatMap((kind) => ratio[kind].slice(0, lowered(ratio, moves)[kind]))
  return { moves: [...chosen(misses, best.ofMisses), ...chosen(hits, best.ofHits)], enough }
}
