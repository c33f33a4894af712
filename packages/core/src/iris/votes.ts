// The vote rules of Dantcheva, Erdogmus and Dugelay, "On the Reliability of Eye Color Classification as a Soft
// Biometrics Trait", section 2.2. They overlap, and are applied in the order 1, 3, 2.

export type VoteRule = 'MOSTLY_BLACK' | 'BROWN_AND_GREEN' | 'SECOND_STRONGEST' | 'MAJORITY'

export interface VoteRules {
  /** The positions of these colours on the scale, or -1. A rule that names a missing one never applies. */
  black: number
  brown: number
  green: number
  /** How far the shares of brown and green may differ and still be "in the same range", which the paper leaves open. */
  sameRange: number
}

export const DEFAULT_SAME_RANGE = 0.05
const MOSTLY = 0.7
const HALF = 0.5
/** Shares are sums of fractions, so one that lies on a limit may miss it by rounding. */
const ROUNDING = 1e-9

export function voteRulesOf(categories: string[], sameRange = DEFAULT_SAME_RANGE): VoteRules {
  const find = (colour: string): number => categories.findIndex((value) => value.toLowerCase() === colour)
  return { black: find('black'), brown: find('brown'), green: find('green'), sameRange }
}

/** Of equal shares, the earlier category is the stronger. */
export function decideColour(shares: number[], rules: VoteRules): { category: number; rule: VoteRule } {
  const { black, brown, green, sameRange } = rules
  const [first, second] = [...shares.keys()].sort((a, b) => shares[b]! - shares[a]!) as [number, number]
  if (first !== black) return { category: first, rule: 'MAJORITY' }
  if (shares[black]! > MOSTLY + ROUNDING) return { category: black, rule: 'MOSTLY_BLACK' }
  if (shares[black]! >= HALF - ROUNDING) return { category: black, rule: 'MAJORITY' }
  // A blue eye has almost no brown and almost no green, which are thus in the same range. The rule cannot mean that.
  // Nor can it give a green that no pixel voted for, as under a model that has never seen one.
  const contend = brown >= 0 && (shares[green] ?? 0) > 0 && (second === brown || second === green)
  return contend && Math.abs(shares[brown]! - shares[green]!) <= sameRange + ROUNDING
    ? { category: green, rule: 'BROWN_AND_GREEN' }
    : { category: second, rule: 'SECOND_STRONGEST' }
}
