import { expect, test } from 'vitest'
import { guessColours } from './reading-guesses.ts'

const guess = (header: string, space: 'lab' | 'srgb') =>
  guessColours({ columns: header.split(','), rows: [] }, space).join(' ')

test('colours are found by their axes, and numbered ones are repeats', () => {
  expect(guess('label,CIE-L*,CIE-a*,CIE-b*', 'lab')).toBe('CIE-L*,CIE-a*,CIE-b*')
  expect(guess('img_l,img_a,img_b,l_1,l_2,a_1,a_2,b_1,b_2', 'lab')).toBe('l_1,a_1,b_1 l_2,a_2,b_2')
  expect(guess('id,sR,sG,sB', 'srgb')).toBe('sR,sG,sB')
  expect(guess('id,rater_a,rater_b,label', 'lab')).toBe('')
})
