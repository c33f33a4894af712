import type { ColourSpace, Component, MixtureFit, SpaceEvaluation } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { Exclusion } from '../../analysis/coverage.ts'
import { knownEstimate, LazyEstimate } from '../../analysis/estimate.ts'
import { CategoryType } from '../../scales/scale.types.ts'
import { ColourSpaceEnum } from './model.args.ts'
import type { StoredModel, Training } from './stored-models.ts'

@ObjectType('Gaussian', { description: "One component of a mixture, in the model's colour space." })
class GaussianType implements Component {
  @Field(() => Float, { description: 'Its share of the mixture.' })
  weight!: number

  @Field(() => [Float], { description: 'Three coordinates.' })
  mean!: number[]

  @Field(() => [Float], { description: 'Three by three, row by row.' })
  covariance!: number[]
}

@ObjectType('GaussianMixture', { description: 'The pixels of the irises of one colour, as EM fitted them.' })
class MixtureType implements Omit<MixtureFit, 'logLikelihood'> {
  @Field(() => [GaussianType], { description: 'Three.' })
  components!: Component[]

  @Field(() => Int, { description: 'How many steps EM took.' })
  iterations!: number

  @Field(() => Boolean, { description: 'False if it stopped at its limit of steps.' })
  converged!: boolean
}

@ObjectType({ description: 'How often models in one colour space were right on subjects that they had not seen.' })
class IrisEvaluation {
  constructor({ space, confusion, rates, meanRate }: SpaceEvaluation) {
    this.space = space
    this.confusion = confusion
    this.rates = rates.map(knownEstimate)
    this.meanRate = knownEstimate(meanRate)
  }

  @Field(() => ColourSpaceEnum, { description: 'The space.' })
  space: ColourSpace

  @Field(() => [[Int]], { description: 'Photos: a row for each label, and a column for each colour that was given.' })
  confusion: number[][]

  @Field(() => [LazyEstimate], { description: 'For each label, the share of its photos that were given it.' })
  rates: LazyEstimate[]

  @Field(() => LazyEstimate, { description: 'The mean of those rates.' })
  meanRate: LazyEstimate
}

@ObjectType({ description: 'What an iris model learnt from, and how.' })
class IrisTraining implements Omit<Training, 'datasetId' | 'cautions'> {
  @Field(() => String, { description: 'The slug of the dataset.' })
  dataset!: string

  @Field(() => String, { description: 'The label source.' })
  source!: string

  @Field(() => Int, { description: "That dataset's revision." })
  revision!: number

  @Field(() => Int, { description: 'The version of the method that extracted the irises.' })
  extractionVersion!: number

  @Field(() => Boolean, { description: 'Whether eyes are corrected for the light, in classifying too.' })
  sclera!: boolean

  @Field(() => Boolean, { description: 'Whether it learnt only from drawn regions.' })
  drawnOnly!: boolean

  @Field(() => Float, { description: 'How far the shares of brown and green may differ and be in the same range.' })
  sameRange!: number

  @Field(() => Int, { nullable: true, description: 'Of cross-validation. Null for the split of three to one.' })
  folds!: number | null

  @Field(() => Int, { description: 'Of the split.' })
  seed!: number

  @Field(() => [Int], { description: 'For each colour, the photos that it learnt from.' })
  photos!: number[]

  @Field(() => [Int], { description: 'And their subjects.' })
  subjects!: number[]

  @Field(() => [Exclusion], { description: 'Labelled images that were left out.' })
  exclusions!: Exclusion[]
}

@ObjectType('IrisModel', { description: 'One version of a classifier of iris colour. It never changes.' })
export class IrisModelType {
  constructor({ name, version, scale, fit, training, evaluations, recordedBy, recordedAt }: StoredModel) {
    Object.assign(this, { name, version, training, recordedBy, recordedAt, ...fit })
    this.scale = scale.name
    this.colours = scale.categories
    this.cautions = training.cautions
    this.evaluations = evaluations.map((evaluation) => new IrisEvaluation(evaluation))
  }

  @Field(() => String, { description: 'What a `model` argument takes.' })
  name!: string

  @Field(() => Int, { description: 'Counts from 1.' })
  version!: number

  @Field(() => String, { description: 'The name of the scale that it labels on.' })
  scale: string

  @Field(() => [CategoryType], { description: "That scale's categories. Every list by colour is in this order." })
  colours: CategoryType[]

  @Field(() => ColourSpaceEnum, { description: 'The space that it classifies in.' })
  space!: ColourSpace

  @Field(() => [MixtureType], { nullable: 'items', description: 'For each colour. Null for one that no eye had.' })
  mixtures!: (MixtureFit | null)[]

  @Field(() => IrisTraining, { description: 'What it learnt from.' })
  training!: IrisTraining

  @Field(() => [IrisEvaluation], { description: 'One for each of the four spaces, on the same split.' })
  evaluations: IrisEvaluation[]

  @Field(() => IrisEvaluation, { description: 'The one of its own space.' })
  evaluation(): IrisEvaluation {
    return this.evaluations.find(({ space }) => space === this.space)!
  }

  @Field(() => [Caution], { description: 'What its rates should be read with.' })
  cautions: Caution[]

  @Field(() => String, { description: 'Who trained it, or copied it here.' })
  recordedBy!: string

  @Field(() => Date, { description: 'When they did.' })
  recordedAt!: Date
}

@ObjectType({ description: 'Names the model that a `trainIrisModel` job stored.' })
export class TrainedIrisModel {
  @Field(() => String, { description: 'Its name.' })
  model!: string

  @Field(() => Int, { description: 'Its version.' })
  version!: number
}
