import { expect, test } from 'vitest'
import { designInput, draftOf, faultsOf, freeName, lackOf, trainingInput } from './draft.ts'

const images = { source: 'type', target: 'diagnosis', positive: ['BCC'] }

test.each([[null], [[]], [['all']], [['1-4,5-6', '1-2,3-6']]])('a design that merges %j comes back whole', (merged) => {
  const others = [{ ...images, dataset: 'more', where: { hasPixels: true } }]
  const design = { ...images, others, merged, trainSize: 30, testSize: 8, seeds: 3, firstSeed: 0 }
  expect(designInput(draftOf(design))).toEqual(design)
})

test('training settings come back whole', () => {
  const training = {
    ...{ model: 'resnet18', mode: 'HEAD' as const, pretrained: true, weights: 'own.pt' },
    ...{ epochs: 5, imageSize: 64, batchSizes: [8], learningRates: [0.01, 1e-7] },
  }
  expect(trainingInput(draftOf(images, training))).toEqual(training)
})

test('each faulty number is named, and only those of the design hold up its check', () => {
  const draft = { ...draftOf(images), epochs: '', batchSizes: '16, 0.5', learningRates: 'fast' }
  expect(Object.keys(faultsOf(draft))).toEqual(['epochs', 'batchSizes', 'learningRates'])
  expect(lackOf(draft)).toBeUndefined()
  expect(lackOf({ ...draft, trainSize: '9' })).toBe('Correct the sizes.')
})

test('the suggested name is never one in use', () => {
  expect(freeName('type', ['granularity-type', 'granularity-type-2'])).toBe('granularity-type-3')
})
