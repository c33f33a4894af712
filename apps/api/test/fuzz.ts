// Seeded fuzzing. TONEMARK_FUZZ=100 runs a hundred times as many cases, from a seed of its own.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { InputError } from '@tonemark/core'
import fc from 'fast-check'
import { afterAll, vi } from 'vitest'
import { Refusal } from '../src/platform/errors.ts'

const EFFORT = Number(process.env.TONEMARK_FUZZ ?? 1)
if (EFFORT > 1) vi.setConfig({ testTimeout: EFFORT * 60_000 })

/** A parser that waits forever fails by the test's timeout. */
export const fuzz = <Case>(runs: number, cases: fc.Arbitrary<Case>, check: (given: Case) => unknown) =>
  fc.assert(
    fc.asyncProperty(cases, async (given) => void (await check(given))),
    { seed: EFFORT, numRuns: runs * EFFORT, includeErrorInReport: true },
  )

/** Undefined if the input is refused in words that a user is shown. Any other exception is a bug. */
export async function unlessRefused<T>(read: () => T | Promise<T>) {
  try {
    return await read()
  } catch (error) {
    if (error instanceof Refusal || error instanceof InputError) return undefined
    throw error
  }
}

const AWKWARD = [
  ...'",;\t\n\r\0\\/\'=+-.:|_ <>&[]{}()*?\uFEFF\uFFFD\u00A0\u001F\uD800é０−😀',
  ...['\r\n', '""', '__proto__', 'constructor', 'null', 'NaN', '1e999', '-0', '0', '1', '13', '99999999999999999999'],
]

export const awkwardText = (more: string[] = []) =>
  fc.oneof(
    { weight: 4, arbitrary: fc.string({ unit: fc.constantFrom(...AWKWARD, ...more), maxLength: 8 }) },
    fc.string({ unit: 'binary' }),
  )

/** A few splices: each removes a stretch, and puts in its place some text or a copy of another stretch. */
export const mutatedText = (valid: string[], more: string[] = []) =>
  fc
    .tuple(
      fc.constantFrom(...valid),
      fc.array(
        fc.tuple(
          fc.nat(9999),
          fc.constantFrom(0, 0, 1, 1, 2, 5, 20),
          fc.oneof(fc.constantFrom('', ...AWKWARD, ...more), awkwardText(more), fc.nat(9999)),
        ),
        {
          minLength: 1,
          maxLength: 3,
        },
      ),
    )
    .map(([first, splices]) =>
      splices.reduce((text, [place, cut, put]) => {
        const at = place % (text.length + 1)
        return (
          text.slice(0, at) +
          (typeof put === 'string' ? put : text.slice(put % (text.length + 1)).slice(0, 12)) +
          text.slice(at + cut)
        )
      }, first),
    )

/** A few bytes overwritten, and sometimes the end cut off. */
export const mutatedBytes = (valid: Uint8Array) =>
  fc
    .tuple(
      fc.array(fc.tuple(fc.noBias(fc.nat(valid.length - 1)), fc.nat(255)), { minLength: 1, maxLength: 3 }),
      fc.option(fc.noBias(fc.nat(valid.length)), { freq: 2 }),
      fc.nat(3),
    )
    .map(([changes, end, cut]) => {
      const bytes = Uint8Array.from(valid)
      for (const [at, value] of changes) bytes[at] = value
      return cut === 3 ? bytes.subarray(0, end ?? undefined) : bytes
    })

/** Valid JSON, in which a few values anywhere are replaced by others of any type. */
export const mutatedJson = (valid: unknown) =>
  fc
    .array(fc.tuple(fc.nat(999), fc.oneof(fc.jsonValue({ maxDepth: 2 }), awkwardText())), {
      minLength: 1,
      maxLength: 3,
    })
    .map((changes) => {
      let total = 0
      JSON.stringify(valid, (_, value) => (total++, value))
      const replaced = new Map(changes.map(([place, value]) => [place % total, value]))
      let at = -1
      return JSON.stringify(valid, (_, value) => (replaced.has(++at) ? replaced.get(at) : value))
    })

/** Writes each case over the one before. */
export function useScratchFile() {
  const folder = mkdtempSync(join(tmpdir(), 'tonemark-fuzz-'))
  afterAll(() => rmSync(folder, { recursive: true }))
  return (name: string, content: string | Uint8Array) => {
    const path = join(folder, name)
    writeFileSync(path, content)
    return { path, name }
  }
}
