// Sections 4.1 and 4.2 of the paper: how consistent each measure of lightness is, and how near the reference.
import { withReference } from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import { smallGroups } from '../analysis/small-groups.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT, type Workload } from '../analysis/workload.ts'
import { excluding } from '../audits/audited-images.ts'
import type { ColourChoice } from '../colours/choice.types.ts'
import { type Colours, coloursOf } from '../colours/colours.ts'
import { subjectMeans } from '../colours/means.ts'
import { Refusal } from '../platform/errors.ts'
import { type ColourValidityArgs, MAX_MEASURES, readQuestion, type StudyQuestion } from './question.ts'
import { referenceCautions, sharedReadings } from './reference.ts'
import { Study, type StudyRows } from './study.ts'

export interface Measure {
  colours: Colours
  study: Study
  /** Whether a row is a subject's mean, in place of one reading. */
  subjectMeans: boolean
  /** Whether it is set against a reference. */
  judged: boolean
  exclusions: Exclusion[]
  cautions: Caution[]
}

export interface Measures {
  question: StudyQuestion
  measures: Measure[]
  reference: Measure | null
  cautions: Caution[]
}

function meanRows(snapshot: Snapshot, colours: Colours): StudyRows {
  const { l, a, b, readings } = subjectMeans(colours, snapshot.count('SUBJECT'))
  const subject = readings.map((_, at) => at).filter((at) => readings[at]! > 0)
  const gather = (values: Float64Array): Float64Array => Float64Array.from(subject, (at) => values[at]!)
  const image = subject.map(() => -1)
  return { key: `means ${colours.key}`, l: gather(l), a: gather(a), b: gather(b), subject, image }
}

function measureOf(question: StudyQuestion, colours: Colours, asMeans: boolean, reference: Colours | null): Measure {
  const { snapshot } = question
  const own = asMeans ? meanRows(snapshot, colours) : colours
  const truth = reference && subjectMeans(reference, snapshot.count('SUBJECT')).l
  const study = new Study(question, {
    ...own,
    key: `${own.key} against ${reference?.key}`,
    reference: truth ? Float64Array.from(own.subject, (subject) => truth[subject] ?? NaN) : undefined,
  })
  const withoutSubject = asMeans ? colours.subject.filter((subject) => subject < 0).length : 0
  const judged = study.subjectCount(withReference(study.sample, study.rowsOf()))
  return {
    ...{ colours, study, subjectMeans: asMeans, judged: reference !== null },
    exclusions: [...colours.exclusions, ...excluding(withoutSubject, 'The reading has no subject.')],
    cautions: [
      ...colours.cautions,
      ...sharedReadings(colours, reference),
      ...smallGroups([...study.groups, { name: 'the comparison with the reference', subjects: judged }], {
        within: ` for "${colours.set.name}"`,
      }),
    ],
  }
}

export async function studyMeasures(
  snapshot: Snapshot,
  workload: Workload,
  args: ColourValidityArgs,
): Promise<Measures> {
  if (args.colours.length > MAX_MEASURES)
    throw new Refusal('LIMIT_EXCEEDED', `A study has at most ${MAX_MEASURES} measures.`, { field: 'colours' })
  if (args.colours.length === 0 && !args.reference)
    throw new Refusal('BAD_INPUT', 'Name at least one measure, or a reference.', { field: 'colours' })
  const question = await readQuestion(snapshot, workload, args)
  const open = async (choice: ColourChoice, field: string): Promise<Colours> => {
    const colours = await coloursOf(snapshot, choice, args.where, field)
    workload.chargeListing((colours.l.length + snapshot.count('IMAGE')) * STEPS_TO_SORT_UNIT)
    return colours
  }
  const truth = args.reference ? await open(args.reference, 'reference') : null

  // The first measure to have two groups settles the pair for the rest, so that their error rates can be compared.
  let { between } = question
  const add = (colours: Colours, asMeans: boolean, against: Colours | null): Measure => {
    const measure = measureOf({ ...question, between }, colours, asMeans, against)
    between ??= measure.study.pairNames
    return measure
  }
  const reference = truth && add(truth, true, null)
  const measures: Measure[] = []
  for (const choice of args.colours) {
    const colours = await open(choice, 'colours')
    measures.push(add(colours, colours.set.origin === 'COLORIMETER', truth))
  }
  const cautions = distinctCautions([
    ...measures.flatMap((measure) => measure.cautions),
    ...(reference ? [...referenceCautions(reference.colours), ...reference.cautions] : []),
  ])
  return { question, measures, reference, cautions }
}
