import {
  bySubject,
  type Estimate,
  type LabColumns,
  oneRowEach,
  type Part,
  type Resampling,
  rowsOf,
  subjectsIn,
  type ValidityFigure,
  type ValiditySample,
  validitySteps,
} from '@tonemark/core'
import { LazyEstimate } from '../analysis/estimate.ts'
import { digest, resampleTogether } from '../analysis/result-cache.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT } from '../analysis/workload.ts'
import { Refusal } from '../platform/errors.ts'
import type { StudyQuestion } from './question.ts'

export const MAX_STUDY_GROUPS = 24
export const NO_GROUPS = 'It needs groups: name an attribute in `by`.'

export interface StudyRows extends LabColumns {
  /** Names the colours, references and categories within a revision. */
  key: string
  /** Positions, or -1. */
  image: Int32Array
  subject: Int32Array
  reference?: Float64Array
  categoryOf?: Int32Array
}

/** A row of an image is in the image's group, and any other in its subject's. Only groups with a row are kept. */
function groupRows({ groups }: StudyQuestion, { image, subject }: StudyRows): { names: string[]; groupOf: Int32Array } {
  const all = image.map((at, row) => (at >= 0 ? groups?.ofImage[at] : groups?.ofSubject[subject[row]!]) ?? -1)
  const occurring = [...new Set(all)].filter((group) => group >= 0).sort((a, b) => a - b)
  if (occurring.length > MAX_STUDY_GROUPS) {
    const message = `That makes more than ${MAX_STUDY_GROUPS} groups. Use \`bins\`, a filter or another attribute.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field: 'by' })
  }
  return { names: occurring.map((group) => groups!.names[group]!), groupOf: all.map((at) => occurring.indexOf(at)) }
}

/** Rows of colours in groups. Figures are worked out when they are asked for. */
export class Study {
  readonly sample: ValiditySample
  /** None is empty. */
  readonly groups: { name: string; subjects: number }[]
  readonly key: string

  constructor(
    readonly question: StudyQuestion,
    readonly rows: StudyRows,
  ) {
    const n = rows.l.length
    question.workload.chargeListing(n * STEPS_TO_SORT_UNIT)
    const { names, groupOf } = groupRows(question, rows)
    const subjects = bySubject(rows.subject)
    const sizes = subjectsIn(subjects, groupOf, names.length)
    this.groups = names.map((name, group) => ({ name, subjects: sizes[group]! }))
    this.sample = {
      ...{ groupOf, subjects, lightness: rows.l, pair: null },
      reference: rows.reference ?? new Float64Array(n).fill(NaN),
      categoryOf: rows.categoryOf ?? new Int32Array(n).fill(-1),
    }
    this.sample.pair = this.choosePair()
    this.key = `validity ${rows.key} ${digest(groupOf)} ${JSON.stringify(this.sample.pair)}`
  }

  private choosePair(): ValiditySample['pair'] {
    const { groups, sample, question } = this
    const chosen = question.between
      ? question.between.map((wanted) => groups.findIndex(({ name }) => name === wanted)).filter((at) => at >= 0)
      : [...groups.keys()].sort((a, b) => groups[b]!.subjects - groups[a]!.subjects).slice(0, 2)
    if (chosen.length < 2) return null
    const meanOf = (group: number): number => {
      const rows = rowsOf(sample, { group })
      return rows.reduce((sum, row) => sum + sample.lightness[row]!, 0) / rows.length
    }
    const [darker, lighter] = chosen.sort((a, b) => meanOf(a) - meanOf(b) || a - b) as [number, number]
    return { darker, lighter }
  }

  /** The darker group and the lighter. */
  get pairNames(): [string, string] | null {
    const { pair } = this.sample
    return pair && [this.groups[pair.darker]!.name, this.groups[pair.lighter]!.name]
  }

  rowsOf(part: Part = {}): Int32Array {
    this.question.workload.chargeListing(this.rows.l.length * STEPS_TO_COUNT_UNIT)
    return rowsOf(this.sample, part)
  }

  subjectCount(rows: Int32Array): number {
    return oneRowEach(this.sample, rows).length
  }

  async estimate(figure: ValidityFigure): Promise<LazyEstimate> {
    this.question.workload.chargeListing(STEPS_TO_LIST_ITEM)
    return new LazyEstimate(await this.workOut(figure, null), () => this.workOut(figure, this.question.resampling))
  }

  private workOut(figure: ValidityFigure, resampling: Resampling | null): Promise<Estimate> {
    const { snapshot, workload } = this.question
    return resampleTogether(snapshot, `${this.key} ${JSON.stringify(resampling)}`, figure, (figures) =>
      workload.run(
        { name: 'estimateValidity', args: [this.sample, figures, resampling] },
        validitySteps(this.sample, figures, resampling),
      ),
    )
  }
}
