// A new model fails this test until someone has decided what an erasure does with it.
import { existsSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Prisma } from '../generated/prisma/client.ts'

/** By the file of this folder that removes or rewrites their rows. erasure.db.test.ts fills each, and searches them all. */
const REACHED = {
  'units.ts': [
    ...['Subject', 'SubjectValue', 'SubjectLabel', 'SelfReportLink', 'Reading'],
    ...['Image', 'ImageSubject', 'ImageFile', 'ImageValue', 'ImageLabel', 'Prediction', 'ExperimentImage'],
  ],
  'campaigns.ts': ['Campaign', 'Task', 'Assignment', 'Flag'],
  'panels.ts': ['Rating', 'Decision', 'ReviewRequest'],
  'experiments.ts': ['Experiment', 'ExperimentRun'],
  'scores.ts': ['ScoreSet', 'ScoreSetSample', 'ScoreBlock'],
  'photos.ts': ['SkinMeasurement', 'IrisMeasurement', 'VeinTemplate', 'VeinCheckpoint'],
  'reports.ts': ['Report'],
  'history.ts': ['Revision', 'LabelSource', 'Panel', 'PredictionSet', 'ReadingSet'],
  'jobs.ts': ['Job', 'Upload', 'UploadFile'],
  'finish-erasures.ts': ['Erasure'],
}

/** By the reason why they hold nothing of one subject. */
const FREE = {
  'Of accounts and the server': [
    'User',
    'Identity',
    'Membership',
    'Session',
    'ApiToken',
    'AccountLink',
    'Setting',
    'Throttle',
  ],
  'Of raters': ['Rater', 'Participant', 'CrowdLink', 'CrowdPass'],
  'Definitions and counts': ['Dataset', 'Attribute', 'Scale', 'Grouping'],
  'Parameters fitted to many, which name no image': ['StoppingModel', 'IrisModel'],
  'It is never given a key': ['AuditLogEntry'],
}

test('every model is either reached by an erasure or free of any one subject', () => {
  const classified = [REACHED, FREE].flatMap((table) => Object.values(table).flat())
  expect(classified.sort()).toEqual(Object.keys(Prisma.ModelName).sort())
  expect(Object.keys(REACHED).filter((file) => !existsSync(new URL(file, import.meta.url)))).toEqual([])
})

test('no model that is said to be free has a column that names an image, a subject or a photo', () => {
  const enums = Prisma as unknown as Record<string, object>
  const naming = Object.values(FREE)
    .flat()
    .flatMap((model) => Object.keys(enums[`${model}ScalarFieldEnum`]!).map((column) => `${model}.${column}`))
    .filter((column) => /\.((image|subject)(Id|Key)s?|hash)$/.test(column))
  expect(naming).toEqual([])
})
