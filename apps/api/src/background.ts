import { removeExpired } from './accounts/expiry.ts'
import { refitCampaigns } from './adaptive/refit.ts'
import { publishPanelJob } from './adjudication/publish.ts'
import { finishRaises } from './campaigns/quota.ts'
import { startCampaignJob } from './campaigns/start-campaign.ts'
import { labelFromReadingsJob } from './colours/label-from-readings.ts'
import { finishDeletions } from './datasets/delete-dataset.ts'
import { demoJob } from './demo/demo.ts'
import { eraseSubjectJob } from './erasure/erase-subject.ts'
import { afterErasures, finishErasures } from './erasure/finish-erasures.ts'
import { importToolJob } from './exchange/import-tool.ts'
import { importRunsJob } from './experiments/import-runs.ts'
import { trainExperimentJob } from './experiments/train-experiment.ts'
import { importImagesJob } from './images/import-images.ts'
import { importAttributesJob, importSubjectsJob } from './imports/import-attributes.ts'
import { importFitzpatrick17kJob } from './imports/import-fitzpatrick17k.ts'
import { importLabelsJob } from './imports/import-labels.ts'
import { measureIrisJob } from './iris/extraction/measure-iris.ts'
import { classifyIrisesJob } from './iris/models/classify-irises.ts'
import { trainIrisModelJob } from './iris/models/train-model.ts'
import { importRatingsJob } from './panels/import/import-ratings.ts'
import type { Chore } from './platform/chores.ts'
import { maintainEmbedded } from './platform/database/upkeep.ts'
import type { JobKind } from './platform/jobs/job-kind.ts'
import type { JobQueue } from './platform/jobs/job-queue.ts'
import type { Platform } from './platform/platform.ts'
import { importPredictionsJob } from './predictions/import-predictions.ts'
import { expireLeases } from './rating/expiry.ts'
import { importReadingsJob } from './readings/import/import-readings.ts'
import { saveReportJob } from './reports/save-report.ts'
import { importScoresJob } from './scores/import/import-scores.ts'
import { fillSelfReportsJob, fillWaitingAnswers } from './self-reports/fill-source.ts'
import { measureSkinJob } from './skin/measure-skin.ts'
import { removeOldWork } from './trainer/work-folder.ts'
import { removeOldUploads } from './uploads/uploads.ts'
import { removeOldCheckpoints } from './veins/checkpoints.ts'
import { matchVeinsJob } from './veins/match-veins.ts'

const dataJobs: JobKind[] = [
  classifyIrisesJob,
  demoJob,
  fillSelfReportsJob,
  importImagesJob,
  importAttributesJob,
  importFitzpatrick17kJob,
  importLabelsJob,
  importPredictionsJob,
  importRatingsJob,
  importReadingsJob,
  importRunsJob,
  importScoresJob,
  importSubjectsJob,
  importToolJob,
  labelFromReadingsJob,
  matchVeinsJob,
  measureIrisJob,
  measureSkinJob,
  publishPanelJob,
  saveReportJob,
  startCampaignJob,
  trainExperimentJob,
  trainIrisModelJob,
]

export const jobKinds: JobKind[] = [eraseSubjectJob, ...dataJobs.map(afterErasures)]

export const choresOf = (platform: Platform, jobs: JobQueue): Chore[] => [
  { name: 'refit adaptive campaigns', everyMinutes: 0.1, run: () => refitCampaigns(platform) },
  { name: 'recover jobs', everyMinutes: 0.5, run: () => jobs.recover() },
  { name: 'expire leases', everyMinutes: 1, run: () => expireLeases(platform.database.sql) },
  { name: 'finish raising quotas', everyMinutes: 1, run: () => finishRaises(platform) },
  { name: 'store waiting self-reports', everyMinutes: 1, run: () => fillWaitingAnswers(platform, jobs) },
  { name: 'maintain the embedded database', everyMinutes: 5, run: () => maintainEmbedded(platform.database) },
  { name: 'finish deletions', everyMinutes: 5, run: () => finishDeletions(platform) },
  { name: 'finish erasures', everyMinutes: 5, run: () => finishErasures(platform) },
  { name: "remove a killed trainer's photos", everyMinutes: 10, run: () => removeOldWork(platform) },
  { name: 'remove abandoned vein matches', everyMinutes: 60, run: () => removeOldCheckpoints(platform) },
  { name: 'remove old uploads', everyMinutes: 10, run: () => removeOldUploads(platform) },
  { name: 'remove expired sessions and links', everyMinutes: 10, run: () => removeExpired(platform) },
]
