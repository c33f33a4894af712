import { Args, Ctx, FieldResolver, Query, Resolver, Root } from 'type-graphql'
import { knownEstimate, LazyEstimate } from '../analysis/estimate.ts'
import { Workload } from '../analysis/workload.ts'
import { Allow } from '../datasets/access.ts'
import { DatasetType } from '../datasets/dataset.types.ts'
import type { Context } from '../platform/graphql/context.ts'
import { SCAN_COST } from '../platform/graphql/limits.ts'
import { CheckArgs, PlanArgs, readSimulation } from './check.args.ts'
import { Check, Effect, SelectedTerm } from './check.types.ts'
import { datasetStudy } from './dataset-study.ts'
import { runCheck } from './run-check.ts'
import { readPlan, syntheticStudy } from './synthetic-study.ts'

/** A check reads up to nine sets of readings, or makes as many. */
const CHECK_COST = 10 * SCAN_COST

@Resolver(() => DatasetType)
export class ConfoundingResolver {
  @Allow('READ')
  @FieldResolver(() => Check, {
    nullable: true,
    description: "The confounding check, on this dataset's subjects.",
    complexity: CHECK_COST,
  })
  async confoundingCheck(
    @Root() { snapshot }: DatasetType,
    @Ctx() context: Context,
    @Args(() => CheckArgs) args: CheckArgs,
  ): Promise<Check> {
    const simulation = readSimulation(args)
    return runCheck(await datasetStudy(snapshot, args), simulation, Workload.of(context))
  }

  @Allow('signed-in')
  @Query(() => Check, {
    nullable: true,
    description: "The confounding check on a synthetic cohort, for planning a study. The defaults are the paper's.",
    complexity: CHECK_COST,
  })
  syntheticConfoundingCheck(@Ctx() context: Context, @Args(() => PlanArgs) args: PlanArgs): Promise<Check> {
    const simulation = readSimulation(args)
    return runCheck(syntheticStudy(readPlan(args), simulation.resampling.seed), simulation, Workload.of(context))
  }
}

@Resolver(() => SelectedTerm)
export class SelectedTermResolver {
  @FieldResolver(() => LazyEstimate, {
    description: "The share of replicates that keep it. Its 95% interval covers only the simulation's own error.",
  })
  selected(@Root() term: SelectedTerm): LazyEstimate {
    return knownEstimate(term.selected)
  }
}

@Resolver(() => Effect)
export class EffectResolver {
  @FieldResolver(() => LazyEstimate, {
    description: 'Its mean and central `level`, over the replicates that keep the term. Selection inflates a weak one.',
  })
  estimate(@Root() effect: Effect): LazyEstimate {
    return knownEstimate(effect.estimate)
  }
}
