import type { RunningValue } from '../../fairness/sensitivity/running-value.ts'
import type { ErrorTable } from './error-table.ts'

/** Unit u's entries, whichever end it is, are `entry[starts[u]]` up to `entry[starts[u + 1]]`. */
export interface Neighbours {
  starts: Int32Array
  entry: Int32Array
  /** The other end of each. */
  other: Int32Array
}

export function neighboursIn(table: ErrorTable): Neighbours {
  const units = table.probes.length
  function forEachEnd(visit: (unit: number, other: number, entry: number) => void): void {
    for (let unit = 0; unit < units; unit++) {
      for (let at = table.starts[unit]!; at < table.starts[unit + 1]!; at++) {
        visit(unit, table.partner[at]!, at)
        if (table.partner[at] !== unit) visit(table.partner[at]!, unit, at)
      }
    }
  }
  const starts = new Int32Array(units + 1)
  forEachEnd((unit) => starts[unit + 1]!++)
  for (let unit = 0; unit < units; unit++) starts[unit + 1]! += starts[unit]!
  const [next, entry, other] = [starts.slice(), new Int32Array(starts[units]!), new Int32Array(starts[units]!)]
  forEachEnd((unit, end, at) => {
    entry[next[unit]!] = at
    other[next[unit]!++] = end
  })
  return { starts, entry, other }
}

/** A group's error rate, kept exact as units join and leave it. */
export class RunningRate implements RunningValue {
  errors = 0
  private surplus = 0
  private probes = 0
  private references = 0
  private readonly table: ErrorTable
  private readonly neighbours: Neighbours
  private readonly holds: Uint8Array

  constructor(table: ErrorTable, neighbours: Neighbours) {
    this.table = table
    this.neighbours = neighbours
    this.holds = new Uint8Array(table.probes.length)
  }

  get comparisons(): number {
    return this.table.fill * this.probes * this.references + this.surplus
  }

  count(unit: number, sign: number): void {
    const { table, holds } = this
    const { starts, entry, other } = this.neighbours
    holds[unit] = 1
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      if (!holds[other[at]!]) continue
      this.errors += sign * table.errors[entry[at]!]!
      this.surplus += sign * table.surplus[entry[at]!]!
    }
    holds[unit] = Number(sign > 0)
    this.probes += sign * table.probes[unit]!
    this.references += sign * table.references[unit]!
  }

  value(): number {
    return this.errors / this.comparisons
  }
}
