import type { CorrectedRates, Estimate } from '@tonemark/core'
import { Field, Float, ObjectType } from 'type-graphql'
import { Caution } from '../../analysis/caution.ts'
import { lacking, LazyEstimate } from '../../analysis/estimate.ts'
import { listed } from '../../platform/wording.ts'
import { correctedGroups, correctedRates, correctionWitnesses, doubtAbout, whyNotCorrected } from './correction.ts'
import type { GapStudy } from './gap-study.ts'

@ObjectType({ description: 'One group, as it would be without label noise.' })
export class CorrectedGroup {
  @Field(() => String, { description: 'As in the audit.' })
  name!: string

  @Field(() => LazyEstimate, { description: 'The figure among the images or subjects that are truly in it.' })
  value!: LazyEstimate
}

@ObjectType({
  description: 'The gap corrected for label noise, by a latent-class model of labels and outcome together.',
})
export class NoiseCorrection {
  private constructor(
    private readonly study: GapStudy,
    private readonly rates: CorrectedRates | null,
  ) {}

  static async of(study: GapStudy): Promise<NoiseCorrection> {
    return new NoiseCorrection(study, await correctedRates(study, false))
  }

  @Field(() => String, { nullable: true, description: 'Why the correction is declined.' })
  reason(): string | null {
    return this.rates ? this.rates.reason : whyNotCorrected(this.study)
  }

  @Field(() => String, { description: 'What must hold for it to be right.' })
  assumption(): string {
    return this.study.words.assumption
  }

  @Field(() => [String], {
    description: "The panels and sources that it uses. One that repeats another's judgements is left out.",
  })
  witnesses(): string[] {
    return correctionWitnesses(this.study).map(({ name }) => name)
  }

  @Field(() => LazyEstimate, { description: "The highest true group's value minus the lowest's." })
  gap(): LazyEstimate {
    const omitted = this.groups().flatMap(({ name, value }) => (value.value === null ? name : []))
    const omission = omitted.length > 0 ? `It omits ${listed(omitted)}, for which the fit gives no value.` : null
    return this.estimate(({ gap }) => gap, omission)
  }

  @Field(() => [CorrectedGroup], { description: "Those of the audit's gap. Empty if declined." })
  groups(): CorrectedGroup[] {
    return (this.reason() ? [] : correctedGroups(this.study)).map((group, at) => ({
      name: this.study.disparity.nameOf(group),
      value: this.estimate(({ values }) => values[at]!),
    }))
  }

  @Field(() => Float, {
    nullable: true,
    description: 'Of a test of fit. A small one says that the assumption fails; a large one does not prove it.',
  })
  async fitPValue(): Promise<number | null> {
    return (await correctedRates(this.study, true))?.fit?.p ?? null
  }

  @Field(() => [Caution], { description: 'Reasons to read the correction with care.' })
  async cautions(): Promise<Caution[]> {
    const message = doubtAbout(this.study, await correctedRates(this.study, true))
    return message ? [{ code: 'ASSUMPTION_IN_DOUBT', message }] : []
  }

  private estimate(pick: (rates: CorrectedRates) => Estimate, omission: string | null = null): LazyEstimate {
    if (!this.rates) return lacking(this.reason()!)
    return new LazyEstimate(pick(this.rates), async () => pick((await correctedRates(this.study, true))!), omission)
  }
}
