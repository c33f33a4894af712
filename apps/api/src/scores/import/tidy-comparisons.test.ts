import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ComparisonBuffer } from './comparison-buffer.ts'
import { sortComparisons } from './sort-comparisons.ts'
import { tidyComparisons } from './tidy-comparisons.ts'

const KEYS = [...'hcafbdge']
const sample = fc.nat(KEYS.length - 1)
const score = fc.oneof(
  fc.constantFrom(NaN, 0, 1, -Number.MAX_VALUE, Number.MAX_VALUE),
  fc.integer().map((whole) => whole / 7),
)
const rows = fc.array(fc.tuple(score, fc.nat(1), sample, sample), { maxLength: 150, size: 'max' })

test('tidying and sorting in place give what filtering and sorting a list does', () => {
  const agrees = fc.property(rows, fc.boolean(), (given, dropRepeats) => {
    const buffer = new ComparisonBuffer(true)
    for (const row of given) buffer.add(...row)
    const tidied = tidyComparisons(buffer.comparisons, Int32Array.from(KEYS.keys()), KEYS, dropRepeats)
    const keyOf = (position: number) => KEYS[tidied.used[position]!]
    const found = Object.values(sortComparisons(tidied.comparisons, null)).map(({ similarity, probe, reference }) =>
      Array.from(similarity, (score, at) => [score, `${keyOf(probe[at]!)}${keyOf(reference[at]!)}`]),
    )

    const others = given.filter(([, , a, b]) => a !== b)
    const scored = others.filter(([score]) => !Number.isNaN(score))
    const pairs = scored.map(([, , a, b]) => String([a, b].sort()))
    const firsts = scored.filter((_, at) => pairs.indexOf(pairs[at]!) === at)
    const expected = [1, 0].map((kind) =>
      (dropRepeats ? firsts : scored)
        .filter(([, mated]) => mated === kind)
        .map(([score, , a, b]) => [score, `${KEYS[a]}${KEYS[b]}`] as const)
        .sort((a, b) => a[0] - b[0] || a[1].localeCompare(b[1])),
    )
    expect(found).toEqual(expected)
    expect(tidied).toMatchObject({
      selfComparisons: given.length - others.length,
      failed: others.length - scored.length,
      repeats: scored.length - firsts.length,
      used: { length: new Set(scored.flatMap(([, , a, b]) => [a, b])).size },
    })
  })
  fc.assert(agrees, { seed: 1, numRuns: 200 })
})
