import 'reflect-metadata'
import { expect, test } from 'vitest'
import { fingerprintOf, type Match } from './match-captures.ts'

const capture = { key: 'a', hash: '1', subject: 's', finger: 0, fingerKind: 0 }
const match: Match = {
  ...{ name: 'run', matcher: 'LIGHTCNN', captures: [capture], instance: ['hand', 'finger'] },
  ...{ epochs: 60, seed: 1, replace: false },
}

test('a match is the same in whatever order its instance is named', () => {
  expect(fingerprintOf({ ...match, instance: ['finger', 'hand'] })).toBe(fingerprintOf(match))
})

test.each<Partial<Match>>([
  { instance: ['finger'] },
  { matcher: 'SIFT' },
  { captures: [{ ...capture, hash: '2' }] },
  { epochs: 61 },
  { seed: 2 },
])('%j makes another match', (change) => {
  expect(fingerprintOf({ ...match, ...change })).not.toBe(fingerprintOf(match))
})
