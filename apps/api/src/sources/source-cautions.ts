import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Filter, GroupBy } from '../analysis/filter.types.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { listed } from '../platform/wording.ts'

/** A source, or a panel. */
type Labels = Pick<Source, 'name' | 'scale' | 'method'> & Partial<Pick<Source, 'cautions'>>

const FROM_A_PHOTO = ['IMAGE_EXPERT', 'IMAGE_CROWD', 'ALGORITHM']

export const storedCautions = ({ cautions = [] }: Pick<Labels, 'cautions'>): Caution[] =>
  cautions as unknown as Caution[]

const isFromColour = (source: Labels): boolean => storedCautions(source).some(({ code }) => code === 'TYPE_FROM_COLOUR')

/** A Fitzpatrick type comes from questions about sunburn and tanning, which a photo cannot answer. */
const isJudgedType = (source: Labels): boolean =>
  source.scale.name.startsWith('fitzpatrick') && FROM_A_PHOTO.includes(source.method) && !isFromColour(source)

export const variableOf = (source: Labels): string =>
  isJudgedType(source) || isFromColour(source) ? `Apparent ${source.scale.title}` : source.scale.title

/** The cautions that any result carries for using these sources. */
export function sourceCautions(snapshot: Snapshot, sources: Labels[]): Caution[] {
  const cautions: Caution[] = []
  if (snapshot.dataset.synthetic) {
    cautions.push({ code: 'SYNTHETIC_DATA', message: 'These data are synthetic. They say nothing about real people.' })
  }
  const apparent = [...new Set(sources.filter(isJudgedType).map(({ name }) => `"${name}"`))]
  if (apparent.length > 0) {
    cautions.push({
      code: 'IMAGE_JUDGED_TYPE',
      message: `The types in ${listed(apparent)} were judged from photos, so they are apparent types. The Fitzpatrick instrument is a questionnaire about sunburn and tanning.`,
    })
  }
  return distinctCautions([...cautions, ...sources.flatMap(storedCautions)])
}

/** Those stored with the sources that a filter or a breakdown names. */
export async function carriedCautions(
  snapshot: Snapshot,
  where?: Filter | null,
  by: GroupBy[] = [],
): Promise<Caution[]> {
  const names = [...(where?.labels ?? []), ...by].flatMap(({ source }) => source ?? [])
  const sources = await Promise.all(names.map((name) => snapshot.findSource(name)))
  return sources.flatMap((source) => (source ? storedCautions(source) : []))
}
