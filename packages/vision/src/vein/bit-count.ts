// JavaScript has no instruction that counts bits, so they are summed in ever wider fields of a word. The counts of three
// words still fit in four bits, which lets them share the last steps.

function byNibble(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)
}

function total(nibbles: number): number {
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24
}

/** The bits that are set in both, when `b` is moved on by `offset` words. The two are equally long. */
export function sharedBits(a: Int32Array, b: Int32Array, offset: number): number {
  const end = Math.min(a.length, a.length + offset)
  let count = 0
  let at = Math.max(0, offset)
  for (; at + 2 < end; at += 3) {
    const x = a[at]! & b[at - offset]!
    const y = a[at + 1]! & b[at + 1 - offset]!
    const z = a[at + 2]! & b[at + 2 - offset]!
    // A full adder: the ones and the twos of x + y + z.
    count += total((byNibble(x ^ y ^ z) + (byNibble((x & y) | (z & (x ^ y))) << 1)) | 0)
  }
  for (; at < end; at++) count += total(byNibble(a[at]! & b[at - offset]!))
  return count
}

/** The bits that differ in the words of `a` from `start` to before `end`, when `b` is moved on by `offset` words. */
export function differingBits(a: Int32Array, b: Int32Array, offset: number, start: number, end: number): number {
  let count = 0
  for (let at = start; at < end; at++) count += total(byNibble(a[at]! ^ b[at - offset]!))
  return count
}
