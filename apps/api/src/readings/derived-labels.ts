// Labels that were made from readings do not follow later ones, so they are marked when the readings change.
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Source } from '../analysis/snapshot.ts'
import type { Draft } from '../revisions/draft.ts'
import { storedCautions } from '../sources/source-cautions.ts'
import type { ReadingSet } from './reading-sets.ts'

/** What a label source made from the set is derived from. A panel's name cannot hold a slash, so it is never taken for one. */
export const originOf = ({ name }: ReadingSet): string => `readings/${name}`

export const isFromReadings = ({ derivedFrom }: Pick<Source, 'derivedFrom'>): boolean =>
  /^readings\//.test(derivedFrom[0] ?? '')

/** The mark is published with the draft, and lasts until the source is made again. */
export function markLabelsOutdated(draft: Draft, setId: number): void {
  draft.onPublish(async ({ readingSet, labelSource }) => {
    const set = await readingSet.findUniqueOrThrow({ where: { id: setId } })
    const where = { datasetId: set.datasetId, derivedFrom: { has: originOf(set) } }
    for (const source of await labelSource.findMany({ where })) {
      const outdated: Caution = {
        code: 'OUTDATED_LABELS',
        message: `The readings of "${set.name}" have changed since "${source.name}" was made from them, so its labels may be out of date. A curator can make it again, replacing them.`,
      }
      const cautions = distinctCautions([...storedCautions(source), outdated]).map((caution) => ({ ...caution }))
      await labelSource.update({ where: { id: source.id }, data: { cautions } })
    }
  })
}
