import { Ctx, Field, FieldResolver, Mutation, ObjectType, Query, Resolver, Root } from 'type-graphql'
import { Allow } from '../../datasets/access.ts'
import type { Viewer } from '../../platform/auth/viewer.ts'
import { Refusal } from '../../platform/errors.ts'
import type { Context, SignedInContext } from '../../platform/graphql/context.ts'
import { findUser, ownId } from '../users.ts'
import { ViewerType } from '../viewer.resolver.ts'

@ObjectType('Identity', { description: 'Who a user is at the sign-in provider.' })
class IdentityType {
  @Field(() => String, { description: 'The email or name that the provider gave when it was connected.' })
  label!: string

  @Field(() => Date, { description: 'When it was connected.' })
  createdAt!: Date
}

@Resolver(() => ViewerType)
export class IdentityResolver {
  @Allow('public')
  @Query(() => String, {
    nullable: true,
    description: "The OpenID Connect provider's name, if there is one. Needs no sign-in.",
  })
  signInProvider(@Ctx() { platform }: Context): string | null {
    return platform.config.signInProvider?.name ?? null
  }

  @FieldResolver(() => IdentityType, { nullable: true, description: 'Null unless the sign-in provider is connected.' })
  async identity(@Ctx() { platform }: Context, @Root() { userId }: Viewer): Promise<IdentityType | null> {
    const issuer = platform.config.signInProvider?.issuer
    return issuer && userId ? platform.prisma.identity.findFirst({ where: { userId, issuer } }) : null
  }

  @FieldResolver(() => Boolean, { description: 'False for an account that was made through the sign-in provider.' })
  async hasPassword(@Ctx() { platform }: Context, @Root() { userId }: Viewer): Promise<boolean> {
    return userId !== null && (await findUser(platform, userId)).passwordHash !== null
  }

  @Allow('signed-in')
  @Mutation(() => Boolean, {
    description: "Stops the provider from opening the viewer's account. False if it did not.",
  })
  async disconnectIdentity(@Ctx() { platform, viewer }: SignedInContext): Promise<boolean> {
    const { id: userId, passwordHash } = await findUser(platform, ownId(viewer))
    if (!passwordHash) throw new Refusal('CONFLICT', 'This account has no password, so it could not sign in again.')
    return (await platform.prisma.identity.deleteMany({ where: { userId } })).count > 0
  }
}
