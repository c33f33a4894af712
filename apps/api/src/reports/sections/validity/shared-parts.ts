// What the two halves of a validity study have in common.
import type { Estimate, Lab, Resampling } from '@tonemark/core'
import type { ColourChoice } from '../../../colours/choice.types.ts'
import type { LightnessDistribution, LightnessGroup, StudiedColour } from '../../../validity/distribution.types.ts'
import type { GroupSeparation } from '../../../validity/separation.types.ts'
import type { Study } from '../../../validity/study.ts'
import { type Block, chart, table } from '../../blocks.ts'
import type { InputColumn, InputTable } from '../../input-tables.ts'
import { settleAll } from '../../section-kind.ts'
import { count, estimateCell, fixed, type Format, intervalNote, levelText, reasons } from '../../wording.ts'

/** More would not fit a printed page, so a longer chart is continued in another. */
const ROWS_A_CHART = 12

export const lightness: Format = (value) => fixed(value, 1)

export type Swatch = { lab: Lab; hex: string }
export const swatchOf = (colour: StudiedColour): Swatch => ({ lab: colour.lab, hex: colour.hex() })

type Plain = 'n' | 'subjects' | 'minimum' | 'lowerQuartile' | 'median' | 'upperQuartile' | 'maximum' | 'histogram'

export interface DistributionFigures extends Pick<LightnessDistribution, Plain> {
  mean: Estimate
  standardDeviation: Estimate
  colour: Swatch
  swatches: Swatch[]
}

export async function distributionFigures(of: LightnessDistribution): Promise<DistributionFigures> {
  const { n, subjects, minimum, lowerQuartile, median, upperQuartile, maximum, histogram } = of
  return {
    ...{ n, subjects, minimum, lowerQuartile, median, upperQuartile, maximum, histogram },
    ...(await settleAll({ mean: of.mean(), standardDeviation: of.standardDeviation() })),
    ...{ colour: swatchOf(of.colour), swatches: of.swatches.map(swatchOf) },
  }
}

export type GroupFigures = Pick<LightnessGroup, 'name' | 'ungrouped'> & { lightness: DistributionFigures }

export const groupFigures = (groups: LightnessGroup[]): Promise<GroupFigures[]> =>
  Promise.all(groups.map(async (group) => ({ ...group, lightness: await distributionFigures(group.lightness) })))

export type SeparationFigures = Pick<GroupSeparation, 'darker' | 'lighter' | 'n'> &
  Record<'equalErrorRate' | 'threshold', Estimate>

export async function separationFigures(of: GroupSeparation): Promise<SeparationFigures> {
  const estimates = await settleAll({ equalErrorRate: of.equalErrorRate(), threshold: of.threshold() })
  return { darker: of.darker, lighter: of.lighter, n: of.n, ...estimates }
}

export type NamedDistribution = DistributionFigures & { name: string; threshold?: number | null }

export function distributionBlocks(caption: string, rows: NamedDistribution[], level: number): Block[] {
  const legend = `${caption} Bars have the mean colour, and squares are colours at even steps of rank.`
  const threshold = rows.some((row) => row.threshold != null) ? ' The dashed line is the equal error threshold.' : ''
  const span = [
    Math.min(...rows.map(({ histogram }) => histogram[0]!.from)),
    Math.max(...rows.map(({ histogram }) => histogram.at(-1)!.to)),
  ]
  const charts = Array.from({ length: Math.ceil(rows.length / ROWS_A_CHART) }, (_, at) =>
    chart(
      legend + threshold,
      { span, rows: rows.slice(at * ROWS_A_CHART, (at + 1) * ROWS_A_CHART) },
      ({ rows, span }, { lightnessRows }) => lightnessRows(rows, span),
    ),
  )
  const cells = rows.map((row) => [
    ...[row.name, count(row.n), count(row.subjects)],
    ...[estimateCell(row.mean, lightness), estimateCell(row.standardDeviation, lightness)],
    `${lightness(row.median)}\n(${lightness(row.lowerQuartile)} to ${lightness(row.upperQuartile)})`,
    row.colour.hex,
  ])
  const columns = ['Colours of', 'n', 'Subjects', 'Mean L*', 'SD', 'Median (quartiles)', 'Mean colour']
  return [
    ...charts,
    table(caption, columns, cells, [
      `${intervalNote(level)} Quartiles follow the median.`,
      ...reasons(
        rows.flatMap(({ name, mean, standardDeviation }): [string, Estimate][] => [
          [name, mean],
          [name, standardDeviation],
        ]),
      ),
    ]),
  ]
}

export const recordChoice = ({ readings, sites, correction }: ColourChoice): ColourChoice => ({
  readings,
  sites: sites ?? null,
  correction: correction ?? 'NONE',
})

export const EER_METHOD =
  "The equal error rate is the mean of each group's share on the other's side of a threshold of L*, at the observed value where those shares are closest."

export const intervalMethod = ({ resamples, seed, level }: Resampling): string =>
  `Intervals are ${levelText(level)} percentile bootstrap intervals from ${count(resamples)} resamples (seed ${seed}) of subjects, each with all their rows, and are not adjusted for their number. An error rate of 0 or 1 has an exact binomial interval.`

/** A row for each of the study's. One that is of no image has an empty `key`, if others have one. */
export async function studyTable(
  description: string,
  { question, rows, sample, groups }: Study,
  own: InputColumn[],
): Promise<InputTable> {
  const [images, subjects] = [await question.snapshot.units('IMAGE'), await question.snapshot.units('SUBJECT')]
  const unit = rows.image.some((image) => image >= 0) ? 'IMAGE' : 'SUBJECT'
  const subjectOf = (row: number): string | null => subjects.keys[rows.subject[row]!] ?? null
  const columns: InputColumn[] = [
    { name: 'key', cell: unit === 'IMAGE' ? (row) => images.keys[rows.image[row]!] ?? null : subjectOf },
    { name: 'subject', cell: subjectOf },
    ...(['l', 'a', 'b'] as const).map((name) => ({ name, cell: (row: number) => String(rows[name][row]) })),
    { name: 'group', cell: (row) => groups[sample.groupOf[row]!]?.name ?? null },
    ...own,
  ]
  return {
    ...{ description, unit, rowCount: rows.l.length },
    columns: columns.map(({ name }) => name),
    row: (row) => columns.map(({ cell }) => cell(row)),
  }
}
