// Moves that erase the gap, for any metric. Each round ranks the candidates by how much each alone would lower the
// signed difference, and takes them in turn until it has done its share. Every move's effect is computed exactly.
import type { Candidates } from './candidates.ts'
import { type Move, ROUNDING } from './relabelling.ts'
import type { RunningValue } from './running-value.ts'
import { type AnySides, TwoGroups } from './two-groups.ts'

/** A small audit is ranked again after every move, and a large one only a few times. */
const [MIN_ROUNDS, MAX_ROUNDS, TRIALS] = [3, 64, 100_000]
/** For the moves that were put off, where the planned rounds did not erase the gap. */
const EXTRA_ROUNDS = 3
/** A move waits for the next round if those before it have left it less than this share of its effect. */
const STILL_WORTH = 0.5

const plannedRounds = (options: number): number =>
  Math.min(Math.max(Math.floor(TRIALS / options), MIN_ROUNDS), MAX_ROUNDS)

/** The most options that are tried, where there are up to so many. */
export const greedyTrials = (options: number): number => 2 * options * (plannedRounds(options) + EXTRA_ROUNDS)

/** Stops when the gap is erased or no move helps. A single move that erases it is always found. */
export function greedyMoves(
  sides: AnySides,
  candidates: Candidates,
  emptyGroup: () => RunningValue,
  minSubjects: number,
): Move[] {
  const { units, starts, category } = candidates
  const groups = new TwoGroups(sides, emptyGroup)
  const [gains, choices] = [new Float64Array(units.length), new Int16Array(units.length)]
  const moved = new Uint8Array(units.length)
  const moves: Move[] = []

  function ranked(): Int32Array {
    const now = groups.difference()
    gains.fill(ROUNDING)
    units.forEach((unit, candidate) => {
      if (moved[candidate]) return
      for (let option = starts[candidate]!; option < starts[candidate + 1]!; option++) {
        const gain = now - groups.differenceIf(unit, category[option]!, minSubjects)
        if (!(gain > gains[candidate]!)) continue
        gains[candidate] = gain
        choices[candidate] = category[option]!
      }
    })
    const helping = units.map((_, candidate) => candidate).filter((candidate) => gains[candidate]! > ROUNDING)
    return helping.sort((a, b) => gains[b]! - gains[a]! || a - b)
  }

  const rounds = plannedRounds(category.length)
  for (let left = rounds; left > -EXTRA_ROUNDS && groups.difference() > ROUNDING; left--) {
    const goal = groups.difference() * (1 - 1 / Math.max(left, 1)) + ROUNDING
    const before = moves.length
    for (const candidate of ranked()) {
      const [unit, choice] = [units[candidate]!, choices[candidate]!]
      const gain = groups.difference() - groups.differenceIf(unit, choice, minSubjects)
      if (!(gain >= gains[candidate]! * STILL_WORTH)) continue
      groups.relabel(unit, choice)
      moved[candidate] = 1
      moves.push({ image: sides.firstImage(unit), category: choice })
      if (groups.difference() <= goal) break
    }
    if (moves.length === before) break
  }
  return moves
}
