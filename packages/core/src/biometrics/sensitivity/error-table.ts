// The comparisons of one kind at one threshold, counted by the two units that they join. A unit is a set of samples
// that no label separates, so any labelling's rates follow from the table without reading a score again.
//
// Errors are sparse, but comparisons are not: most evaluations compare every probe with every reference. So the table
// starts from that design, in which units u and v have `fill * (probes[u] * references[v] + probes[v] * references[u])`
// comparisons, and lists only the pairs that have an error or another number. It is exact for any design.
import { type ComparisonKind, type Comparisons, countBelow, sharedArray } from '../comparisons.ts'

export interface ErrorTable {
  /** How many of each unit's samples are ever a probe, and ever a reference. */
  probes: Int32Array
  references: Int32Array
  /** Comparisons for each probe and reference: a half where every two samples meet once, and 0 in a sparse design. */
  fill: number
  /** Unit u's pairs with itself and with later units are the entries from `starts[u]` up to `starts[u + 1]`. */
  starts: Int32Array
  partner: Int32Array
  errors: Int32Array
  /** Comparisons beyond those of the design. Often negative. */
  surplus: Float64Array
}

const sum = (values: Int32Array): number => values.reduce((total, value) => total + value, 0)

type Design = Pick<ErrorTable, 'probes' | 'references' | 'fill'>

/** Each comparison as twice its later unit, plus 1 for an error, in the order of its earlier unit. */
function byEarlierUnit(
  { similarity, probe, reference }: Comparisons,
  kind: ComparisonKind,
  threshold: number,
  unitOf: Int32Array,
  units: number,
): Design & { firsts: Int32Array; codes: Int32Array } {
  const [isProbe, isReference] = [new Uint8Array(unitOf.length), new Uint8Array(unitOf.length)]
  const firsts = new Int32Array(units + 1)
  for (let at = 0; at < probe.length; at++) {
    const earlier = Math.min(unitOf[probe[at]!]!, unitOf[reference[at]!]!)
    if (earlier < 0) continue
    firsts[earlier + 1]!++
    isProbe[probe[at]!] = isReference[reference[at]!] = 1
  }
  for (let unit = 0; unit < units; unit++) firsts[unit + 1]! += firsts[unit]!

  const [next, codes] = [firsts.slice(), new Int32Array(firsts[units]!)]
  const rejected = countBelow(similarity, threshold)
  const errorIfRejected = Number(kind === 'mated')
  for (let at = 0; at < probe.length; at++) {
    const a = unitOf[probe[at]!]!
    const b = unitOf[reference[at]!]!
    if (a < 0 || b < 0) continue
    codes[next[Math.min(a, b)]!++] = 2 * Math.max(a, b) + (at < rejected ? errorIfRejected : 1 - errorIfRejected)
  }

  const [probes, references] = [new Int32Array(units), new Int32Array(units)]
  unitOf.forEach((unit, sample) => {
    if (unit < 0) return
    probes[unit]! += isProbe[sample]!
    references[unit]! += isReference[sample]!
  })
  const fill = codes.length && Math.round((2 * codes.length) / (sum(probes) * sum(references))) / 2
  return { probes, references, fill, firsts, codes }
}

/** `unitOf` has each sample's unit, or -1 to leave it out. The errors of mated comparisons are false non-matches. */
export function errorTable(
  comparisons: Comparisons,
  kind: ComparisonKind,
  threshold: number,
  unitOf: Int32Array,
  units: number,
): ErrorTable {
  const { firsts, codes, ...design } = byEarlierUnit(comparisons, kind, threshold, unitOf, units)
  const { probes, references, fill } = design
  const playing = (role: Int32Array): Int32Array =>
    Int32Array.from(role.keys()).filter((unit) => fill * role[unit]! > 0)
  const [errorsWith, surplusWith] = [new Int32Array(units), new Float64Array(units)]

  function forEachEntry(visit: (unit: number, partner: number, errors: number, surplus: number) => void): void {
    const flush = (unit: number, partner: number): void => {
      if (errorsWith[partner] === 0 && surplusWith[partner] === 0) return
      visit(unit, partner, errorsWith[partner]!, surplusWith[partner]!)
      errorsWith[partner] = surplusWith[partner] = 0
    }
    let [laterReferences, laterProbes] = [playing(references), playing(probes)]
    for (let unit = 0; unit < units; unit++) {
      if (laterProbes[0] === unit) laterProbes = laterProbes.subarray(1)
      const asProbe = laterReferences.subarray(0, probes[unit] ? undefined : 0)
      const asReference = laterProbes.subarray(0, references[unit] ? undefined : 0)
      if (laterReferences[0] === unit) laterReferences = laterReferences.subarray(1)
      for (const partner of asProbe) surplusWith[partner]! -= fill * probes[unit]! * references[partner]!
      for (const partner of asReference) surplusWith[partner]! -= fill * probes[partner]! * references[unit]!
      for (let at = firsts[unit]!; at < firsts[unit + 1]!; at++) {
        errorsWith[codes[at]! >> 1]! += codes[at]! & 1
        surplusWith[codes[at]! >> 1]!++
      }
      for (const partner of asProbe) flush(unit, partner)
      for (const partner of asReference) flush(unit, partner)
      for (let at = firsts[unit]!; at < firsts[unit + 1]!; at++) flush(unit, codes[at]! >> 1)
    }
  }

  const starts = new Int32Array(units + 1)
  forEachEntry((unit) => starts[unit + 1]!++)
  for (let unit = 0; unit < units; unit++) starts[unit + 1]! += starts[unit]!
  const table = {
    ...{ ...design, starts },
    partner: sharedArray(Int32Array<SharedArrayBuffer>, starts[units]!),
    errors: sharedArray(Int32Array<SharedArrayBuffer>, starts[units]!),
    surplus: sharedArray(Float64Array<SharedArrayBuffer>, starts[units]!),
  }
  let entry = 0
  forEachEntry((_, partner, errors, surplus) => {
    table.partner[entry] = partner
    table.errors[entry] = errors
    table.surplus[entry++] = surplus
  })
  return table
}

const STEPS_TO_TABULATE = 30

export const errorTableSteps = ({ probe }: Comparisons): number => probe.length * STEPS_TO_TABULATE

export interface GroupErrors {
  errors: Float64Array
  comparisons: Float64Array
}

/** Of the comparisons whose two units are both in a group. `groupOf` has -1 for a unit in none. */
export function groupErrors(table: ErrorTable, groupOf: Int32Array, groups: number): GroupErrors {
  const { starts, partner, errors, surplus, probes, references, fill } = table
  const counts = { errors: new Float64Array(groups), comparisons: new Float64Array(groups) }
  const [probesIn, referencesIn] = [new Float64Array(groups), new Float64Array(groups)]
  for (let unit = 0; unit < groupOf.length; unit++) {
    const group = groupOf[unit]!
    if (group < 0) continue
    let wrong = 0
    let more = 0
    for (let at = starts[unit]!, end = starts[unit + 1]!; at < end; at++) {
      // 1 where the groups are equal, in place of a branch that would often be mispredicted.
      const same = (((groupOf[partner[at]!]! ^ group) & 0x7fffffff) - 1) >>> 31
      wrong += same * errors[at]!
      more += same * surplus[at]!
    }
    counts.errors[group]! += wrong
    counts.comparisons[group]! += more
    probesIn[group]! += probes[unit]!
    referencesIn[group]! += references[unit]!
  }
  probesIn.forEach((count, group) => (counts.comparisons[group]! += fill * count * referencesIn[group]!))
  return counts
}

/** NaN for a group without a comparison. */
export function groupRates(table: ErrorTable, groupOf: Int32Array, groups: number): Float64Array {
  const { errors, comparisons } = groupErrors(table, groupOf, groups)
  return errors.map((count, group) => count / comparisons[group]!)
}

/** Of one call of `groupRates`. */
export const groupRateSteps = ({ partner, probes }: ErrorTable): number => partner.length + 10 * probes.length
