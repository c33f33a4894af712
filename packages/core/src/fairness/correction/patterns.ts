import { subjectsPerGroup, type Tally, tally } from '../../stats/tally.ts'
import type { NoisyAudit } from './noisy-audit.ts'
import { assignMatrices } from './witnesses.ts'

/**
 * Images with the same ratings and the same outcome, counted. All that can be seen of an image is a row: row 0 is that
 * it exists, then come the labels of each confusion matrix, then the outcome cells that occur.
 */
export interface Patterns {
  buckets: number
  matrices: number
  rowCount: number
  /** For each outcome cell, its row, or -1 if no image has it. */
  rowOfCell: Int32Array
  /** Pattern p is entries starts[p] up to starts[p + 1]. Its rows ascend: row 0, its labels, its outcome. */
  starts: Int32Array
  rows: Int32Array
  times: Int32Array
  /** Its cells are the patterns. */
  tally: Tally
}

export const labelRow = (buckets: number, matrix: number, label: number): number => 1 + matrix * buckets + label
export const firstOutcomeRow = ({ buckets, matrices }: Patterns): number => labelRow(buckets, matrices, 0)

export function tallyPatterns(audit: NoisyAudit): Patterns {
  const { starts, rater, category, count, categories: buckets } = audit.ratings
  const { count: matrices, ofEntry } = assignMatrices(audit)
  const seen = new Int32Array(labelRow(buckets, matrices, 0))
  const found = new Map<string, { id: number; entries: number[]; cell: number }>()
  const foundAs = audit.outcome.map((cell, image) => {
    const rows: number[] = []
    for (let entry = starts[image]!; entry < starts[image + 1]!; entry++) {
      if (ofEntry[entry]! < 0) continue
      const row = labelRow(buckets, ofEntry[entry]!, category[entry]!)
      if (seen[row] === 0) rows.push(row)
      seen[row]! += rater[entry]! < 0 ? count[entry]! : 1
    }
    if (rows.length === 0) return -1
    const entries: number[] = []
    for (const row of rows.sort((a, b) => a - b)) {
      entries.push(row, seen[row]!)
      seen[row] = 0
    }
    const key = `${entries.join()}:${cell}`
    if (!found.has(key)) found.set(key, { id: found.size, entries, cell })
    return found.get(key)!.id
  })

  // In a fixed order, so that no figure depends on the order of the images.
  const ordered = [...found.keys()].sort().map((key) => found.get(key)!)
  const rowOfCell = new Int32Array(audit.outcomeCount).fill(-1)
  let rowCount = seen.length
  for (const { cell } of ordered) if (rowOfCell[cell]! < 0) rowOfCell[cell] = rowCount++
  const [position, patternStarts] = [new Int32Array(ordered.length), new Int32Array(ordered.length + 1)]
  const [rows, times]: [number[], number[]] = [[], []]
  ordered.forEach(({ id, entries, cell }, pattern) => {
    position[id] = pattern
    ;[0, 1, ...entries, rowOfCell[cell]!, 1].forEach((number, at) => (at % 2 === 0 ? rows : times).push(number))
    patternStarts[pattern + 1] = rows.length
  })
  const patternOf = foundAs.map((id) => (id < 0 ? -1 : position[id]!))
  return {
    buckets,
    matrices,
    rowCount,
    rowOfCell,
    starts: patternStarts,
    rows: Int32Array.from(rows),
    times: Int32Array.from(times),
    tally: tally(patternOf, ordered.length, audit.subjectOf),
  }
}

export function forEachLabel(
  { starts, rows, times, buckets }: Patterns,
  pattern: number,
  visit: (matrix: number, label: number, times: number) => void,
): void {
  for (let entry = starts[pattern]! + 1; entry < starts[pattern + 1]! - 1; entry++) {
    visit(Math.floor((rows[entry]! - 1) / buckets), (rows[entry]! - 1) % buckets, times[entry]!)
  }
}

/** How many subjects have an image in each group, where `groupOf` gives a pattern's group, or -1. */
export function subjectsBy(patterns: Patterns, groupCount: number, groupOf: (pattern: number) => number): number[] {
  return subjectsPerGroup(patterns.tally, patterns.tally.cells.map(groupOf), groupCount)
}

export const imagesPerSubject = ({ tally: { counts, subjectCount } }: Patterns): number =>
  counts.reduce((sum, count) => sum + count, 0) / subjectCount
