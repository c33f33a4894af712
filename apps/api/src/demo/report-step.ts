import { randomUUID } from 'node:crypto'
import { saveReport } from '../reports/save-report.ts'
import type { DemoStep } from './demo-step.ts'

const TITLE = 'Synthetic example: does the planted gap survive the labels?'

const AUDIT = {
  predictions: 'baseline',
  by: [{ source: 'synthetic-expert' }],
  metric: 'ACCURACY',
  labelSensitivity: true,
  sources: ['synthetic-crowd', 'synthetic-pairs'],
  panels: ['synthetic-panel'],
  versus: 'balanced',
}

export const reportStep: DemoStep = async (job) => {
  if (await job.platform.prisma.report.count({ where: { dataset: { slug: job.datasetSlug }, title: TITLE } })) return
  await saveReport(job, randomUUID(), { title: TITLE, sections: [{ kind: 'audit', input: AUDIT }] })
}
