import type { Target } from './belongings.ts'

export const ERASED = '[erased]'

/** A key such as `12`, `F1` or `light` may as well be a figure or a word, and replacing it would falsify a text. */
const isDistinctive = (key: string): boolean => key.length >= 3 && /\p{L}/u.test(key) && /[\p{N}_]/u.test(key)

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** Matches any of the texts, but not within a longer word or number. */
function wholeWords(texts: string[]): RegExp {
  const longestFirst = [...new Set(texts)].sort((a, b) => b.length - a.length)
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.map(literal).join('|') || '(?!)'})(?![\\p{L}\\p{N}])`, 'gu')
}

/** A copy of plain JSON. `change` is told under which name a string stands, and drops it from a list with null. */
export function mapStrings<Value>(value: Value, change: (text: string, name: string) => string | null): Value {
  function copy(part: unknown, name: string): unknown {
    if (typeof part === 'string') return change(part, name)
    if (Array.isArray(part)) {
      return part.map((item) => copy(item, name)).filter((item, at) => item !== null || part[at] === null)
    }
    if (part === null || typeof part !== 'object') return part
    return Object.fromEntries(Object.entries(part).map(([inner, item]) => [inner, copy(item, inner)]))
  }
  return copy(value, '') as Value
}

export const differ = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b)

/** Finds the keys of a subject and of their images in texts and filters. */
export class Mentions {
  readonly imageKeys: Set<string>
  private readonly distinctive: string[]
  private readonly anyKey: RegExp
  private readonly inText: (text: string) => string

  constructor(private readonly target: Target) {
    this.imageKeys = new Set(target.images.map(({ key }) => key))
    const keys = [target.subjectKey, ...this.imageKeys]
    this.distinctive = keys.filter(isDistinctive)
    this.anyKey = wholeWords(keys)
    this.inText = this.replacer((key) => key)
  }

  isKey = (text: string): boolean => text === this.target.subjectKey || this.imageKeys.has(text)

  /** Replaces the keys that can be nothing else, in a text whose format spells them as `spell` does. */
  replacer(spell: (plain: string) => string): (text: string) => string {
    const pattern = wholeWords(this.distinctive.map(spell))
    return (text) => text.replace(pattern, () => spell(ERASED))
  }

  outOfText = (text: string): string => this.inText(text)

  /** Replaces any key, and so also a number or a word that equals one. For texts from which no figure is read. */
  outOfMessage = (text: string): string => text.replace(this.anyKey, ERASED)

  /** Of a value that holds Filters. They go on selecting everyone else as they did. */
  outOfFilters = <Value>(value: Value): Value =>
    mapStrings(value, (text, name) => {
      if (name === 'keys') return this.imageKeys.has(text) ? null : text
      if (name === 'subjects') return text === this.target.subjectKey ? null : text
      const isFree = name === 'keyContains' || name === 'in' || name === 'notIn'
      return isFree && this.isKey(text) && isDistinctive(text) ? ERASED : text
    })
}
