import type { ExplainedTerm, Explanation, TermSelection, TestResult } from '@tonemark/core'
import { Field, Float, Int, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { Coverage } from '../../analysis/coverage.ts'
import { knownEstimate, LazyEstimate } from '../../analysis/estimate.ts'
import { effectName } from '../../analysis/model-terms.ts'
import { Control } from '../../colours/control.ts'
import { ScoreSetType } from '../score-set.types.ts'
import { findingsOf, modelCautions } from './findings.ts'
import { selectTerms } from './fit.ts'
import type { ModelTerm, ScoreModel } from './score-model.ts'

@ObjectType({ description: 'An F test that some coefficients are all 0. It allows for unequal variances.' })
class ModelTest implements TestResult {
  @Field(() => Float, { description: 'Of this test alone.' })
  p!: number

  @Field(() => Float, { description: "By Holm's method, over the tests of all terms and their joint test." })
  adjustedP!: number

  @Field(() => Boolean, { description: 'Whether `adjustedP` is below 1 − `level`.' })
  found!: boolean
}

@ObjectType({ description: 'One level of a factor.' })
class ModelLevel {
  @Field(() => String, { description: 'Its value, bin or bucket.' })
  name!: string

  @Field(() => Int, { description: "Among the model's." })
  subjects!: number
}

@ObjectType({ description: "One coefficient: a change in the mean mated score, in the set's own direction and unit." })
class ScoreEffect {
  constructor(
    fields: Pick<ScoreEffect, 'name' | 'level' | 'estimate'>,
    private readonly resampled: () => Promise<LazyEstimate>,
  ) {
    Object.assign(this, fields)
  }

  @Field(() => String, { description: 'In words, for a page or a report.' })
  name!: string

  @Field(() => String, {
    nullable: true,
    description: "A factor's level, against its first. Null for a number, whose effect is per standard deviation.",
  })
  level!: string | null

  @Field(() => LazyEstimate, { description: 'In the model with every term, with a t interval.' })
  estimate!: LazyEstimate

  @Field(() => LazyEstimate, {
    description: 'Its mean and central `level`, over the replicates that keep the term. Selection inflates a weak one.',
  })
  whereKept(): Promise<LazyEstimate> {
    return this.resampled()
  }
}

@ObjectType({ description: 'A term of a model of scores.' })
class ScoreTerm {
  constructor(
    term: ModelTerm,
    { effects, kept, addedRSquared, ...test }: ExplainedTerm,
    private readonly selection: () => Promise<TermSelection>,
  ) {
    const { name, levels, sizes, standardDeviation } = term
    Object.assign(this, { name, standardDeviation, kept, addedRSquared, test, levels: sizes })
    this.effects = effects.map((estimate, at) => {
      const level = levels ? at + 1 : 0
      return new ScoreEffect(
        { name: effectName(term, level), level: levels?.[level] ?? null, estimate: knownEstimate(estimate) },
        async () => knownEstimate((await selection()).effects[level]!),
      )
    })
  }

  @Field(() => String, { description: '"lightness", or the name of an attribute or label source.' })
  name!: string

  @Field(() => Float, { nullable: true, description: "A number's, among the model's subjects. Null for a factor." })
  standardDeviation!: number | null

  @Field(() => [ModelLevel], { description: "A factor's. The others are compared with the first. None for a number." })
  levels!: ModelLevel[]

  @Field(() => [ScoreEffect], { description: 'One for a number, and one for each level of a factor after its first.' })
  effects: ScoreEffect[]

  @Field(() => ModelTest, { description: 'Of its effects, with all other terms in the model.' })
  test!: ModelTest

  @Field(() => Float, { description: 'What R² loses without it.' })
  addedRSquared!: number

  @Field(() => Boolean, { description: 'Whether stepwise selection by AIC keeps it. That is not a test.' })
  kept!: boolean

  @Field(() => LazyEstimate, {
    description:
      'The share of bootstrap replicates in which it is kept. A term without effect averages about a third. The 95% interval covers only the error of resampling.',
  })
  async selected(): Promise<LazyEstimate> {
    return knownEstimate((await this.selection()).selected)
  }
}

@ObjectType({ description: "A linear model of each subject's mean mated score. It shows associations, not causes." })
export class ScoreExplanation extends Coverage {
  constructor(
    private readonly model: ScoreModel,
    fit: Explanation,
  ) {
    super()
    const { members, exclusions, mated, colours } = model
    const { rSquared, adjustedRSquared, residualDeviation, together } = fit
    Object.assign(this, { unit: 'SUBJECT', n: members.length, exclusions, ...findingsOf(model, fit) })
    Object.assign(this, { rSquared, adjustedRSquared, residualDeviation, together })
    this.excluded = mated.sampled.length - members.length
    this.comparisons = members.reduce((sum, subject) => sum + mated.counts[subject]!, 0)
    this.control = colours?.control ?? null
    let selection: Promise<TermSelection[]> | undefined
    this.terms = model.terms.map(
      (term, at) => new ScoreTerm(term, fit.terms[at]!, async () => (await (selection ??= selectTerms(model)))[at]!),
    )
  }

  @Field(() => ScoreSetType, { description: 'Whose scores these are.' })
  set(): ScoreSetType {
    return new ScoreSetType(this.model.snapshot, this.model.set)
  }

  @Field(() => Int, { description: "The mated comparisons behind the subjects' means." })
  comparisons: number

  @Field(() => Control, { nullable: true, description: 'Of the readings of lightness, if it is a term.' })
  control: Control | null

  @Field(() => [ScoreTerm], { description: 'Lightness, if it is one, and then the others as they were given.' })
  terms: ScoreTerm[]

  @Field(() => Float, { description: "The share of the variance of the subjects' means that all terms account for." })
  rSquared!: number

  @Field(() => Float, { description: 'The same, less what so many coefficients would account for by chance.' })
  adjustedRSquared!: number

  @Field(() => Float, { description: "The standard deviation of the subjects' means about the model." })
  residualDeviation!: number

  @Field(() => ModelTest, {
    description: 'Of all terms at once. Terms that overlap can pass it, though none does alone.',
  })
  together!: ModelTest

  @Field(() => String, { description: 'The finding in a few words.' })
  headline!: string

  @Field(() => String, { description: 'What the result means, in plain sentences.' })
  summary!: string

  @Field(() => [Caution], { description: 'Reasons to read the result with care.' })
  cautions(): Promise<Caution[]> {
    return modelCautions(this.model)
  }
}
