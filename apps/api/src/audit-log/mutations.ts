// Every mutation is in one of these two tables. A test fails for one that is in neither.
import { findLink } from '../accounts/links.ts'
import { findUser } from '../accounts/users.ts'
import type { EnrolledRater } from '../participants/participant.types.ts'
import { type Viewer, viewerOf } from '../platform/auth/viewer.ts'
import type { Platform } from '../platform/platform.ts'
import { counted } from '../platform/wording.ts'
import type { AuditEvent } from './record.ts'

/** Of the arguments and the result, an entry takes only what its function picks. */
interface Call<Args, Result> {
  platform: Platform
  args: Args
  /** Runs the mutation, once. Whatever it removes must be looked up before. */
  run(): Promise<Result>
}

/** The dataset is by default the one that the argument `dataset` names, and the actor is the viewer. */
export type Audited<Args = never, Result = never> = (
  call: Call<Args, Result>,
) => Promise<AuditEvent & { actor?: Viewer }>

type Texts<Name extends string> = Record<Name, string>
type Person = Texts<'email'>

/** For a mutation whose arguments and result say it all. */
const after =
  <Args, Result>(describe: (args: Args, result: Result) => AuditEvent): Audited<Args, Result> =>
  async ({ args, run }) =>
    describe(args, await run())

const as = (role: string | null | undefined): string | null => (role ? `as ${role.toLowerCase()}` : null)

const LINK_ACTIONS = { SETUP: 'account.set-up', INVITATION: 'invitation.accept', RESET: 'password.reset' } as const

export const AUDITED_MUTATIONS: Record<string, Audited> = {
  inviteUser: after(({ role }: Texts<'role'>, { email }: Person) => ({
    action: 'account.invite',
    target: email,
    detail: as(role),
  })),
  setAccountRole: after(({ role }: Texts<'role'>, { email }: Person) => ({
    action: 'account.set-role',
    target: email,
    detail: `to ${role.toLowerCase()}`,
  })),
  setUserActive: after(({ active }: { active: boolean }, { email }: Person) => ({
    action: 'account.set-active',
    target: email,
    detail: active ? 'reactivated' : 'deactivated',
  })),
  async redeemAccountLink({ platform, args, run }: Call<Texts<'token'>, string>) {
    const link = await findLink(platform, args.token)
    const user = await findUser(platform, await run())
    const { kind, dataset, role, accountRole } = link!
    return { action: LINK_ACTIONS[kind], actor: viewerOf(user), dataset, detail: as(role ?? accountRole) }
  },
  async revokeInvitation({ platform, args: { id }, run }: Call<Texts<'id'>, unknown>) {
    const link = await platform.prisma.accountLink.findUnique({ where: { id }, include: { dataset: true } })
    await run()
    return { action: 'invitation.revoke', dataset: link?.dataset, target: link?.email }
  },
  changePassword: after(() => ({ action: 'password.change' })),
  disconnectIdentity: after(() => ({ action: 'identity.disconnect' })),
  async createResetLink({ platform, args, run }: Call<Texts<'user'>, unknown>) {
    await run()
    return { action: 'password.create-link', target: (await findUser(platform, args.user)).email }
  },
  createApiToken: after((_, { token }: { token: Texts<'id' | 'name'> }) => ({
    action: 'token.create',
    target: token.name,
    detail: token.id,
  })),
  async revokeApiToken({ platform, args: { id }, run }: Call<Texts<'id'>, unknown>) {
    const token = await platform.prisma.apiToken.findUnique({ where: { id } })
    await run()
    return { action: 'token.revoke', target: token?.name, detail: id }
  },

  createDataset: after((_, dataset: { id: number; slug: string }) => ({ action: 'dataset.create', dataset })),
  updateDataset: after(() => ({ action: 'dataset.update' })),
  inviteMember: after(({ role }: Texts<'role'>, { email }: Person) => ({
    action: 'member.invite',
    target: email,
    detail: as(role),
  })),
  setMemberRole: after(({ role }: Texts<'role'>, { user }: { user: Person }) => ({
    action: 'member.set-role',
    target: user.email,
    detail: `to ${role.toLowerCase()}`,
  })),
  async removeMember({ platform, args, run }: Call<Texts<'user'>, unknown>) {
    await run()
    return { action: 'member.remove', target: (await findUser(platform, args.user)).email }
  },
  enrolRaters: after(({ campaign }: Texts<'campaign'>, raters: EnrolledRater[]) => ({
    action: 'raters.enrol',
    target: campaign,
    detail: raters.map(({ email, invited }) => (invited ? `${email} (invited)` : email)).join(', '),
  })),
  createCrowdLink: after(({ campaign }: Texts<'campaign'>, { name }: Texts<'name'>) => ({
    action: 'crowd-link.create',
    target: name,
    detail: `for ${campaign}`,
  })),
  async revokeCrowdLink({ platform, args, run }: Call<Texts<'link'>, unknown>) {
    await run()
    const select = { name: true, campaign: { select: { name: true } } }
    const link = await platform.prisma.crowdLink.findUnique({ where: { id: args.link }, select })
    return { action: 'crowd-link.revoke', target: link?.name, detail: link && `for ${link.campaign.name}` }
  },
  createSelfReportLinks: after((_, links: unknown[]) => ({
    action: 'self-report-links.create',
    target: counted(links.length, 'link'),
  })),
  revokeSelfReportLink: after(() => ({ action: 'self-report-links.revoke', target: counted(1, 'link') })),
  revokeUnansweredSelfReportLinks: after((_, count: number) => ({
    action: 'self-report-links.revoke',
    target: counted(count, 'link'),
  })),

  deleteDataset: after(() => ({ action: 'dataset.delete' })),
  deleteCampaign: after(({ campaign }: Texts<'campaign'>) => ({ action: 'campaign.delete', target: campaign })),
  // Not its title, which may name a subject.
  deleteReport: after(({ id }: Texts<'id'>) => ({ action: 'report.delete', target: id })),
  eraseSubject: after((_, job: Texts<'id'>) => ({ action: 'subject.erase', target: job.id })),
}

/** By the reason why the log leaves them out. */
export const UNAUDITED_MUTATIONS: Record<string, string[]> = {
  "The dataset's revisions and jobs say who added what": [
    ...['importAttributes', 'importExperimentPredictions', 'importFitzpatrick17k', 'importImages', 'importLabels'],
    ...['importPredictions', 'importRatings', 'importReadings', 'importScores', 'importSubjects', 'importToolRatings'],
    ...['classifyIrises', 'correctIris', 'createDemo', 'drawSkinRegion', 'enterReadings', 'labelFromReadings'],
    ...['matchVeins', 'measureIris', 'measureSkin', 'publishPanel', 'restoreReading', 'withdrawReading'],
    ...['copyIrisModel', 'resumeExperiment', 'saveReport', 'startExperiment', 'trainIrisModel'],
  ],
  'Curation, which gives nobody a role or a link, and removes no data': [
    ...['adjudicate', 'createGrouping', 'createScale', 'describePanel', 'describeSource', 'updateScale'],
    ...['createCampaign', 'resolveFlag', 'setCampaignState', 'startCampaign', 'updateCampaign', 'updateRater'],
    ...['sendForRelabelling', 'withdrawReviewRequests'],
  ],
  'The work of raters and subjects, whose addresses are not kept': [
    ...['answerSelfReport', 'giveConsent', 'joinCampaign', 'rate'],
  ],
  'Housekeeping of jobs and uploads': ['cancelJob', 'deleteUpload', 'retryJob'],
}
