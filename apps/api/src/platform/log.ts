import { type DestinationStream, type Logger, pino } from 'pino'
import type { Config } from './config.ts'

const SECRET_SETTING = /SECRET|PASSWORD|TOKEN|_KEY/
const URL_PASSWORD = /(\w+:\/\/[^\s:/@"]*:)[^\s@"]+@/g
/** A shorter value would blot out ordinary words. */
const SHORTEST_SECRET = 8

/** Libraries hang whole requests, connections and rows on their errors, so only these fields are kept. */
function errorFields(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) }
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException
  return { type: name, message, code, stack, cause: cause instanceof Error ? cause.message : undefined }
}

/** A JSON object a line. It never holds the value of a secret setting, or the password in a URL. */
export function createLog({ logLevel }: Config, out: DestinationStream = process.stderr, env = process.env): Logger {
  const secrets = Object.entries(env)
    .filter(([name, value = '']) => SECRET_SETTING.test(name) && value.length >= SHORTEST_SECRET)
    .map(([, value]) => JSON.stringify(value).slice(1, -1))
  const hide = (line: string): string =>
    secrets.reduce((text, secret) => text.replaceAll(secret, '[hidden]'), line.replace(URL_PASSWORD, '$1[hidden]@'))
  return pino({ level: logLevel, serializers: { err: errorFields }, hooks: { streamWrite: hide } }, out)
}
