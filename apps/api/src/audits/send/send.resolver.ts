import { METRICS } from '@tonemark/core'
import { Args, Ctx, Mutation, Resolver } from 'type-graphql'
import { Workload } from '../../analysis/workload.ts'
import { CampaignType } from '../../campaigns/campaign.types.ts'
import { Allow, DatasetArg } from '../../datasets/access.ts'
import type { DatasetType } from '../../datasets/dataset.types.ts'
import { openPanel } from '../../panels/panels.ts'
import { Refusal } from '../../platform/errors.ts'
import type { SignedInContext } from '../../platform/graphql/context.ts'
import { SCAN_COST } from '../../platform/graphql/limits.ts'
import { validate, whole } from '../../platform/validate.ts'
import { excluding } from '../audited-images.ts'
import { GroupedAudit } from '../grouped-audit.ts'
import { keyImagesOf } from '../sensitivity/key-images.ts'
import { LabelStudy } from '../sensitivity/study.ts'
import { quoted } from '../../platform/wording.ts'
import { MAX_SENT } from './chosen-images.ts'
import { sendToAdjudication } from './send-to-adjudication.ts'
import { sendToCampaign } from './send-to-campaign.ts'
import { SendArgs, SentImages } from './send.types.ts'

async function keyImages(study: LabelStudy, useOutcomes: boolean): Promise<Int32Array> {
  if (!study.disparity.extremes) throw new Refusal('BAD_INPUT', study.disparity.whyNone(), { field: 'audit' })
  const ranked = await keyImagesOf(study, useOutcomes)
  if (ranked.length > 0) return ranked
  const message = 'No label is in doubt in a way that moves this gap. Choose another source or a panel that disagrees.'
  throw new Refusal('BAD_INPUT', message, { field: 'sensitivity' })
}

@Resolver()
export class SendResolver {
  @Allow('CURATE')
  @Mutation(() => SentImages, {
    description: 'Sends the images whose labels matter most to a gap to a new campaign, or to adjudication.',
    complexity: SCAN_COST,
  })
  async sendForRelabelling(
    @Ctx() context: SignedInContext,
    @DatasetArg() dataset: DatasetType,
    @Args(() => SendArgs) args: SendArgs,
  ): Promise<SentImages> {
    const { snapshot } = dataset
    if ((args.campaign == null) === (args.panel == null)) {
      throw new Refusal('BAD_INPUT', 'Give exactly one of `campaign` and `panel`.', { field: 'campaign' })
    }
    const count = validate(whole(1, MAX_SENT), args.count, 'count')
    const study = await LabelStudy.open(
      await GroupedAudit.ask(snapshot, Workload.of(context), args.audit),
      args.sensitivity,
    )
    const positions = (await keyImages(study, args.useOutcomes)).subarray(0, count)

    if (args.campaign) {
      const order = { ...args.campaign, positions, scale: study.source.scale.name }
      const { campaign, sent, withoutPixels } = await sendToCampaign(context, dataset, order)
      const skipped = excluding(withoutPixels, 'They have no pixels.')
      return { sent, skipped, campaign: new CampaignType(snapshot, campaign) }
    }
    const { words } = METRICS[study.disparity.metric]
    const reason = `Its label matters to a gap in ${words} under ${quoted(study.source.name)}.`
    const panel = await openPanel(snapshot, args.panel!)
    const { sent, alreadyDecided, unrated } = await sendToAdjudication(snapshot, panel, context.viewer.name, {
      positions,
      reason,
    })
    const skipped = [
      ...excluding(alreadyDecided, 'A curator has decided or referred them already.'),
      ...excluding(unrated, 'The panel has no rating of them.'),
    ]
    return { sent, skipped, campaign: null }
  }
}
