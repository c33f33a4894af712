import { Ctx, Field, ObjectType, Query, Resolver } from 'type-graphql'
import { Allow } from '../datasets/access.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { findTrainer, NO_TRAINER } from './trainer-command.ts'

@ObjectType({ description: 'The program that trains networks for this server.' })
class Trainer {
  @Field(() => Boolean, { description: 'Whether one is set up.' })
  available!: boolean

  @Field(() => String, { nullable: true, description: 'What is missing.' })
  reason!: string | null
}

@Resolver()
export class TrainerResolver {
  @Allow('signed-in')
  @Query(() => Trainer, { description: 'Whether networks can be trained here.' })
  trainer(@Ctx() { platform }: SignedInContext): Trainer {
    const available = findTrainer(platform.config) !== undefined
    return { available, reason: available ? null : NO_TRAINER }
  }
}
