import { type ParsedTokenInfo, Tokenizer, TokenParser, TokenType } from '@streamparser/json'
import { Refusal } from '../platform/errors.ts'
import type { TableFile, TableOptions } from '../tables/layout.ts'
import { count, pastLimit, TABLE_LIMITS } from '../tables/limits.ts'
import { readText } from '../tables/text-file.ts'

/** Numbers come as their text, since a double would round the key -1000600354148496558. */
export type Json = string | boolean | null | Json[] | JsonObject
export type JsonObject = { [name: string]: Json }

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

class TextTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return text as unknown as number
  }
}

/** A value of two characters can take a hundred times that as an object, or as a complaint about it. */
const MAX_VALUES = Math.floor(TABLE_LIMITS.heldBytes / 256)

/** Tells, token by token, the numbers of a brush mask. They come in millions, but are small and never read. */
function maskWatcher(): (found: ParsedTokenInfo) => boolean {
  const opening = ['rle', ':', '[']
  let matched = 0
  return ({ token, value }) => {
    if (matched < opening.length) matched = value === opening[matched] ? matched + 1 : 0
    else if (token !== TokenType.NUMBER && token !== TokenType.COMMA) matched = 0
    return matched === opening.length
  }
}

class TooLarge extends Error {}

/** Hands over the entries of a list or, where `ofList` is false, each of the values that follow one another. */
function jsonParser(ofList: boolean, onValue: (value: Json) => void): { write(text: string): void; end(): void } {
  const tokenizer = new TextTokenizer()
  const parser = new TokenParser({ paths: [ofList ? '$.*' : '$'], keepStack: false, separator: '' })
  let depth = 0
  let values = 0
  const inMask = maskWatcher()
  parser.onValue = ({ value }) => {
    values = 0
    onValue(value as Json)
  }
  tokenizer.onToken = (found) => {
    if (found.token === TokenType.LEFT_BRACE || found.token === TokenType.LEFT_BRACKET) depth++
    if (found.token === TokenType.RIGHT_BRACE || found.token === TokenType.RIGHT_BRACKET) depth--
    if (depth > TABLE_LIMITS.depth) throw new TooLarge(`is nested over ${TABLE_LIMITS.depth} deep`)
    if (!inMask(found) && found.token === TokenType.COMMA && ++values > MAX_VALUES) {
      throw new TooLarge(`has more values in one task than this server's memory can take`)
    }
    parser.write(found)
  }
  return {
    write: (text) => tokenizer.write(text),
    end() {
      if (depth > 0) throw new Error('it is cut short')
      tokenizer.end()
    },
  }
}

/** The JSON in a cell, or undefined if it holds none. */
export function jsonIn(cell: string): Json | undefined {
  if (!/^[[{]/.test(cell)) return undefined
  const values: Json[] = []
  const parser = jsonParser(false, (value) => values.push(value))
  try {
    parser.write(cell)
    parser.end()
  } catch {
    return undefined
  }
  return values.length === 1 ? values[0] : undefined
}

/** Streams the tasks of a JSON list, of JSON Lines, or of a file that is one task. */
export async function* jsonRecords(
  file: TableFile,
  options: TableOptions,
): AsyncGenerator<{ records: Json[]; progress: number }> {
  const records: Json[] = []
  let parser: ReturnType<typeof jsonParser> | undefined
  let [given, sinceRecord] = [0, 0]
  const place = (): string => `at or after task no. ${count(given + records.length + 1)}`

  function attempt(step: () => void): void {
    try {
      step()
    } catch (error) {
      if (error instanceof TooLarge) throw pastLimit(file.name, `${error.message}, ${place()}.`)
      const problem = (error as Error).message.replace(/ (at (chunk )?position|in state) .*/s, '').slice(0, 200)
      const quoted = JSON.stringify(problem).slice(1, -1).replaceAll('\\"', '"')
      throw new Refusal('BAD_INPUT', `${file.name} is not valid JSON, ${place()}: ${quoted}.`)
    }
  }

  for await (const { text, progress } of readText(file, options)) {
    if (!parser && text.trim() === '') continue
    parser ??= jsonParser(text.trimStart().startsWith('['), (value) => records.push(value))
    attempt(() => parser!.write(text))
    sinceRecord = records.length > 0 ? 0 : sinceRecord + text.length
    if (sinceRecord > TABLE_LIMITS.recordCharacters) {
      throw pastLimit(file.name, `has over ${count(TABLE_LIMITS.recordCharacters)} characters in one task, ${place()}.`)
    }
    given += records.length
    yield { records: records.splice(0), progress }
  }
  attempt(() => parser?.end())
  if (records.length > 0) yield { records, progress: 1 }
}
