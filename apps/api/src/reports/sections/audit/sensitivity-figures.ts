import type { Estimate } from '@tonemark/core'
import type { LabelSensitivity } from '../../../audits/sensitivity/sensitivity.types.ts'
import { type GapSensitivityFigures, gapSensitivityFigures } from '../sensitivity/gap-figures.ts'
import { type AuditFigures, auditFigures } from './figures.ts'

export interface SensitivityFigures extends GapSensitivityFigures {
  bySource: { source: string; sameGroups: boolean; difference: Estimate; audit: AuditFigures }[]
}

export async function sensitivityFigures(sensitivity: LabelSensitivity): Promise<SensitivityFigures> {
  const { metric } = sensitivity.study.disparity
  const bySource: SensitivityFigures['bySource'] = []
  for (const repeated of await sensitivity.bySource()) {
    const { source, sameGroups } = repeated
    const difference = await (await repeated.difference()).settled()
    bySource.push({ source, sameGroups, difference, audit: await auditFigures(repeated.audit(), [metric]) })
  }
  return { ...(await gapSensitivityFigures(sensitivity)), bySource }
}
