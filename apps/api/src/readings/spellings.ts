import type { Snapshot } from '../analysis/snapshot.ts'
import { type ReadingSet, readingsOf } from './reading-sets.ts'

export type Spellings = Record<'site' | 'device' | 'environment', (text: string) => string>

const folded = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\.$/, '')

/** `Neck`, `neck` and `neck.` are one site, spelt as it first came. */
function speller(known: string[] = []): (text: string) => string {
  const spellings = new Map(known.map((text) => [folded(text), text]))
  return (given) => {
    const text = given.replace(/\s+/g, ' ')
    const plain = folded(text)
    return spellings.get(plain) ?? spellings.set(plain, text).get(plain)!
  }
}

export async function spellingsOf(snapshot?: Snapshot, set?: ReadingSet): Promise<Spellings> {
  const held = snapshot && set && (await readingsOf(snapshot, set))
  return {
    site: speller(held?.site.dictionary),
    device: speller(held?.device.dictionary),
    environment: speller(held?.environment.dictionary),
  }
}
