import { InvalidArgumentError } from 'commander'
import { Refusal } from '../platform/errors.ts'

/** JSON would send NaN as null, which means the default. */
export const numberFor =
  (flag: string) =>
  (text: string): number => {
    if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text)
    throw new Refusal('BAD_INPUT', `${flag} must be a number, such as 0.5 or 10.`)
  }

export function jsonObject(text: string): object {
  try {
    const value: unknown = JSON.parse(text)
    if (value instanceof Object && !Array.isArray(value)) return value
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${(error as Error).message}`)
  }
  throw new InvalidArgumentError('It must be a JSON object.')
}
