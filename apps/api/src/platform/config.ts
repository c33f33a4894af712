import { resolve } from 'node:path'
import { z } from 'zod'
import { type ProviderSettings, readProviderSettings } from './auth/provider-settings.ts'
import { Refusal } from './errors.ts'
import { validate } from './validate.ts'

export const DEFAULT_PORT = 4000
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent']

export interface Config {
  dataFolder: string
  /** PostgreSQL. Without it, the embedded database in the data folder. */
  databaseUrl?: string
  /** The origin at which users reach the server, where that is not the address it listens on. */
  publicUrl?: string
  /** How many reverse proxies stand before the server, whose X-Forwarded headers it believes. */
  proxies?: number
  logLevel: string
  /** A program that speaks the trainer protocol, in place of the one that is shipped. */
  trainer?: string
  /** A Python with PyTorch and timm, in place of the one that `tonemark trainer install` sets up. */
  python?: string
  signInProvider?: ProviderSettings
}

function origin(text: string): string {
  if (URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)) return new URL(text).origin
  throw new Refusal('BAD_INPUT', 'TONEMARK_PUBLIC_URL must look like https://tonemark.example.org')
}

export function readConfig(env: NodeJS.ProcessEnv = process.env): Config {
  return {
    dataFolder: resolve(env.TONEMARK_DATA || 'tonemark-data'),
    databaseUrl: env.DATABASE_URL || undefined,
    publicUrl: env.TONEMARK_PUBLIC_URL ? origin(env.TONEMARK_PUBLIC_URL) : undefined,
    proxies: validate(z.coerce.number().int().min(0), env.TONEMARK_PROXIES || 0, 'TONEMARK_PROXIES'),
    logLevel: validate(z.enum(LOG_LEVELS), env.TONEMARK_LOG || 'warn', 'TONEMARK_LOG'),
    trainer: env.TONEMARK_TRAINER || undefined,
    python: env.TONEMARK_PYTHON || undefined,
    signInProvider: readProviderSettings(env),
  }
}
