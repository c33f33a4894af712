import type { AnySides } from './two-groups.ts'

/** The units that could move. Candidate c may take `category[starts[c]]` up to `category[starts[c + 1]]`. */
export interface Candidates {
  units: Int32Array
  starts: Int32Array
  category: Int16Array
}

/** The one-step relabellings that someone gave, and that take an image into or out of one of the gap's groups. */
export function candidatesOf(sides: AnySides, given: Uint8Array): Candidates {
  const { label, categories, ordered, bySubject } = sides.relabelling
  const [units, starts, options]: [number[], number[], number[]] = [[], [0], []]
  const reach = ordered ? 1 : categories
  for (let unit = 0; unit < sides.unitCount; unit++) {
    const image = sides.firstImage(unit)
    const last = Math.min(label[image]! + reach, categories - 1)
    let sidesOffered = 0
    for (let category = Math.max(label[image]! - reach, 0); category <= last; category++) {
      if (!given[image * categories + category] || !sides.changes(unit, category)) continue
      // Two categories that take a lone image to the same side are one option.
      const side = 1 << sides.of(image, category)
      if (bySubject || !(sidesOffered & side)) options.push(category)
      sidesOffered |= side
    }
    if (sidesOffered === 0) continue
    units.push(unit)
    starts.push(options.length)
  }
  return { units: Int32Array.from(units), starts: Int32Array.from(starts), category: Int16Array.from(options) }
}
