import { UNLABELLED } from '@tonemark/core'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { panelRatings, Standing } from './panel-ratings.ts'
import { type Panel, panelsOf } from './panels.ts'
import { type Rater, ratersOf } from './raters.ts'

export const raterSourceName = (panel: Panel, rater: Rater): string => `${panel.name}/${rater.name}`

/** A rater's first rating of each image, as corrected. An abstention is UNKNOWN already. */
async function readLabels(snapshot: Snapshot, panel: Panel, index: number): Promise<Int16Array> {
  const { starts, rater, category, standing } = await panelRatings(snapshot, panel)
  const labels = new Int16Array(snapshot.count('IMAGE')).fill(UNLABELLED)
  let position = 0
  for (let at = rater.indexOf(index); at >= 0; at = rater.indexOf(index, at + 1)) {
    while (starts[position + 1]! <= at) position++
    if (standing[at] === Standing.PRACTICE || standing[at] === Standing.REPEAT) continue
    if (labels[position] === UNLABELLED) labels[position] = category[at]!
  }
  return labels
}

function sourceOf(snapshot: Snapshot, panel: Panel, rater: Rater, index: number): Source {
  const { datasetId, scale, scaleId, revision, method, labelledOn, fileName, recordedBy, recordedAt } = panel
  const byPeopleFromImages = method === 'IMAGE_CROWD' || method === 'IMAGE_EXPERT'
  return {
    ...{ datasetId, scale, scaleId, revision, labelledOn, fileName, recordedBy, recordedAt },
    name: raterSourceName(panel, rater),
    unit: 'IMAGE',
    method: byPeopleFromImages ? `IMAGE_${rater.kind}` : method,
    labelledBy: `Rater ${rater.name}${panel.labelledBy ? ` (${panel.labelledBy})` : ''}`,
    raters: '1',
    disputes: 'The first of repeated ratings counts, and a correction replaces it.',
    note: [rater.excluded && 'This rater is excluded from the panel.', panel.note].filter(Boolean).join(' ') || null,
    derivedFrom: [panel.name],
    derivation: null,
    cautions: [],
    cacheKey: `rater ${panel.id} ${rater.id} ${rater.upTo}`,
    readLabels: () => readLabels(snapshot, panel, index),
  }
}

export async function raterSourcesOf(snapshot: Snapshot, panel: Panel): Promise<Source[]> {
  return (await ratersOf(snapshot, panel)).map((rater, index) => sourceOf(snapshot, panel, rater, index))
}

/** The source `PANEL/RATER`. A rater's name may hold slashes, and a panel's cannot. */
export async function raterSource(snapshot: Snapshot, name: string): Promise<Source | undefined> {
  const panel = (await panelsOf(snapshot)).find((panel) => name.startsWith(`${panel.name}/`))
  if (!panel) return undefined
  const raters = await ratersOf(snapshot, panel)
  const raterName = name.slice(panel.name.length + 1)
  const index = raters.findIndex((rater) => rater.name === raterName)
  return index < 0 ? undefined : sourceOf(snapshot, panel, raters[index]!, index)
}
