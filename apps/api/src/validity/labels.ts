// Section 4.3 of the paper: how much a label says of measured lightness, beside a demographic attribute.
import {
  type Bucket,
  bucketIndexes,
  identityGrouping,
  type LabelTests,
  resolveGrouping,
  SMALL_EXPECTED_COUNT,
  subjectsIn,
  UNKNOWN,
  withGroup,
} from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import { selectMembers } from '../analysis/members.ts'
import { digest } from '../analysis/result-cache.ts'
import { smallGroups } from '../analysis/small-groups.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT, type Workload } from '../analysis/workload.ts'
import { excluding } from '../audits/audited-images.ts'
import { counted } from '../platform/wording.ts'
import { type Colours, coloursOf } from '../colours/colours.ts'
import { subjectMeans } from '../colours/means.ts'
import { sourceCautions } from '../sources/source-cautions.ts'
import { type LabelValidityArgs, readQuestion } from './question.ts'
import { madeFromReference, referenceCautions } from './reference.ts'
import { Study } from './study.ts'

/** A row for each labelled unit, with its subject's reference colour. */
export interface LabelStudy {
  study: Study
  source: Source
  reference: Colours
  buckets: Bucket[]
  /** The rows' positions among the source's units. */
  members: Int32Array
  exclusions: Exclusion[]
}

export async function studyLabels(
  snapshot: Snapshot,
  workload: Workload,
  args: LabelValidityArgs,
): Promise<LabelStudy> {
  const question = await readQuestion(snapshot, workload, args)
  const source = await snapshot.source(args.source, 'source')
  const { scale, unit } = source
  const grouping = args.grouping ? resolveGrouping(scale, scale.groupings, args.grouping) : identityGrouping(scale)
  const reference = await coloursOf(snapshot, args.reference, args.where, 'reference')
  workload.chargeListing((reference.l.length + snapshot.count(unit)) * STEPS_TO_SORT_UNIT)
  const means = subjectMeans(reference, snapshot.count('SUBJECT'))
  const [labels, subjectOfImage] = [await snapshot.labels(source), await snapshot.subjectOfImage()]
  const subjectOf = (member: number): number => (unit === 'IMAGE' ? subjectOfImage[member]! : member)

  let members = await selectMembers(snapshot, unit, args.where)
  const exclusions: Exclusion[] = []
  const leaveOut = (reason: string, applies: (member: number) => boolean): void => {
    const kept = members.filter((member) => !applies(member))
    exclusions.push(...excluding(members.length - kept.length, reason))
    members = kept
  }
  leaveOut(`Unknown in "${source.name}".`, (member) => labels[member] === UNKNOWN)
  leaveOut(`No label in "${source.name}".`, (member) => labels[member]! < 0)
  leaveOut('The image has no subject.', (member) => subjectOf(member) < 0)
  leaveOut(`The subject has no reading in "${reference.set.name}".`, (member) => !means.readings[subjectOf(member)])

  const bucketOf = bucketIndexes(scale, grouping)
  const [subject, categoryOf] = [members.map(subjectOf), members.map((member) => bucketOf[labels[member]!]!)]
  const gather = (values: Float64Array): Float64Array => Float64Array.from(subject, (at) => values[at]!)
  const study = new Study(question, {
    ...{ subject, categoryOf, l: gather(means.l), a: gather(means.a), b: gather(means.b) },
    image: members.map((member) => (unit === 'IMAGE' ? member : -1)),
    key: `labels ${reference.key} ${digest(subject)} ${digest(categoryOf)}`,
  })
  return { study, source, reference, buckets: grouping.buckets, members, exclusions }
}

export function testsOf({ study: { question, sample, key, groups }, buckets }: LabelStudy): Promise<LabelTests> {
  const steps = sample.lightness.length * STEPS_TO_SORT_UNIT + (buckets.length + groups.length) ** 3
  return question.snapshot.cached(`${key} tests`, () =>
    question.workload.run({ name: 'labelTests', args: [sample] }, steps),
  )
}

export async function labelCautions(labels: LabelStudy): Promise<Caution[]> {
  const { study, source, reference, buckets } = labels
  const { sample, question } = study
  const sizes = subjectsIn(sample.subjects, sample.categoryOf, buckets.length)
  const cautions = [
    ...sourceCautions(question.snapshot, [source]),
    ...referenceCautions(reference),
    ...madeFromReference(source, reference),
    ...smallGroups(
      buckets.map(({ name }, at) => ({ name, subjects: sizes[at]! })),
      { within: ` of "${source.name}"` },
    ),
    ...smallGroups(study.groups, { within: ` of "${question.groups?.attribute}"` }),
  ]
  const { n, chiSquared } = await testsOf(labels)
  if (chiSquared?.smallCells) {
    const message = `In the chi-squared test, ${chiSquared.smallCells} of ${chiSquared.cells} cells expect fewer than ${SMALL_EXPECTED_COUNT} subjects, so its p-value is rough. A coarser grouping may help.`
    cautions.push({ code: 'SMALL_GROUP', message })
  }
  if (n < withGroup(sample, study.rowsOf()).length) {
    const message = `One subject's images are not independent. The chi-squared and F tests therefore count only the first image of each of ${counted(n, 'subject')}.`
    cautions.push({ code: 'ASSUMPTION_IN_DOUBT', message })
  }
  return distinctCautions(cautions)
}
