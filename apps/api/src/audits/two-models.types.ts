import { Arg, Field, ObjectType } from 'type-graphql'
import { LazyEstimate } from '../analysis/estimate.ts'
import { NamedGroup } from '../analysis/group.types.ts'
import { Audit } from './audit.types.ts'
import { Metric } from './metric.ts'
import type { TwoModels } from './two-models.ts'

@ObjectType({ description: 'One group of a comparison of two models.' })
export class ModelComparisonGroup extends NamedGroup {
  constructor(
    private readonly models: TwoModels,
    private readonly index: number,
  ) {
    super()
    const { name, ungrouped } = models.first.groups[index]!
    Object.assign(this, { name, ungrouped })
  }

  @Field(() => LazyEstimate, { description: "a's value minus b's." })
  difference(@Arg('metric', () => Metric) metric: Metric): Promise<LazyEstimate> {
    return this.models.difference(this.index, metric)
  }
}

@ObjectType({ description: 'Two models on the images that both predict, resampled together.' })
export class ModelComparison {
  constructor(private readonly models: TwoModels) {}

  @Field(() => Audit, { description: 'The audited model, on those images.' })
  a(): Audit {
    return new Audit(this.models.first)
  }

  @Field(() => Audit, { description: 'The other model, on those images.' })
  b(): Audit {
    return new Audit(this.models.second)
  }

  @Field(() => [ModelComparisonGroup], { description: "In the order of a's and b's groups." })
  groups(): ModelComparisonGroup[] {
    return this.models.first.groups.map((_, index) => new ModelComparisonGroup(this.models, index))
  }

  @Field(() => ModelComparisonGroup, { description: 'All the images together.' })
  overall(): ModelComparisonGroup {
    return new ModelComparisonGroup(this.models.whole(), 0)
  }

  @Field(() => LazyEstimate, { description: "a's gap minus b's." })
  gapDifference(@Arg('metric', () => Metric) metric: Metric): Promise<LazyEstimate> {
    return this.models.gapDifference(metric)
  }
}
