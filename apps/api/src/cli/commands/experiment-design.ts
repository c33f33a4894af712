// The flags of `experiment granularity`, and the GraphQL arguments that they make.
import type { Command } from 'commander'
import { jsonObject, numberFor } from '../flag-values.ts'

export interface DesignFlags {
  dataset: string
  source: string
  target: string
  positive: string[]
  negative?: string[]
  grouping?: string
  merge?: string[] | false
  together?: string
  where?: object
  also?: string[]
  trainSize?: number
  testSize?: number
  seeds?: number
  firstSeed?: number
  model?: string
  weights?: string
  pretrained: boolean
  fast?: true
  epochs?: number
  batchSize?: string[]
  learningRate?: string[]
  imageSize?: number
}

export const withDesignFlags = (command: Command): Command =>
  command
    .requiredOption('--dataset <slug>', 'the dataset')
    .requiredOption('--source <source>', 'the label source of the groups')
    .requiredOption('--target <attribute>', 'the attribute that holds the diagnosis')
    .requiredOption('--positive <value...>', 'its values that are malignant')
    .option('--negative <value...>', 'those that are benign; any further value is left out (default: all others)')
    .option('--grouping <grouping>', "a name, or ranges such as 1-2,3-6 (default: the scale's)")
    .option('--merge <grouping...>', 'coarser groupings, or all (default: the first two of three or more groups)')
    .option('--no-merge', 'train no merged arm')
    .option('--together <attribute>', 'images that share its value, such as a lesion, never cross a split')
    .option('--where <json>', 'a Filter, as in GraphQL', jsonObject)
    .option('--also <dataset...>', 'further datasets: a slug, or JSON with `dataset` and the choices that differ there')
    .option(
      '--train-size <number>',
      "each arm's images, of which a fifth validate (default: 165)",
      numberFor('--train-size'),
    )
    .option('--test-size <number>', "each group's test images (default: 50)", numberFor('--test-size'))
    .option('--seeds <number>', 'how often all is drawn and trained anew (default: 20)', numberFor('--seeds'))
    .option('--first-seed <number>', 'the seed of the first draw (default: 1)', numberFor('--first-seed'))
    .option('--model <name>', 'a model of timm (default: densenet161)')
    .option('--weights <file>', "a file in the server's folder of weights, in place of timm's")
    .option('--no-pretrained', 'start from random weights')
    .option('--fast', 'train only a head on cached features, which a CPU can do')
    .option('--epochs <number>', 'passes over the training images (default: 100)', numberFor('--epochs'))
    .option('--batch-size <number...>', 'those to try; validation picks one (default: 16 32 64)')
    .option('--learning-rate <number...>', 'those to try; validation picks one (default: 0.0005 0.0003 0.0001)')
    .option(
      '--image-size <pixels>',
      'the side of the square that the network sees (default: 224)',
      numberFor('--image-size'),
    )

export function designOf(flags: DesignFlags): object {
  const { source, grouping, target, positive, negative, together, where, trainSize, testSize, seeds, firstSeed } = flags
  const choice = { source, grouping, target, positive, negative, together, where }
  const others = flags.also?.map((text) => ({
    ...choice,
    ...(text.startsWith('{') ? jsonObject(text) : { dataset: text }),
  }))
  return { ...choice, others, merged: flags.merge === false ? [] : flags.merge, trainSize, testSize, seeds, firstSeed }
}

export const trainingOf = ({ model, weights, pretrained, epochs, imageSize, ...flags }: DesignFlags): object => ({
  ...{ model, weights, pretrained, epochs, imageSize, mode: flags.fast ? 'HEAD' : 'FULL' },
  batchSizes: flags.batchSize?.map(numberFor('--batch-size')),
  learningRates: flags.learningRate?.map(numberFor('--learning-rate')),
})
