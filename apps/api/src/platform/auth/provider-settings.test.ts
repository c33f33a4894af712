import { expect, test } from 'vitest'
import { readProviderSettings } from './provider-settings.ts'

const env = {
  TONEMARK_OIDC_ISSUER: 'https://login.example.org/lab/',
  TONEMARK_OIDC_CLIENT_ID: 'id',
  TONEMARK_OIDC_CLIENT_SECRET: 'secret',
}

test('there is no provider by default, and one admits nobody by default', () => {
  expect(readProviderSettings({})).toBeUndefined()
  expect(readProviderSettings(env)).toEqual({
    issuer: 'https://login.example.org/lab',
    clientId: 'id',
    clientSecret: 'secret',
    name: 'login.example.org',
    admit: undefined,
  })
  expect(readProviderSettings({ ...env, TONEMARK_OIDC_ADMIT: 'guest' })?.admit).toBe('GUEST')
})

test.each([
  ['TONEMARK_OIDC_CLIENT_SECRET', ''],
  ['TONEMARK_OIDC_ISSUER', 'http://login.example.org'],
  ['TONEMARK_OIDC_ISSUER', 'login.example.org'],
  ['TONEMARK_OIDC_ISSUER', 'https://login.example.org/.well-known/openid-configuration'],
  ['TONEMARK_OIDC_ADMIT', 'administrator'],
])('%s=%s is refused by name', (name, value) => {
  expect(() => readProviderSettings({ ...env, [name]: value })).toThrow(name)
})
