import { type Factor, oneEach, perSubject, readingsBySubject, type Term } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import { type Groups, groupsBy } from '../analysis/group-by.ts'
import { selectMembers } from '../analysis/members.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { numberOf } from '../attributes/value-order.ts'
import { counted, quoted } from '../platform/wording.ts'
import { type Colours, coloursOf } from '../colours/colours.ts'
import { subjectMeans } from '../colours/means.ts'
import { Refusal } from '../platform/errors.ts'
import { sourceCautions } from '../sources/source-cautions.ts'
import { type CheckArgs, type Covariate, LIMITS, type PerSubject } from './check.args.ts'
import type { Study, TermName, Version } from './study.ts'

/** With fewer subjects for each coefficient, resamples fit almost exactly and AIC keeps everything. */
const SUBJECTS_PER_COEFFICIENT = 5

export interface DatasetStudy extends Study {
  /** The positions of the cohort's subjects. */
  members: Int32Array
  /** One for each version. */
  colours: Colours[]
  perSubject: PerSubject
}

/** Each subject's value of an attribute, before the cohort is known. */
interface Column extends Groups {
  name: string
  field: string
  /** One for each of `names`, if it is taken as a number. */
  numbers: number[] | null
}

const refuse = (field: string, message: string): Refusal => new Refusal('BAD_INPUT', message, { field })

function checkChoices({ measured, covariates, group }: CheckArgs): void {
  const tooMany = (field: string, most: number): Refusal =>
    new Refusal('LIMIT_EXCEEDED', `\`${field}\` takes at most ${most} entries.`, { field })
  if (measured.length === 0) throw refuse('measured', 'Name at least one measured version of lightness.')
  if (measured.length > LIMITS.versions) throw tooMany('measured', LIMITS.versions)
  if (covariates && covariates.length > LIMITS.covariates) throw tooMany('covariates', LIMITS.covariates)
  const names = [group.attribute, ...(covariates ?? []).map(({ attribute }) => attribute)]
  const twice = names.find((name, at) => names.indexOf(name) < at)
  if (twice != null) throw refuse('covariates', `${quoted(twice)} is named twice among the group and the covariates.`)
}

async function covariateColumn(snapshot: Snapshot, { attribute, of, numeric }: Covariate): Promise<Column> {
  const { unit } = await snapshot.attribute(attribute, of, 'covariates')
  const groups = await groupsBy(snapshot, 'SUBJECT', { attribute, of: unit })
  const numbers = groups.names.map(numberOf)
  const spelled = numbers.filter(Number.isFinite).length
  const asNumber = numeric ?? (spelled > 2 && 2 * spelled > numbers.length)
  return { ...groups, name: attribute, field: 'covariates', numbers: asNumber ? numbers : null }
}

function checkVaries(values: Float64Array, name: string, field: string): Float64Array {
  // Means of equal readings can differ by rounding.
  if (values.some((value) => Math.abs(value - values[0]!) > 1e-12 * Math.abs(value))) return values
  throw refuse(field, `${quoted(name)} is the same for every subject, so it cannot be a term of the model.`)
}

function factorOf({ name, names, groupOf, field }: Column, members: Int32Array): [Factor, Study['group']] {
  const occurring = [...new Set(members.map((subject) => groupOf[subject]!))].sort((a, b) => a - b)
  checkVaries(Float64Array.from(occurring), name, field)
  if (occurring.length > LIMITS.levels) {
    const message = `${quoted(name)} has ${counted(occurring.length, 'value')} among these subjects, and a factor may have at most ${LIMITS.levels}.`
    throw new Refusal('LIMIT_EXCEEDED', message, { field })
  }
  return [
    { codes: members.map((subject) => occurring.indexOf(groupOf[subject]!)), levels: occurring.length },
    { name, levels: occurring.map((group) => names[group]!) },
  ]
}

function termOf(column: Column, members: Int32Array): [Term, TermName] {
  const { name, numbers, groupOf, field } = column
  if (!numbers) return factorOf(column, members)
  const values = Float64Array.from(members, (subject) => numbers[groupOf[subject]!]!)
  return [{ values: checkVaries(values, name, field) }, { name, levels: null }]
}

/** Every version is fitted on the same subjects, so that they differ only in how lightness was measured. */
function withEverything(
  candidates: Int32Array,
  needs: [reason: string, has: (subject: number) => boolean][],
): { members: Int32Array; exclusions: Exclusion[] } {
  let members = candidates
  const exclusions = needs.map(([reason, has]) => {
    const before = members.length
    members = members.filter(has)
    return { reason, count: before - members.length }
  })
  return { members, exclusions: exclusions.filter(({ count }) => count > 0) }
}

function tooFew(subjects: number, needed: number, exclusions: Exclusion[]): Refusal {
  const why = exclusions.map(({ reason, count }) => ` ${reason.slice(0, -1)}: ${counted(count, 'subject')}.`).join('')
  const message = `This model needs at least ${needed} subjects with every reading and value, and there are ${subjects}.${why}`
  return new Refusal('BAD_INPUT', message)
}

function referenceCautions({ name, control }: Colours): Caution[] {
  if (control.level === 'GROUND_TRUTH') return []
  const message = `${quoted(name)} is taken as true lightness, but does not come from a colorimeter. A version that shares its errors will look safer than it is.`
  return [{ code: 'ASSUMPTION_IN_DOUBT', message }]
}

export async function datasetStudy(snapshot: Snapshot, args: CheckArgs): Promise<DatasetStudy> {
  checkChoices(args)
  const { where, group: by } = args
  const reference = await coloursOf(snapshot, args.reference, where, 'reference')
  const measured = await Promise.all(args.measured.map((choice) => coloursOf(snapshot, choice, where, 'measured')))
  const colours = [reference, ...new Map(measured.map((one) => [one.name, one])).values()]
  const sources = by.source == null ? [] : [await snapshot.source(by.source, 'group')]
  if (by.attribute != null) await snapshot.attribute(by.attribute, by.of, 'group')
  const groups = await groupsBy(snapshot, 'SUBJECT', by)
  const groupColumn: Column = { ...groups, name: (by.source ?? by.attribute)!, field: 'group', numbers: null }
  const columns = await Promise.all((args.covariates ?? []).map((one) => covariateColumn(snapshot, one)))

  const count = snapshot.count('SUBJECT')
  const { members, exclusions } = withEverything(await selectMembers(snapshot, 'SUBJECT', where), [
    ...colours.map((one): [string, (subject: number) => boolean] => {
      const { readings } = subjectMeans(one, count)
      return [`No reading in ${quoted(one.name)}.`, (subject) => readings[subject]! > 0]
    }),
    ...[groupColumn, ...columns].map(({ name, groupOf, numbers }): [string, (subject: number) => boolean] => [
      `No single ${numbers ? 'number' : 'value'} for ${quoted(name)}.`,
      (subject) => (numbers ? Number.isFinite(numbers[groupOf[subject]!]) : groupOf[subject]! >= 0),
    ]),
  ])
  const requireSubjects = (coefficients: number): void => {
    const needed = SUBJECTS_PER_COEFFICIENT * coefficients
    if (members.length < needed) throw tooFew(members.length, needed, exclusions)
  }
  requireSubjects(3 + columns.length)
  const [group, groupName] = factorOf(groupColumn, members)
  const covariates = columns.map((column) => termOf(column, members))
  requireSubjects(covariates.reduce((sum, [, { levels }]) => sum + (levels?.length ?? 2) - 1, 1 + group.levels))

  const placeOf = new Int32Array(count).fill(-1)
  members.forEach((subject, place) => (placeOf[subject] = place))
  const mode = args.perSubject ?? 'ONE_READING'
  const versions = colours.map(({ name, control, cautions, l, subject }, at): Version => {
    const places = subject.map((position) => placeOf[position] ?? -1)
    const all = readingsBySubject(l, places, members.length)
    const readings = at === 0 || mode === 'MEAN' ? oneEach(perSubject(all)) : all
    checkVaries(readings.values, name, at === 0 ? 'reference' : 'measured')
    return { name: at === 0 ? `True lightness: ${name}` : name, readings, control, cautions }
  })
  return {
    ...{ synthetic: false, members, colours, versions, exclusions, perSubject: mode, group: groupName },
    cohort: { lightness: versions[0]!.readings.values, group, covariates: covariates.map(([term]) => term) },
    covariates: covariates.map(([, name]) => name),
    cautions: [...sourceCautions(snapshot, sources), ...referenceCautions(reference)],
  }
}
