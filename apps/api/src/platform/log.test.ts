import { expect, test } from 'vitest'
import { createLog } from './log.ts'

test('a logged error keeps its cause, and drops secrets and what libraries hang on it', () => {
  const lines: string[] = []
  const env = { NODE_ENV: 'test' as const, AWS_SECRET_ACCESS_KEY: 'top"secret', HOME: '/home/tonemark', A_TOKEN: 'to' }
  const log = createLog({ dataFolder: '', logLevel: 'warn' }, { write: (line) => lines.push(line) }, env)
  const error = new Error('top"secret, postgres://me:hunter2@db/x, /home/tonemark', { cause: new Error('Refused') })
  log.error({ err: Object.assign(error, { code: '23505', detail: 'Key (email)=(a@example.org)' }) }, 'Failed')

  expect(lines.join()).not.toMatch(/secret|hunter2|example/)
  expect(JSON.parse(lines[0]!).err).toEqual({
    type: 'Error',
    message: '[hidden], postgres://me:[hidden]@db/x, /home/tonemark',
    code: '23505',
    cause: 'Refused',
    stack: expect.stringContaining('log.test.ts'),
  })
})
