// Gathers the evidence for the rule in core, and puts the result into words.
import {
  type CheckResult,
  correctionCheck,
  drawsCheck,
  type GapFinding,
  isFound,
  sourceCheck,
  type VerdictKind,
  verdictOnGap,
  verdictWithoutGap,
} from '@tonemark/core'
import type { LazyEstimate } from '../../analysis/estimate.ts'
import { Refusal } from '../../platform/errors.ts'
import { counted, listed, percent, quoted } from '../../platform/wording.ts'
import { followedDifference, followedPair, gapsBySource, type SourceGap } from './by-source.ts'
import { correctedGroups, correctedRates, doubtAbout } from './correction.ts'
import { drawsOf } from './draws.ts'
import type { GapStudy } from './gap-study.ts'
import { hiddenBy } from './sweep.ts'

export interface Check {
  name: string
  result: CheckResult
  message: string
}

export interface Verdict {
  kind: VerdictKind
  message: string
  checks: Check[]
}

type Pair = { higher: string; lower: string }

/** So many permutations must be able to fall beyond the level, for a p-value to reach it. */
const TAIL_ROUNDS = 5

const signed = ({ words }: GapStudy, value: number): string => words.number(value).replace('-', '−')
const figure = (study: GapStudy, value: number): string => signed(study, value) + study.words.unit

async function withInterval(study: GapStudy, estimate: LazyEstimate): Promise<string> {
  const { value, low, high } = await estimate.settled()
  return `${figure(study, value!)}${low === null ? '' : ` (${signed(study, low)} to ${signed(study, high!)})`}`
}

async function checkSource(study: GapStudy, pair: Pair, own: SourceGap, other: SourceGap): Promise<Check> {
  const name = `Under ${quoted(other.source)}`
  const shared = `On the ${counted(study.sizeOf(own.disparity), `shared ${study.words.member}`)}`
  const estimate = other.sameGroups ? await followedDifference(study, other) : other.disparity.gap()
  const { value, low, reason } = await estimate.settled()
  const result = sourceCheck(await (await followedDifference(study, own)).low(), low)
  if (value === null) return { name, result, message: reason! }
  const what = other.sameGroups ? `${pair.higher} minus ${pair.lower}` : 'the gap between its own groups'
  const tooFew = result === 'INCONCLUSIVE' ? ` They are too few to show it under ${quoted(own.source)} either.` : ''
  return { name, result, message: `${shared}, ${what} is ${await withInterval(study, estimate)}.${tooFew}` }
}

async function checkDraws(study: GapStudy, { higher, lower }: Pair): Promise<Check[]> {
  const { disparity, question } = study
  const { spread } = await drawsOf(study, [disparity.groupNamed(higher), disparity.groupNamed(lower)])
  if (!spread) return []
  const message = `${higher} stays above ${lower} in ${percent(spread.sameDirection)} of ${counted(spread.draws, 'draw')}.`
  return [{ name: 'With drawn labels', result: drawsCheck(spread.sameDirection, question.resampling.level), message }]
}

async function checkCorrection(study: GapStudy, { higher, lower }: Pair): Promise<Check[]> {
  const rates = await correctedRates(study, true)
  const [a, b] = [higher, lower].map(
    (name) => rates?.values[correctedGroups(study).indexOf(study.disparity.groupNamed(name))]?.value,
  )
  if (a == null || b == null) return []
  const doubt = doubtAbout(study, rates) ? " The correction's assumption is in doubt." : ''
  const message = `${higher} minus ${lower} is ${figure(study, a - b)}.${doubt}`
  return [{ name: 'Corrected for label noise', result: correctionCheck(a - b), message }]
}

async function judgeGap(study: GapStudy): Promise<Verdict> {
  const { disparity } = study
  const pair = (await followedPair(study))!
  const [own, ...others] = await gapsBySource(study)
  const checks = [
    ...(await Promise.all(others.map((other) => checkSource(study, pair, own!, other)))),
    ...(await checkDraws(study, pair)),
    ...(await checkCorrection(study, pair)),
  ]
  const kind = verdictOnGap(checks.map(({ result }) => result))
  const named = (wanted: CheckResult): string =>
    listed(checks.filter(({ result }) => result === wanted).map(({ name }) => name[0]!.toLowerCase() + name.slice(1)))
  const difference = disparity.difference(disparity.groupNamed(pair.higher), disparity.groupNamed(pair.lower))
  const { words } = study
  const found = `Under ${quoted(study.source.name)}, ${words.figure} is ${words.higherIsWorse ? 'higher, and so worse,' : 'higher'} for ${pair.higher} than for ${pair.lower} by ${await withInterval(study, difference)}.`
  const unknown =
    checks.length === 0
      ? 'There is no second labelling to check that against: choose another source or a panel.'
      : `Too few shared ${words.member}s are in those groups to check that ${named('INCONCLUSIVE')}.`
  const message =
    kind === 'HOLDS'
      ? `The gap holds. ${found} It remains ${named('PASSED')}.`
      : kind === 'DEPENDS_ON_LABELS'
        ? `The gap depends on the labels. ${found} That is not confirmed ${named('FAILED')}.`
        : `There is too little data to say whether the gap survives the labels. ${found} ${unknown}`
  return { kind, message, checks }
}

async function judgeAbsence(study: GapStudy, own: GapFinding): Promise<Verdict> {
  const { disparity, margin, source } = study
  const { level } = study.question.resampling
  const others = (await gapsBySource(study)).slice(1)
  const checks = await Promise.all(
    others.map(async ({ source, disparity }): Promise<Check> => {
      const name = `Under ${quoted(source)}`
      const finding = await disparity.finding()
      if (!finding) return { name, result: 'INCONCLUSIVE', message: disparity.whyNone() }
      const message = `The gap is ${await withInterval(study, disparity.gap())}, with p = ${finding.p.toPrecision(2)}.`
      return { name, result: isFound(finding, level, others.length) ? 'FAILED' : 'PASSED', message }
    }),
  )
  const elsewhere = others.filter((_, at) => checks[at]!.result === 'FAILED').map(({ source }) => quoted(source))
  const atMost = Math.max(own.high, (await correctedRates(study, true))?.gap.high ?? 0)
  const kind = verdictWithoutGap(own, elsewhere.length > 0, atMost, margin)
  const seen = `Under ${quoted(source.name)}, the gap in ${study.words.figure} is ${await withInterval(study, disparity.gap())}, with p = ${own.p.toPrecision(2)}.`
  const message =
    kind === 'DEPENDS_ON_LABELS'
      ? `The finding depends on the labels. ${seen} That may be chance, but there is a gap under ${listed(elsewhere)}.`
      : kind === 'NO_GAP_FOUND'
        ? `No gap was found between these groups. ${seen} A gap above ${figure(study, atMost)} is ruled out.`
        : `There is too little data to say whether there is a gap. ${seen} That may be chance, but a gap of ${figure(study, atMost)} is not ruled out.`
  return { kind, message, checks }
}

export async function verdictOf(study: GapStudy): Promise<Verdict> {
  const { disparity } = study
  const { resamples, level } = study.question.resampling
  const needed = Math.round(TAIL_ROUNDS / (1 - level))
  if (resamples < needed) {
    const message = `A verdict at the level ${level} needs at least ${needed.toLocaleString('en')} resamples.`
    throw new Refusal('BAD_INPUT', message, { field: 'resampling.resamples' })
  }
  const own = await disparity.finding()
  if (!own) return { kind: 'TOO_LITTLE_DATA', message: `There is too little data. ${disparity.whyNone()}`, checks: [] }
  if (isFound(own, level)) return judgeGap(study)

  const verdict = await judgeAbsence(study, own)
  const hidden = await hiddenBy(study, disparity)
  if (!hidden) return verdict
  const hides = `This grouping hides a gap: it merges ${hidden.a} and ${hidden.b}, which differ by ${await withInterval(study, hidden.difference)}.`
  return { ...verdict, message: `${verdict.message} ${hides}` }
}
