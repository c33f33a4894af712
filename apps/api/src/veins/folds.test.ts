import 'reflect-metadata'
import { seededRandom } from '@tonemark/core'
import { expect, test } from 'vitest'
import { twoFolds } from './folds.ts'

/** For each subject, the number of captures of each finger. */
const capturesOf = (subjects: number[][]) =>
  subjects.flatMap((fingers, subject) =>
    fingers.flatMap((length, at) =>
      Array.from({ length }, (_, capture) => {
        const finger = 10 * subject + at
        return { key: `${finger} ${capture}`, hash: '', subject: `s${subject}`, finger, fingerKind: finger }
      }),
    ),
  )

test('every capture is in one fold, and the folds share no subject, or of one subject no finger', () => {
  const random = seededRandom(5)
  const some = (most: number) => Array.from({ length: 1 + Math.floor(random() * most) })
  for (let seed = 0; seed < 300; seed++) {
    const captures = capturesOf(some(5).map(() => some(6).map(() => some(4).length)))
    const { folds, bySubject } = twoFolds(captures, seed)
    expect(new Set(folds.flat())).toEqual(new Set(captures))
    expect(bySubject).toBe(captures.at(-1)!.subject !== 's0')
    const units = folds.map((fold) => fold.map(({ subject, finger }) => (bySubject ? subject : finger)))
    expect(units[0]!.filter((unit) => units[1]!.includes(unit))).toEqual([])
  }
})

test.each([
  [[[2, 2, 2, 2]], true],
  [[[2, 2, 2, 1]], false],
  [[[2], [2], [2, 2]], true],
  [[[9, 9, 9], [9]], false],
])('%j can be learnt from: %s', (subjects, can) => {
  for (const seed of [1, 2, 3, 4]) expect(twoFolds(capturesOf(subjects), seed).problem === null).toBe(can)
})

test('a finger stays in one fold where only its captures from one device are mated', () => {
  const captures = capturesOf([Array(8).fill(2)]).map((capture) => ({ ...capture, fingerKind: capture.finger >> 1 }))
  for (let seed = 0; seed < 20; seed++) {
    const kinds = twoFolds(captures, seed).folds.map((fold) => new Set(fold.map(({ fingerKind }) => fingerKind)))
    expect(kinds.map(({ size }) => size)).toEqual([2, 2])
  }
})
