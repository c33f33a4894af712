import { giveWay } from '../platform/give-way.ts'
import type { Platform } from '../platform/platform.ts'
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
  readonly outOfText: (text: string) => string
  /** Replaces any key, and so also a number or a word that equals one. For texts from which no figure is read. */
  readonly outOfMessage: (text: string) => string

  /** `spared` are others' keys that hold one of the target's, as `p-17-b` holds `p-17`. */
  constructor(
    private readonly target: Target,
    private readonly spared: string[],
  ) {
    this.imageKeys = new Set(target.images.map(({ key }) => key))
    const keys = [target.subjectKey, ...this.imageKeys]
    this.distinctive = keys.filter(isDistinctive)
    this.outOfText = this.replacer(String)
    this.outOfMessage = this.replacer(String, keys)
  }

  isKey = (text: string): boolean => text === this.target.subjectKey || this.imageKeys.has(text)

  /** Replaces the keys that can be nothing else, in a text whose format spells them as `spell` does. */
  replacer(spell: (plain: string) => string, keys = this.distinctive): (text: string) => string {
    const spared = new Set(this.spared.map(spell))
    const pattern = wholeWords([...keys.map(spell), ...spared])
    return (text) => text.replace(pattern, (found) => (spared.has(found) ? found : spell(ERASED)))
  }

  /** Of a value that holds Filters. They go on selecting everyone else as they did. */
  outOfFilters = <Value>(value: Value): Value =>
    mapStrings(value, (text, name) => {
      if (name === 'keys') return this.imageKeys.has(text) ? null : text
      if (name === 'subjects') return text === this.target.subjectKey ? null : text
      const isFree = name === 'keyContains' || name === 'in' || name === 'notIn'
      return isFree && this.isKey(text) && isDistinctive(text) ? ERASED : text
    })
}

/** Tells whether a key holds one of `parts` as whole words, without being one. */
function holderTest(parts: Set<string>): (key: string) => boolean {
  const lengths = new Set([...parts].map(({ length }) => length))
  return (key) => {
    const marks = [...key.matchAll(/[^\p{L}\p{N}]/gu)].map(({ index }) => index)
    const ends = [...marks, key.length]
    const startsPart = (start: number): boolean =>
      ends.some((end) => lengths.has(end - start) && parts.has(key.slice(start, end)))
    return !parts.has(key) && [0, ...marks.map((at) => at + 1)].some(startsPart)
  }
}

export async function mentionsOf({ database }: Platform, target: Target): Promise<Mentions> {
  const holdsOwn = holderTest(new Set([target.subjectKey, ...target.images.map(({ key }) => key)]))
  const spared: string[] = []
  for (const table of ['Subject', 'Image']) {
    for (let after: string | undefined = ''; after !== undefined; await giveWay()) {
      const rows: { key: string }[] = await database.sql(
        `SELECT key FROM "${table}" WHERE "datasetId" = $1 AND key > $2 ORDER BY key LIMIT 5000`,
        [target.datasetId, after],
      )
      spared.push(...rows.map(({ key }) => key).filter(holdsOwn))
      after = rows.at(-1)?.key
    }
  }
  return new Mentions(target, spared)
}
