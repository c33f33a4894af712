import { InputError } from '@tonemark/core'
import type { Logger } from 'pino'
import { type ErrorCode, Refusal, type RefusalDetails } from './errors.ts'

export interface ErrorDescription extends RefusalDetails {
  code: ErrorCode | 'INTERNAL_SERVER_ERROR'
  message: string
}

/** What a user may be told of an error. Anything unexpected is logged, since its message could hold others' data. */
export function describeError(error: unknown, log: Logger): ErrorDescription {
  if (error instanceof Refusal) return { code: error.code, message: error.message, ...error.details }
  if (error instanceof InputError) return { code: 'BAD_INPUT', message: error.message }
  log.error({ err: error }, 'Unexpected error')
  // The system, PostgreSQL and Prisma give different codes, but pass on the same words.
  const message = /no space left on device/i.test(String(error))
    ? "The server's disk is full. Try again once whoever runs it has made room."
    : 'Something went wrong on the server. Its log has the cause.'
  return { code: 'INTERNAL_SERVER_ERROR', message }
}
