import { Args, Field, ObjectType } from 'type-graphql'
import { Unit } from '../../analysis/unit.ts'
import type { Tipping } from '../../audits/sensitivity/tipping.ts'
import { TippingCount } from '../../audits/sensitivity/tipping.types.ts'
import { type Connection, connectionOf, PageArgs, pageByPlace } from '../../platform/graphql/connection.ts'
import type { ScoreStudy } from './score-study.ts'

@ObjectType({ description: 'One step from a label, to a category that someone gave. All its samples move.' })
class ScoreRelabelling {
  @Field(() => Unit, { description: 'What the source labels.' })
  unit!: Unit

  @Field(() => String, { description: 'The key of that image or subject.' })
  key!: string

  @Field(() => String, { description: "The label of the source's category." })
  from!: string

  @Field(() => String, { description: 'The label of the other.' })
  to!: string
}

const ScoreRelabellingConnection = connectionOf(ScoreRelabelling, 'ScoreRelabelling')

@ObjectType({
  description:
    "How few one-step relabellings, among labels that someone gave, bring the lowest group level with the highest. They are chosen knowing the matcher's errors, so this is a worst case.",
})
export class ScoreTippingPoint extends TippingCount {
  constructor(
    private readonly study: ScoreStudy,
    tipping: Tipping,
  ) {
    super(tipping)
  }

  @Field(() => ScoreRelabellingConnection, { description: 'Those that were counted.' })
  async relabellings(@Args(() => PageArgs) page: PageArgs): Promise<Connection<ScoreRelabelling>> {
    const { source, units, question } = this.study
    const { unit, scale } = source
    const [{ label }, { keys }] = await Promise.all([this.study.relabelling(), question.snapshot.units(unit)])
    return pageByPlace(page, this.moves.length, (place) => {
      const { image: row, category } = this.moves[place]!
      const key = keys[(unit === 'IMAGE' ? units.image : units.subject)[row]!]!
      return { unit, key, from: scale.categories[label[row]!]!.label, to: scale.categories[category]!.label }
    })
  }
}
