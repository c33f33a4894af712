import fc from 'fast-check'
import { expect, test } from 'vitest'
import { awkwardText, fuzz, mutatedBytes, mutatedText, unlessRefused, useScratchFile } from '../../test/fuzz.ts'
import { zipOf } from '../../test/photos.ts'
import { SubjectPattern } from './subject-pattern.ts'
import { UnreadableZip, withZipEntries } from './zip-entries.ts'

const write = useScratchFile()

test('a pattern is refused, or finds a part of the path or nothing', () => {
  const syntax = [
    '(?<subject>',
    '(?P<a>',
    '(?<=',
    '(?<!',
    '(?i)',
    '\\d',
    '\\pL',
    '\\Q',
    '{2,}',
    '{1000}',
    '^',
    '$',
    '[^',
    '[:alpha:]',
  ]
  const patterns = fc.oneof(
    awkwardText(syntax),
    mutatedText(['^(s\\d+)_', '(?<subject>[^/]+)/', '(?<=_)(a)|(b)'], syntax),
  )
  return fuzz(300, fc.tuple(patterns, mutatedText(['s01/s01_a.png'])), async ([text, path]) => {
    const pattern = await unlessRefused(() => new SubjectPattern(text))
    const found = pattern?.find(path)
    if (found != null) expect(pattern!.target(path)).toContain(found)
  })
})

test.each([false, true])(
  'a damaged zip (Zip64: %s) gives the very content that went in, or is called damaged',
  async (zip64) => {
    const files = { 'a.png': 'first '.repeat(20), 'folder/é.png': 'second' }
    async function contents(zip: Uint8Array) {
      const found: string[] = []
      await withZipEntries(write('a.zip', zip).path, async (entries) => {
        for await (const { problem, read } of entries) if (!problem) found.push(String(await read()))
      }).catch((error: unknown) => expect(error).toBeInstanceOf(UnreadableZip))
      return found
    }
    const valid = await zipOf(files, { zip64 })
    expect(await contents(valid)).toEqual(Object.values(files))
    await fuzz(60, mutatedBytes(valid), async (zip) =>
      expect(Object.values(files)).toEqual(expect.arrayContaining(await contents(zip))),
    )
  },
)

test('a Zip64 whose directory lies past 2^53 is called damaged', async () => {
  const valid = await zipOf({ 'a.png': 'first', 'b.png': 'second' }, { zip64: true })
  // The last byte of an offset: in the locator, and in the end record.
  const end = valid.indexOf('PK\x06\x06')
  const withHugeOffset = [valid.indexOf('PK\x06\x07') + 15, end + 55].map((at) =>
    Buffer.from(valid).fill(255, at, at + 1),
  )
  for (const zip of withHugeOffset) {
    const listing = withZipEntries(write('a.zip', zip).path, async (entries) => {
      for await (const { read } of entries) await read()
    })
    await expect(listing).rejects.toBeInstanceOf(UnreadableZip)
  }
})
