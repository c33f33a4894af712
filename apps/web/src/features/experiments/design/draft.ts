// An experiment as it is typed, and the way from there to the API's inputs and back.
import type { ExperimentDesignInput, OtherImagesInput, TrainingSettingsInput } from '../../../generated/graphql.ts'
import { count } from '../../../ui/format.ts'
import { parseBins } from '../../results/breakdown.ts'

/** What one dataset gives. */
export type ExperimentImagesInput = Omit<OtherImagesInput, 'dataset'>

/** The usual values are the paper's. */
export const NUMBERS = {
  trainSize: { label: 'Train size', note: 'Each arm’s images. A fifth validate', usual: 165, range: [10, 20_000] },
  testSize: { label: 'Test size', note: 'Each group’s test images', usual: 50, range: [2, 5000] },
  seeds: { label: 'Seeds', note: 'Each draws and trains anew', usual: 20, range: [1, 100] },
  firstSeed: { label: 'First seed', note: 'The others follow it', usual: 1, range: [0, 1_000_000_000] },
  epochs: { label: 'Epochs', note: 'Validation accuracy chooses one', usual: 100, range: [1, 1000] },
  imageSize: { label: 'Image size', note: 'In pixels, as a square', usual: 224, range: [32, 1024] },
} as const

export type NumberName = keyof typeof NUMBERS

/** As `Draft.merged`. An empty text leaves the merging to the API. */
export const NO_MERGE = ';'

export interface Draft extends Record<NumberName, string> {
  images: ExperimentImagesInput
  others: OtherImagesInput[]
  /** Groupings, with semicolons between them. */
  merged: string
  model: string
  fast: boolean
  pretrained: boolean
  weights: string
  batchSizes: string
  learningRates: string
}

export type Faults = Partial<Record<NumberName | 'batchSizes' | 'learningRates', string>>

export function draftOf(design: ExperimentDesignInput, training: TrainingSettingsInput = {}): Draft {
  const { others = [], merged, trainSize, testSize, seeds, firstSeed, ...images } = design
  const { model = 'densenet161', mode, pretrained = true, weights, epochs, imageSize } = training
  const { batchSizes = [16, 32, 64], learningRates = [0.0005, 0.0003, 0.0001] } = training
  const given = { trainSize, testSize, seeds, firstSeed, epochs, imageSize }
  const numbers = Object.entries(given).map(([name, value]) => [
    name,
    String(value ?? NUMBERS[name as NumberName].usual),
  ])
  return {
    ...(Object.fromEntries(numbers) as Record<NumberName, string>),
    ...{ images, others, merged: merged ? merged.join('; ') || NO_MERGE : '' },
    ...{ model, fast: mode === 'HEAD', pretrained, weights: weights ?? '' },
    ...{ batchSizes: batchSizes.join(', '), learningRates: learningRates.join(', ') },
  }
}

function isGrid(text: string, isValid: (value: number) => boolean): boolean {
  const values = parseBins(text) ?? []
  return values.length > 0 && values.length <= 10 && values.every(isValid)
}

export function faultsOf(draft: Draft): Faults {
  const faults: Faults = {}
  for (const name of Object.keys(NUMBERS) as NumberName[]) {
    const [[least, most], text] = [NUMBERS[name].range, draft[name].trim()]
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) continue
    faults[name] = `Give a whole number from ${count(least)} to ${count(most)}.`
  }
  if (!isGrid(draft.batchSizes, (size) => Number.isInteger(size) && size >= 2 && size <= 512)) {
    faults.batchSizes = 'Give up to 10 whole numbers from 2 to 512.'
  }
  if (!isGrid(draft.learningRates, (rate) => rate > 0 && rate <= 1)) {
    faults.learningRates = 'Give up to 10 numbers above 0 and at most 1.'
  }
  return faults
}

/** Why its design cannot be checked yet, if anything is lacking. */
export function lackOf(draft: Draft): string | undefined {
  const { trainSize, testSize, seeds, firstSeed } = faultsOf(draft)
  const unfinished = ({ source, target, positive }: ExperimentImagesInput): boolean =>
    !source || !target || positive.length === 0
  const other = draft.others.find(unfinished)
  if (unfinished(draft.images)) return 'Choose the diagnosis and its malignant values.'
  if (other) return `Choose the label source, the diagnosis and its malignant values in ${other.dataset}.`
  return (trainSize ?? testSize ?? seeds ?? firstSeed) && 'Correct the sizes.'
}

export const designInput = ({ images, others, merged, ...draft }: Draft): ExperimentDesignInput => ({
  ...images,
  others,
  merged: merged.trim() ? merged.split(';').flatMap((text) => text.trim() || []) : null,
  ...{ trainSize: Number(draft.trainSize), testSize: Number(draft.testSize) },
  ...{ seeds: Number(draft.seeds), firstSeed: Number(draft.firstSeed) },
})

export const trainingInput = ({ model, fast, pretrained, weights, ...draft }: Draft): TrainingSettingsInput => ({
  ...{ model: model.trim(), mode: fast ? 'HEAD' : 'FULL' },
  ...{ pretrained, weights: (pretrained && weights.trim()) || null },
  ...{ epochs: Number(draft.epochs), imageSize: Number(draft.imageSize) },
  ...{ batchSizes: parseBins(draft.batchSizes) ?? [], learningRates: parseBins(draft.learningRates) ?? [] },
})

/** The command's default name, numbered if that is in use. */
export function freeName(source: string, taken: string[]): string {
  const stem = `granularity-${source}`.slice(0, 76)
  let name = stem
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`
  return name
}
