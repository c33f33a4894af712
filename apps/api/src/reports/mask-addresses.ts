// The lengths are those that mail allows. They also keep the search linear in the text.
const ADDRESS = /[\p{L}\p{N}._%+'-]{1,64}@(?:[\p{L}\p{N}-]{1,63}\.){1,8}\p{L}{2,63}/gu

/**
 * A copy with `[address 1]`, `[address 2]` and so on in place of email addresses. Imported raters are often named by
 * theirs, which then turns up in the names of sources, in provenance and in cautions.
 */
export function maskAddresses<Value>(value: Value): Value {
  const numbers = new Map<string, number>()
  const mask = (address: string): string => {
    if (!numbers.has(address)) numbers.set(address, numbers.size + 1)
    return `[address ${numbers.get(address)}]`
  }
  function copy(part: unknown): unknown {
    if (typeof part === 'string') return part.includes('@') ? part.replace(ADDRESS, mask) : part
    if (Array.isArray(part)) return part.map(copy)
    if (part === null || typeof part !== 'object') return part
    return Object.fromEntries(Object.entries(part).map(([name, inner]) => [name, copy(inner)]))
  }
  return copy(value) as Value
}
