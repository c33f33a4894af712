import { expect, test } from 'vitest'
import { guessScoreColumns, guessScoreFormat } from './score-guesses.ts'

const sample = (header: string) => ({ columns: header.split(','), rows: [] })

test.each([
  [
    'probe,reference,score,mated,probe_subject,reference_subject',
    'probe,reference,score,mated,probe_subject,reference_subject',
  ],
  ['Subject1,Image1,Subject2,Image2,Distance', 'Image1,Image2,Distance,,Subject1,Subject2'],
  ['file_a,file_b,is_same,cosine,person_a', 'file_a,file_b,cosine,is_same,,'],
])('the columns of %s are guessed', (header, expected) => {
  expect(Object.values(guessScoreColumns(sample(header))).join()).toBe(expected)
})

test.each([
  ['query,gallery,similarity', 'PAIRS'],
  ['claimed_id,real_id,test_label,score', 'BOB'],
  ['score', 'LISTS'],
  ['image,score,truth', undefined],
  ['image,rater1,rater2', undefined],
  ['image,rater1,rater2,quality_score', undefined],
])('%s is of the format %s', (header, format) => {
  expect(guessScoreFormat(sample(header))).toBe(format)
})
