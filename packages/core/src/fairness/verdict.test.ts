import { expect, it } from 'vitest'
import { type AuditPlan, syntheticAudit } from './synthetic-audits.ts'
import { syntheticVerdict } from './synthetic-verdict.ts'
import { clearestPair, isFound } from './verdict.ts'

const FAIR = [0.9, 0.9, 0.9]

const verdicts = (runs: number, plan: Omit<AuditPlan, 'seed'>) =>
  Array.from({ length: runs }, (_, seed) =>
    syntheticVerdict(syntheticAudit({ ...plan, seed }), { resamples: 100, seed, level: 0.95 }),
  )
const shareOf = (kind: string, all: string[]) => all.filter((one) => one === kind).length / all.length

it('says that the planted gap holds, at 15,000 images', () => {
  expect(shareOf('HOLDS', verdicts(5, {}))).toBeGreaterThanOrEqual(0.8)
})

it('finds no gap in a fair model, at 15,000 images', () => {
  const all = verdicts(10, { accuracies: FAIR })
  expect(all).not.toContain('HOLDS')
  expect(shareOf('NO_GAP_FOUND', all)).toBeGreaterThanOrEqual(0.7)
})

it('seldom says that a fair model has a gap at 300 images, and mostly that they are too few', () => {
  const all = verdicts(100, { images: 300, accuracies: FAIR })
  expect(shareOf('HOLDS', all)).toBeLessThanOrEqual(0.05)
  expect(shareOf('TOO_LITTLE_DATA', all)).toBeGreaterThan(0.7)
})

it('follows the clearest pair, not the widest', () => {
  const wide = { a: 0, b: 2, value: 0.3, low: -0.1, high: 0.7 }
  const clear = { a: 0, b: 1, value: -0.05, low: -0.07, high: -0.03 }
  expect(clearestPair([wide, clear])).toEqual({ higher: 1, lower: 0 })
})

it('needs both the interval and the p-value, and shares the level among several tries', () => {
  const found = (low: number, p: number, tries?: number) => isFound({ low, high: 1, p }, 0.95, tries)
  expect([found(0.01, 0.05), found(0, 0.01), found(0.01, 0.06), found(0.01, 0.03, 2)]).toEqual([
    true,
    false,
    false,
    false,
  ])
})
