// A lower bound on the tipping point, for any metric.
//
// A mean changes by exactly the sum of the pulls that join and leave it, times its old size over its new. So k moves
// lower the difference by at most the k largest helpful pulls, times the most that k moves can shrink a class. The same
// holds for ECE with its kinks added, and for AUC with both classes shrinking and the pairs of two moved images added.
import type { Metric } from '../metrics.ts'
import type { Candidates } from './candidates.ts'
import { type Pulls, pullsOf } from './pulls.ts'
import { ELSEWHERE, HIGH, LOW, OWN, type Sides } from './two-groups.ts'

/** A term is one class of one of the two groups, at `side * 2 + class`. */
const TERMS = 4
/** Keeps the bound safe from rounding in a sum of many pulls. */
const MARGIN = 1e-9

/** A number of images in each term: the most for one candidate, and the sum over all. */
class Reach {
  private readonly most = new Float64Array(TERMS)
  private readonly total = new Float64Array(TERMS)

  add(term: number, images: number): void {
    this.most[term] = Math.max(this.most[term]!, images)
    this.total[term]! += images
  }

  of(term: number, moves: number): number {
    return Math.min(moves * this.most[term]!, this.total[term]!)
  }
}

/** Each candidate's most helpful pull, in rising order, and how many images the candidates can take out or move. */
function survey(
  sides: Sides,
  { units, starts, category }: Candidates,
  { classOf, groups }: Pulls,
): { gains: Float64Array; leaving: Reach; moving: Reach } {
  const [gains, leaving, moving] = [new Float64Array(units.length), new Reach(), new Reach()]
  const [gain, left, moved] = [new Float64Array(TERMS), new Float64Array(TERMS), new Float64Array(TERMS)]
  function count(image: number, side: number, sign: number): void {
    if (side === ELSEWHERE) return
    const { pull, kink } = groups[side]!
    const term = side * 2 + classOf(image)
    gain[term]! += side === HIGH ? -sign * pull(image) : sign * pull(image) + (kink?.(image, sign) ?? 0)
    moved[term]!++
    if (sign < 0) left[term]!++
  }
  units.forEach((unit, candidate) => {
    for (let option = starts[candidate]!; option < starts[candidate + 1]!; option++) {
      for (let at = sides.units.starts[unit]!; at < sides.units.starts[unit + 1]!; at++) {
        const image = sides.units.images[at]!
        const from = sides.of(image, OWN)
        const to = sides.of(image, category[option]!)
        if (from === to) continue
        count(image, from, -1)
        count(image, to, 1)
      }
      // The terms shrink by different factors, so harm in one cannot be set against help in another.
      let helpful = 0
      for (let term = 0; term < TERMS; term++) {
        helpful += Math.max(gain[term]!, 0)
        leaving.add(term, left[term]!)
        moving.add(term, moved[term]!)
        gain[term] = left[term] = moved[term] = 0
      }
      gains[candidate] = Math.max(gains[candidate]!, helpful)
    }
  })
  return { gains: gains.sort(), leaving, moving }
}

/** No fewer moves erase the gap. One more than there are candidates if none can. */
export function fewestPossible(sides: Sides, candidates: Candidates, metric: Metric): number {
  const pulls = pullsOf(sides, metric)
  const { gains, leaving, moving } = survey(sides, candidates, pulls)
  const size = (term: number): number => pulls.groups[term >> 1]!.sizes[term & 1]!
  const shrinking = (term: number, moves: number): number =>
    size(term) / Math.max(size(term) - leaving.of(term, moves), 1)

  for (let moves = 1, gain = 0; moves <= gains.length; moves++) {
    gain += gains[gains.length - moves]!
    let factor = 1
    let pairs = 0
    for (let term = 2 * HIGH; term <= 2 * LOW; term += 2) {
      const negatives = shrinking(term, moves)
      const positives = shrinking(term + 1, moves)
      factor = Math.max(factor, metric === 'AUC' ? negatives * positives : Math.max(negatives, positives))
      if (metric === 'AUC')
        pairs += (moving.of(term, moves) * moving.of(term + 1, moves)) / (size(term) * size(term + 1))
    }
    if (factor * (gain + pairs) >= sides.extremes.gap - MARGIN) return moves
  }
  return gains.length + 1
}
