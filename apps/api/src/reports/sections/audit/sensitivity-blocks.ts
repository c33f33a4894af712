import { METRICS } from '@tonemark/core'
import { type Block, sentences } from '../../blocks.ts'
import { counted, decimal, leftOut } from '../../wording.ts'
import { type GapWording, noiseBlocks, sourceBlocks } from '../sensitivity/gap-blocks.ts'
import { type Focus, metricTitle } from './audit-blocks.ts'
import type { AuditFigures } from './figures.ts'
import type { SensitivityFigures } from './sensitivity-figures.ts'

export const auditWording = ({ metric, level }: Focus): GapWording => ({
  ...{ topic: 'Label sensitivity', title: metricTitle(metric), words: METRICS[metric].words, level },
  nouns: { analysis: 'audit', maker: 'model', counted: 'Images' },
  notation: { format: decimal },
})

export function sensitivityBlocks(figures: SensitivityFigures, own: AuditFigures, focus: Focus): Block[] {
  const [{ metric }, wording] = [focus, auditWording(focus)]
  const [labelled, ...repeats] = [own, ...figures.bySource.map(({ audit }) => audit)].map(
    ({ groups, disparities }) => ({
      ...disparities[metric]!,
      groups: groups.map(({ name, ungrouped, compared, n, metrics }) => ({
        name,
        ungrouped,
        compared,
        n,
        metric: metrics[metric]!,
      })),
    }),
  )
  const rows = figures.bySource.map(({ source, difference }, at) => ({ ...repeats[at]!, source, difference }))
  const shared = figures.bySource[0]!.audit
  const what = sentences(
    `The audit is repeated on the ${counted(shared.n, 'image')} that all of these sources label.`,
    shared.excluded > 0 && leftOut(shared),
  )
  return [...sourceBlocks(rows, what, figures, wording), ...noiseBlocks(figures, labelled!, wording)]
}
