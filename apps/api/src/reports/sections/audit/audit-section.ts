import { DEFAULT_MARGIN } from '@tonemark/core'
import { Field, Float, InputType } from 'type-graphql'
import { Audit } from '../../../audits/audit.types.ts'
import { GroupedAudit } from '../../../audits/grouped-audit.ts'
import { Metric } from '../../../audits/metric.ts'
import { AuditArgs } from '../../../audits/question.ts'
import { LabelSensitivity } from '../../../audits/sensitivity/sensitivity.types.ts'
import { LabelStudy } from '../../../audits/sensitivity/study.ts'
import { TwoModels } from '../../../audits/two-models.ts'
import { ModelComparison } from '../../../audits/two-models.types.ts'
import { Refusal } from '../../../platform/errors.ts'
import { sourceCautions } from '../../../sources/source-cautions.ts'
import { paragraph, sentences } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import type { SectionKind } from '../../section-kind.ts'
import { counted, leftOut, quoted } from '../../wording.ts'
import { verdictBlocks } from '../sensitivity/gap-blocks.ts'
import { sensitivityMethods, verdictRule } from '../sensitivity/gap-methods.ts'
import { calibrationBlocks, gapBlocks, gapSentence, groupBlocks, versusBlocks } from './audit-blocks.ts'
import { auditInputs } from './audit-inputs.ts'
import { auditMethods, versusMethods } from './audit-methods.ts'
import { auditFigures, versusFigures } from './figures.ts'
import { auditWording, sensitivityBlocks } from './sensitivity-blocks.ts'
import { sensitivityFigures } from './sensitivity-figures.ts'

@InputType({
  description: 'An audit in every metric and, if it is by a label source, the label sensitivity of one gap.',
})
class AuditSectionInput extends AuditArgs {
  @Field(() => Metric, { defaultValue: 'ACCURACY', description: 'The metric of the verdict, the charts and `versus`.' })
  metric!: Metric

  @Field(() => Boolean, {
    defaultValue: true,
    description: 'If false, label sensitivity and its verdict are left out.',
  })
  labelSensitivity!: boolean

  @Field(() => [String], { nullable: true, description: 'Other label sources to try, as in `Audit.labelSensitivity`.' })
  sources?: string[] | null

  @Field(() => [String], { nullable: true, description: "Panels whose ratings to use; by default the source's own." })
  panels?: string[] | null

  @Field(() => Float, { nullable: true, defaultValue: DEFAULT_MARGIN, description: 'As in `Audit.labelSensitivity`.' })
  margin?: number | null

  @Field(() => String, { nullable: true, description: 'Another prediction set, to compare on the same images.' })
  versus?: string | null

  @Field(() => Float, { nullable: true, description: "That model's threshold; by default the audit's." })
  versusThreshold?: number | null
}

/** Sources or panels that are named for an audit by attributes are refused, rather than passed over. */
function openStudy(audit: GroupedAudit, input: AuditSectionInput): Promise<LabelStudy> | null {
  const { labelSensitivity, by, metric, sources, panels, margin } = input
  const named = Boolean(sources?.length || panels?.length)
  if (named && !labelSensitivity) {
    throw new Refusal(
      'BAD_INPUT',
      'Other sources and panels are only of use to label sensitivity, which is turned off.',
    )
  }
  const wanted = named || (labelSensitivity && by.some(({ source }) => source != null))
  return wanted ? LabelStudy.open(audit, { metric, sources, panels, margin }) : null
}

export const auditSection: SectionKind<AuditSectionInput> = {
  description: "A classifier's results by group, and whether its gap survives the labels.",
  input: AuditSectionInput,
  async build(snapshot, workload, input) {
    const { metric, by } = input
    const grouped = await GroupedAudit.ask(snapshot, workload, input)
    const { set, threshold, minGroupSize, calibrationBins, resampling } = grouped.question
    const whyNot = grouped.whyNot(metric)
    if (whyNot) throw new Refusal('BAD_INPUT', `There is nothing to report. ${whyNot}`)
    const models = input.versus == null ? null : await TwoModels.of(grouped, input.versus, input.versusThreshold)
    const other = models?.second.question
    const study = await openStudy(grouped, input)

    const result = new Audit(grouped)
    const labelSensitivity = study && (await sensitivityFigures(new LabelSensitivity(study)))
    const audit = await auditFigures(result)
    const versus = models && (await versusFigures(new ModelComparison(models), metric))

    const [filter, groups] = [await recordFilter(snapshot, input.where), await recordGroups(snapshot, by)]
    const [sources, panels] = [[...groups.sources, ...(study?.others ?? [])], study?.panels ?? []]
    const thresholdOf = (value: number): number | null => (set.kind === 'SCORES' ? value : null)
    const focus = { metric, level: resampling.level }
    const ofTheOther = models ? await new Audit(models.second).cautions() : []
    return {
      title: `Audit of ${quoted(set.name)} by ${groups.title}`,
      arguments: {
        predictions: { name: set.name, kind: set.kind, positive: set.positive, negative: set.negative, note: set.note },
        ...{ by: groups.recorded, where: filter.recorded, metric, threshold: thresholdOf(threshold) },
        ...{ minGroupSize, calibrationBins, resampling },
        labelSensitivity: study && {
          source: study.source.name,
          sources: study.others.map(({ name }) => name),
          panels: panels.map(({ name }) => name),
          margin: study.margin,
        },
        versus: other ? { predictions: other.set.name, threshold: thresholdOf(other.threshold) } : null,
      },
      figures: { audit, versus, labelSensitivity },
      cautions: [
        ...sourceCautions(snapshot, [...sources, ...panels]),
        ...(await result.cautions()).filter(({ code }) => code !== 'IMAGE_JUDGED_TYPE'),
        ...ofTheOther
          .filter(({ code }) => code === 'ONE_SIDED_THRESHOLD' || code === 'REVERSED_SCORES')
          .map(({ code, message }) => ({ code, message: `Of ${quoted(other!.set.name)}: ${message}` })),
        ...(labelSensitivity?.correction.cautions ?? []),
      ],
      summary: [
        ...(labelSensitivity ? verdictBlocks(labelSensitivity) : []),
        paragraph(
          `The audit covers ${counted(audit.n, 'image')}.`,
          gapSentence(audit, focus),
          !study && 'Group membership is taken as exact: how far the gap depends on it was not examined.',
          filter.sentence,
          leftOut(audit),
        ),
        ...(set.note ? [paragraph(`Recorded with the predictions: ${set.note}`)] : []),
      ],
      details: [
        ...groupBlocks(audit, focus),
        ...gapBlocks(audit, focus),
        ...calibrationBlocks(audit),
        ...(versus ? versusBlocks(versus, [set.name, other!.set.name], focus) : []),
        ...(labelSensitivity ? sensitivityBlocks(labelSensitivity, audit, focus) : []),
      ],
      methods: sentences(
        auditMethods(grouped.question, audit, groups, filter),
        other && versusMethods(other.set.name, thresholdOf(other.threshold)),
        labelSensitivity && sensitivityMethods(study!, labelSensitivity, auditWording(focus)),
        study && verdictRule(resampling.level),
      ),
      sources: [...sources, ...filter.sources],
      panels,
      inputs: await auditInputs(grouped, sources, other?.set, study),
    }
  },
}
