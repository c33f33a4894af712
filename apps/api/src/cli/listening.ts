// What the commands that run until they are stopped have in common.
import { InvalidArgumentError, Option } from 'commander'

export interface ListeningFlags {
  host: string
  metricsPort?: number
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new InvalidArgumentError('A port is a number from 0 to 65535.')
}

export const hostOption = new Option('--host <host>', 'the address to listen on').default('127.0.0.1')

export const metricsOption = new Option(
  '--metrics-port <port>',
  'serve Prometheus metrics and health checks on this port, without sign-in',
).argParser(parsePort)

export const metricsLines = (url?: string): string[] => (url ? [`Metrics are at ${url}/metrics`] : [])

/** Call it before starting, so that an early signal also ends in an orderly stop. */
export const stopRequest = (): Promise<unknown> =>
  new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve))
