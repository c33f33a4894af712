import { expect, test } from 'vitest'
import { guessPredictionColumns, isBinary, isUsuallyPositive } from './prediction-guesses.ts'

test.each([
  [
    'img_id patient_id true_label predicted_label probability_cancer',
    'a.png p1 0 1 0.59',
    { truth: 'true_label', predicted: 'predicted_label', score: 'probability_cancer' },
  ],
  ['image y_pred y_true', 'a 0,7 1,0', { truth: 'y_true', predicted: '', score: 'y_pred' }],
  ['image prediction label', 'a MEL NEV', { truth: 'label', predicted: 'prediction', score: '' }],
  ['image diagnosis fitzpatrick_score', 'a MEL 3', { truth: 'diagnosis', predicted: '', score: '' }],
])('finds the columns of %s', (header, row, expected) => {
  expect(guessPredictionColumns({ columns: header.split(' '), rows: [row.split(' ')] })).toEqual(expected)
})

test('knows the usual spellings of a truth', () => {
  const usual = ['1', '1.0', 'TRUE', 'Yes', '0', '0,0', 'false', 'NO']
  expect([...usual, '2', '-1', '10', 'MEL'].filter(isBinary)).toEqual(usual)
  expect([...usual, '10'].filter(isUsuallyPositive)).toEqual(usual.slice(0, 4))
})
