import { resolve } from 'node:path'
import { z } from 'zod'
import { type ProviderSettings, readProviderSettings } from './auth/provider-settings.ts'
import { Refusal } from './errors.ts'
import { validate } from './validate.ts'

export const DEFAULT_PORT = 4000
const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent']

export interface S3Config {
  bucket: string
  /** Empty, or with a slash at its end. */
  prefix: string
  region: string
  /** For a store other than Amazon's. */
  endpoint?: string
}

export interface Config {
  dataFolder: string
  /** PostgreSQL. Without it, the embedded database in the data folder. */
  databaseUrl?: string
  /** Without it, blobs are kept in the data folder. */
  s3?: S3Config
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

const isWebAddress = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol)

function origin(text: string): string {
  if (isWebAddress(text)) return new URL(text).origin
  throw new Refusal('BAD_INPUT', 'TONEMARK_PUBLIC_URL must look like https://tonemark.example.org')
}

function readS3({
  TONEMARK_S3_URL: url,
  TONEMARK_S3_ENDPOINT: endpoint,
  AWS_REGION: region,
}: NodeJS.ProcessEnv): S3Config | undefined {
  if (!url && !endpoint) return undefined
  const [, bucket, prefix] = /^s3:\/\/([\w.-]+)(?:\/(.*?))?\/*$/.exec(url ?? '') ?? []
  if (!bucket) throw new Refusal('BAD_INPUT', 'TONEMARK_S3_URL must look like s3://bucket or s3://bucket/prefix')
  if (endpoint && !isWebAddress(endpoint)) {
    throw new Refusal('BAD_INPUT', 'TONEMARK_S3_ENDPOINT must look like https://s3.example.org')
  }
  return { bucket, prefix: prefix ? `${prefix}/` : '', region: region || 'us-east-1', endpoint: endpoint || undefined }
}

export function requirePostgres({ databaseUrl }: Config, what: string): void {
  if (databaseUrl) return
  throw new Refusal('BAD_INPUT', `${what} needs DATABASE_URL: only one process can use the embedded database.`)
}

export function readConfig(env: NodeJS.ProcessEnv = process.env): Config {
  return {
    dataFolder: resolve(env.TONEMARK_DATA || 'tonemark-data'),
    databaseUrl: env.DATABASE_URL || undefined,
    s3: readS3(env),
    publicUrl: env.TONEMARK_PUBLIC_URL ? origin(env.TONEMARK_PUBLIC_URL) : undefined,
    proxies: validate(z.coerce.number().int().min(0), env.TONEMARK_PROXIES || 0, 'TONEMARK_PROXIES'),
    logLevel: validate(z.enum(LOG_LEVELS), env.TONEMARK_LOG || 'warn', 'TONEMARK_LOG'),
    trainer: env.TONEMARK_TRAINER || undefined,
    python: env.TONEMARK_PYTHON || undefined,
    signInProvider: readProviderSettings(env),
  }
}
