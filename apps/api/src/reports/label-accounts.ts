// What a claim about fairness should state of its labels: the variable, the method, the raters and their disputes, what
// could not be classified, and the agreement between raters.
import { type Estimate, type Resampling, UNKNOWN, UNLABELLED } from '@tonemark/core'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { Workload } from '../analysis/workload.ts'
import type { Method, Unit } from '../generated/prisma/enums.ts'
import { type Panel, panelsOf } from '../panels/panels.ts'
import { CountedVotes } from '../reliability/counted-votes.ts'
import { selectRatings } from '../reliability/reliability.resolver.ts'
import { Reliability } from '../reliability/reliability.types.ts'
import type { Selection } from '../reliability/selection.ts'
import { variableOf } from '../sources/source-cautions.ts'
import { type Block, heading, sentences } from './blocks.ts'
import { type InputTable, ratingsTable } from './input-tables.ts'
import { REQUESTS_PER_SECTION } from './limits.ts'
import { settleAll } from './section-kind.ts'
import { capitalised, count, counted, decimal, estimateText, percent, quoted } from './wording.ts'

const METHOD_WORDS: Record<Method, string> = {
  SELF_REPORT: 'reported by the subject',
  IN_PERSON: 'assessed in person',
  IMAGE_EXPERT: 'judged from photos by experts',
  IMAGE_CROWD: 'judged from photos by crowd workers',
  ALGORITHM: 'judged from photos by a program',
  INSTRUMENT: 'measured with an instrument',
}

/** Nobody judged labels that were made from readings, and no instrument gave them. */
const FROM_READINGS: Partial<Record<Method, string>> = {
  ALGORITHM: 'computed from colours measured in photos',
  INSTRUMENT: 'computed from colorimeter readings',
}

const methodWords = ({ method, derivation }: { method: Method; derivation?: string | null }): string =>
  (derivation && FROM_READINGS[method]) || METHOD_WORDS[method]

/** For a methods paragraph. */
export const labelWords = (labels: Source | Panel): string =>
  `${quoted(labels.name)} (${variableOf(labels)}, ${methodWords(labels)})`

interface RaterAgreement {
  panel: string
  /** Images with two or more ratings. */
  n: number
  exact: Estimate
  alpha: Estimate
  alphaLevel: 'ORDINAL' | 'NOMINAL'
  resampling: Resampling
}

/** Null means not recorded. Counts are over the whole dataset. */
export interface LabelAccount {
  name: string
  kind: 'source' | 'panel'
  variable: string
  categories: string[]
  method: Method
  /** Only for labels made from readings. */
  derivation?: string
  labelledBy: string | null
  labelledOn: string | null
  raters: string | null
  disputes: string | null
  unit: Unit
  classified: number
  unknown: number
  unlabelled: number
  raterAgreement: RaterAgreement | null
  note: string | null
}

interface PanelSurvey extends Pick<LabelAccount, 'raters' | 'classified' | 'unknown' | 'unlabelled'> {
  raterAgreement: RaterAgreement
  ratings: InputTable
}

const allRatings = (snapshot: Snapshot, { name }: Panel, resampling?: Resampling): Promise<Selection> =>
  selectRatings(snapshot, new Workload(REQUESTS_PER_SECTION), {
    panel: name,
    unknown: 'LEAVE_OUT',
    complete: false,
    referrals: false,
    resampling,
  })

/** One table, however many parts of a report rest on the panel. */
export const panelInput = (snapshot: Snapshot, panel: Panel): Promise<InputTable> =>
  snapshot.once(`report input ${panel.id}`, async () => ratingsTable(await allRatings(snapshot, panel)))

async function survey(snapshot: Snapshot, panel: Panel, resampling: Resampling): Promise<PanelSurvey> {
  const selection = await allRatings(snapshot, panel, resampling)
  const votes = await CountedVotes.of(selection.question, selection.key, selection.rows)
  const result = new Reliability(selection, votes)
  const { n, raterCount, ratingCount, abstentionCount } = result
  const rated = selection.rows.images.length
  const excluded = selection.question.raters.filter(({ excluded }) => excluded).length
  return {
    raters: sentences(
      raterCount === null ? 'An unrecorded number of raters' : counted(raterCount, 'rater'),
      `gave ${counted(ratingCount, 'rating')} and ${counted(abstentionCount, 'abstention')} on ${counted(rated, 'image')}.`,
      excluded > 0 && `Excluded: ${counted(excluded, 'rater')}.`,
    ),
    classified: rated - votes.table.unanswered,
    unknown: votes.table.unanswered,
    unlabelled: snapshot.count('IMAGE') - rated,
    raterAgreement: {
      ...{ panel: panel.name, n },
      ...(await settleAll({ exact: result.exact(), alpha: result.alpha({}) })),
      alphaLevel: panel.scale.ordered ? 'ORDINAL' : 'NOMINAL',
      resampling,
    },
    ratings: await panelInput(snapshot, panel),
  }
}

const surveyOnce = (snapshot: Snapshot, panel: Panel, resampling: Resampling): Promise<PanelSurvey> =>
  snapshot.once(`report survey ${panel.id}`, () => survey(snapshot, panel, resampling))

const identity = (
  labels: Source | Panel,
  kind: LabelAccount['kind'],
): Pick<
  LabelAccount,
  'name' | 'kind' | 'variable' | 'categories' | 'method' | 'labelledBy' | 'labelledOn' | 'note'
> => ({
  name: labels.name,
  kind,
  variable: variableOf(labels),
  categories: labels.scale.categories.map(({ label }) => label),
  method: labels.method,
  labelledBy: labels.labelledBy,
  labelledOn: labels.labelledOn,
  note: labels.note,
})

export interface Accounted {
  account: LabelAccount
  /** Those from which the agreement between raters was computed. */
  ratings?: InputTable
}

export async function accountForSource(snapshot: Snapshot, source: Source, resampling: Resampling): Promise<Accounted> {
  const labels = await snapshot.labels(source)
  const tally = (wanted: number): number => labels.reduce((sum, label) => sum + Number(label === wanted), 0)
  const [unknown, unlabelled] = [tally(UNKNOWN), tally(UNLABELLED)]
  const panel = (await panelsOf(snapshot)).find(({ name }) => name === source.derivedFrom[0])
  const surveyed = panel && (await surveyOnce(snapshot, panel, resampling))
  const { raters, disputes, unit } = source
  return {
    account: {
      ...identity(source, 'source'),
      derivation: source.derivation ?? undefined,
      ...{ raters, disputes, unit, classified: labels.length - unknown - unlabelled, unknown, unlabelled },
      raterAgreement: surveyed?.raterAgreement ?? null,
    },
    ratings: surveyed?.ratings,
  }
}

export async function accountForPanel(snapshot: Snapshot, panel: Panel, resampling: Resampling): Promise<Accounted> {
  const { ratings, ...surveyed } = await surveyOnce(snapshot, panel, resampling)
  const disputes = 'None were settled here: the ratings are taken as they were given.'
  return { account: { ...identity(panel, 'panel'), disputes, unit: 'IMAGE', ...surveyed }, ratings }
}

const NOT_RECORDED = 'not recorded'
const ended = (text: string | null): string => (text ?? NOT_RECORDED).replace(/(?<![.!?])$/, '.')

function agreementWords({ raterAgreement, derivation }: LabelAccount): string {
  if (derivation) return 'There were no raters.'
  if (!raterAgreement) return 'Not recorded: these labels were not derived from a panel of ratings in this dataset.'
  const { panel, n, exact, alpha, alphaLevel, resampling } = raterAgreement
  const where = `the panel ${quoted(panel)}, as it stood when this report was saved`
  if (n === 0) return `Not defined: no image has two ratings in ${where}.`
  return (
    `Krippendorff's ${alphaLevel.toLowerCase()} alpha is ${estimateText(alpha, decimal, resampling.level)}, and exact ` +
    `agreement ${estimateText(exact, percent, resampling.level)}, on ${counted(n, 'image')} with two or more ratings in ${where}.`
  )
}

export function accountBlocks(account: LabelAccount): Block[] {
  const { name, kind, variable, categories, unit, classified, unknown, unlabelled, note } = account
  const units = `${unit.toLowerCase()}s`
  const facts: [string, string][] = [
    ['Which variable?', `${variable}, for each ${unit.toLowerCase()}: ${categories.join(', ')}.`],
    [
      'By which method?',
      sentences(
        ended(capitalised(methodWords(account))),
        account.derivation,
        `By whom: ${ended(account.labelledBy)}`,
        `When: ${ended(account.labelledOn)}`,
      ),
    ],
    [
      'How many raters, and how were disputes settled?',
      `Raters: ${ended(account.raters)} Disputes: ${ended(account.disputes)}`,
    ],
    [
      `How many ${units} could not be classified?`,
      sentences(
        `${count(unknown)} of the ${count(classified + unknown)} that were seen.`,
        unlabelled > 0 &&
          `The dataset has ${count(unlabelled)} more without a ${kind === 'panel' ? 'rating' : 'label'}.`,
      ),
    ],
    ['How far did the raters agree?', agreementWords(account)],
  ]
  if (note) facts.push(['Note', note])
  return [heading(`${kind === 'panel' ? 'Panel' : 'Label source'} ${quoted(name)}`), { kind: 'facts', facts }]
}
