import 'reflect-metadata'
import { type GraphQLSchema, lexicographicSortSchema, printSchema } from 'graphql'
import { GraphQLDateTime } from 'graphql-scalars'
import { buildSchemaSync } from 'type-graphql'
import { ReplayResolver } from './adaptive/replay.resolver.ts'
import { AdjudicationResolver } from './adjudication/adjudication.resolver.ts'
import { PublishResolver } from './adjudication/publish.resolver.ts'
import { AgreementResolver } from './agreement/agreement.resolver.ts'
import { ApiTokenResolver } from './accounts/api-token.resolver.ts'
import { LinkResolver } from './accounts/link.resolver.ts'
import { IdentityResolver } from './accounts/provider/identity.resolver.ts'
import { UserResolver } from './accounts/user.resolver.ts'
import { ViewerResolver } from './accounts/viewer.resolver.ts'
import { AttributeResolver } from './attributes/attribute.resolver.ts'
import { AuditLogResolver } from './audit-log/audit-log.resolver.ts'
import { auditMutations } from './audit-log/audit-mutations.ts'
import { AuditResolver, ModelComparisonResolver } from './audits/audit.resolver.ts'
import { SendResolver } from './audits/send/send.resolver.ts'
import { SensitivityResolver } from './audits/sensitivity/sensitivity.resolver.ts'
import { CampaignResolver } from './campaigns/campaign.resolver.ts'
import { FlagResolver } from './campaigns/flag.resolver.ts'
import { ColourResolver } from './colours/colour.resolver.ts'
import { ConfoundingResolver, EffectResolver, SelectedTermResolver } from './confounding/check.resolver.ts'
import { ConsensusResolver } from './consensus/consensus.resolver.ts'
import { CrowdResolver } from './crowd/crowd.resolver.ts'
import { accessRules } from './datasets/access.ts'
import { DatasetResolver } from './datasets/dataset.resolver.ts'
import { DemoResolver } from './demo/demo.resolver.ts'
import { ErasureResolver } from './erasure/erasure.resolver.ts'
import { ImportToolResolver, ToolPreviewResolver } from './exchange/import-tool.resolver.ts'
import { ImageResolver } from './images/image.resolver.ts'
import { ImportImagesResolver } from './images/import-images.resolver.ts'
import { PreviewResolver } from './imports/preview.resolver.ts'
import { TableImportResolver } from './imports/table-import.resolver.ts'
import { DatasetJobsResolver, JobResolver } from './jobs/job.resolver.ts'
import { MemberResolver } from './members/member.resolver.ts'
import { ImportRatingsResolver } from './panels/import/import-ratings.resolver.ts'
import { PanelResolver } from './panels/panel.resolver.ts'
import { CampaignParticipantsResolver, ParticipantResolver } from './participants/participant.resolver.ts'
import { PredictionResolver } from './predictions/prediction.resolver.ts'
import { RatingResolver } from './rating/rating.resolver.ts'
import { ImportReadingsResolver } from './readings/import/import-readings.resolver.ts'
import { ReadingResolver } from './readings/reading.resolver.ts'
import { ReliabilityResolver } from './reliability/reliability.resolver.ts'
import { ReportResolver } from './reports/report.resolver.ts'
import { RevisionResolver } from './revisions/revision.resolver.ts'
import { DatasetScalesResolver, ScaleResolver } from './scales/scale.resolver.ts'
import { ImportScoresResolver } from './scores/import/import-scores.resolver.ts'
import { ScoreSensitivityResolver } from './scores/sensitivity/sensitivity.resolver.ts'
import { ScoreSetResolver } from './scores/score-set.resolver.ts'
import { ScoreAnalysisResolver } from './scores/analysis/score-analysis.resolver.ts'
import { ScoreExplanationResolver } from './scores/explain/explain.resolver.ts'
import { ZSummaryResolver } from './scores/z-summary/z-summary.resolver.ts'
import { SelfReportResolver } from './self-reports/self-report.resolver.ts'
import { ExperimentResolver } from './experiments/experiment.resolver.ts'
import { TrainerResolver } from './trainer/trainer.resolver.ts'
import { ImageIrisResolver, IrisJobResolver, IrisResolver } from './iris/extraction/iris.resolver.ts'
import { IrisInfluenceResolver } from './iris/influences/influence.resolver.ts'
import { IrisModelJobResolver, IrisModelResolver } from './iris/models/model.resolver.ts'
import { ImageSkinResolver, SkinJobResolver, SkinResolver } from './skin/skin.resolver.ts'
import { SourceResolver } from './sources/source.resolver.ts'
import { SubjectResolver } from './subjects/subject.resolver.ts'
import { UploadResolver } from './uploads/upload.resolver.ts'
import { ValidityResolver } from './validity/validity.resolver.ts'
import { VeinJobResolver, VeinResolver } from './veins/vein.resolver.ts'

export const schema: GraphQLSchema = buildSchemaSync({
  resolvers: [
    AdjudicationResolver,
    AgreementResolver,
    ApiTokenResolver,
    AttributeResolver,
    AuditLogResolver,
    AuditResolver,
    CampaignParticipantsResolver,
    CampaignResolver,
    ColourResolver,
    ConfoundingResolver,
    ConsensusResolver,
    CrowdResolver,
    DatasetJobsResolver,
    DatasetResolver,
    DatasetScalesResolver,
    DemoResolver,
    EffectResolver,
    ErasureResolver,
    FlagResolver,
    ImageResolver,
    ExperimentResolver,
    TrainerResolver,
    ImageIrisResolver,
    ImageSkinResolver,
    IrisInfluenceResolver,
    IrisJobResolver,
    IrisModelJobResolver,
    IrisModelResolver,
    IrisResolver,
    ImportImagesResolver,
    ImportRatingsResolver,
    ImportReadingsResolver,
    ImportScoresResolver,
    ImportToolResolver,
    JobResolver,
    IdentityResolver,
    LinkResolver,
    MemberResolver,
    ModelComparisonResolver,
    PanelResolver,
    ParticipantResolver,
    PredictionResolver,
    PreviewResolver,
    PublishResolver,
    RatingResolver,
    ReadingResolver,
    ReliabilityResolver,
    ReplayResolver,
    ReportResolver,
    RevisionResolver,
    ScaleResolver,
    ScoreSetResolver,
    ScoreAnalysisResolver,
    ScoreExplanationResolver,
    ScoreSensitivityResolver,
    SelectedTermResolver,
    SelfReportResolver,
    SendResolver,
    SensitivityResolver,
    SkinJobResolver,
    SkinResolver,
    SourceResolver,
    SubjectResolver,
    TableImportResolver,
    ToolPreviewResolver,
    UploadResolver,
    UserResolver,
    ValidityResolver,
    VeinJobResolver,
    VeinResolver,
    ViewerResolver,
    ZSummaryResolver,
  ],
  scalarsMap: [{ type: Date, scalar: GraphQLDateTime }],
})

accessRules(schema)
auditMutations(schema)

export const printedSchema = (): string => `${printSchema(lexicographicSortSchema(schema))}\n`
