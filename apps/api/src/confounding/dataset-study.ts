import { oneEach, perSubject, readingsBySubject } from '@tonemark/core'
import { selectMembers } from '../analysis/members.ts'
import { needReading, needValue, requireSubjects, withEverything } from '../analysis/model-subjects.ts'
import { checkVaries, coefficientsOf, columnOf, factorOf, termOf } from '../analysis/model-terms.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { type Colours, coloursOf } from '../colours/colours.ts'
import { subjectMeans } from '../colours/means.ts'
import { Refusal } from '../platform/errors.ts'
import { quoted } from '../platform/wording.ts'
import { sourceCautions } from '../sources/source-cautions.ts'
import { referenceCautions } from '../validity/reference.ts'
import { type CheckArgs, LIMITS, type PerSubject } from './check.args.ts'
import type { Study, Version } from './study.ts'

export interface DatasetStudy extends Study {
  /** The positions of the cohort's subjects. */
  members: Int32Array
  /** One for each version. */
  colours: Colours[]
  perSubject: PerSubject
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

export async function datasetStudy(snapshot: Snapshot, args: CheckArgs): Promise<DatasetStudy> {
  checkChoices(args)
  const { where, group: by } = args
  const reference = await coloursOf(snapshot, args.reference, where, 'reference')
  const measured = await Promise.all(args.measured.map((choice) => coloursOf(snapshot, choice, where, 'measured')))
  const colours = [reference, ...new Map(measured.map((one) => [one.name, one])).values()]
  const sources = by.source == null ? [] : [await snapshot.source(by.source, 'group')]
  const groupColumn = await columnOf(snapshot, { ...by, numeric: false }, 'group')
  const columns = await Promise.all((args.covariates ?? []).map((one) => columnOf(snapshot, one, 'covariates')))

  const count = snapshot.count('SUBJECT')
  const everyone = await selectMembers(snapshot, 'SUBJECT', where)
  const subjects = withEverything(everyone, [
    ...colours.map((one) => needReading(one.name, subjectMeans(one, count))),
    ...[groupColumn, ...columns].map(needValue),
  ])
  const { members, exclusions } = subjects
  requireSubjects(subjects, 3 + columns.length)
  const [group, groupName] = factorOf(groupColumn, members)
  const covariates = columns.map((column) => termOf(column, members))
  requireSubjects(subjects, 1 + group.levels + coefficientsOf(covariates.map(([, name]) => name)))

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
