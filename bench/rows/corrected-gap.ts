// The gap corrected for label noise, on synthetic audits with a planted truth: bias, coverage, refusals and time.
import { syntheticPanel } from '../../packages/core/src/consensus/synthetic-panels.ts'
import {
  type AuditPlan,
  DEFAULT_AUDIT_PLAN,
  noisyAccuracyAudit,
  type SyntheticAudit,
  syntheticAudit,
} from '../../packages/core/src/fairness/synthetic-audits.ts'
import { correctRates, DEFAULT_RESAMPLING, type NoisyAudit, seededRandom } from '../../packages/core/src/index.ts'
import { duration, type Finding, growth, timed } from '../benchmark.ts'

type Plan = Omit<AuditPlan, 'seed'>

/** Run r draws its data with seed r, and its resamples with this seed plus r. */
const RESAMPLING_SEED = 1_000_000
const RUNS = 300
/** Beyond the first setting, which has the default number. */
const FEWER_RESAMPLES = 200
const WARNING_LEVEL = 0.05

const FAIR = [0.88, 0.88, 0.88]
const BY_SUBJECT: Plan = { imagesPerSubject: 8, subjectCorrelation: 0.3 }
const SETTINGS: Record<string, Plan> = {
  '1,500 images': { images: 1500 },
  '300 images': { images: 300 },
  'Six sources': { sources: 6 },
  '8 images a subject': BY_SUBJECT,
  '8 images a subject, labelled once': { ...BY_SUBJECT, labelsBySubject: true },
  '8 images a subject, labelled once, 2,400 images': { ...BY_SUBJECT, labelsBySubject: true, images: 2400 },
  'Fair model': { accuracies: FAIR },
  'Fair model, 1,500 images': { accuracies: FAIR, images: 1500 },
  'Fair model, 300 images': { accuracies: FAIR, images: 300 },
  'Bad light misleads the sources': { world: 'badLight' },
  'Bad light misleads the model too': { world: 'badLightForModel' },
  'Bad light misleads the model too, fair model': { world: 'badLightForModel', accuracies: FAIR },
  'Six types in three buckets': { world: 'foldedTypes' },
}

const range = (values: number[]): number => Math.max(...values) - Math.min(...values)
const mean = (values: (number | boolean)[]): number => values.reduce<number>((a, b) => a + Number(b), 0) / values.length
const percent = (cases: boolean[]): string => `${(100 * mean(cases)).toFixed(1)}%`

function gapByFirstSource({ groupCount, labels, correct }: SyntheticAudit): number {
  const accuracy = (group: number): number => mean([...correct.filter((_, image) => labels[0]![image] === group)])
  return range(Array.from({ length: groupCount }, (_, group) => accuracy(group)))
}

function simulate(plan: Plan, resamples: number): { summary: string; bias: number; covered: boolean[] } {
  const truth = range(plan.accuracies ?? DEFAULT_AUDIT_PLAN.accuracies)
  const runs = Array.from({ length: RUNS }, (_, seed) => {
    const audit = syntheticAudit({ ...plan, seed })
    const resampling = { ...DEFAULT_RESAMPLING, resamples, seed: RESAMPLING_SEED + seed }
    return { ...correctRates(noisyAccuracyAudit(audit), resampling), uncorrected: gapByFirstSource(audit) }
  })
  const gaps = runs.flatMap(({ gap }) => (gap.value === null ? [] : [gap]))
  const corrected = mean(gaps.map(({ value }) => value!))
  const covered = gaps.map(({ low, high }) => low! <= truth && truth <= high!)
  const warned = runs.flatMap(({ fit }) => (fit ? [fit.p < WARNING_LEVEL] : []))
  const summary = [
    `truth ${truth.toFixed(3)}`,
    `one source ${mean(runs.map(({ uncorrected }) => uncorrected)).toFixed(4)}`,
    `corrected ${corrected.toFixed(4)}`,
    `covered ${percent(covered)}`,
    `above 0 ${percent(gaps.map(({ low }) => low! > 0))}`,
    `declined ${RUNS - gaps.length}`,
    `fit test warned in ${warned.filter(Boolean).length} of ${warned.length}`,
  ].join(', ')
  return { summary, bias: corrected - truth, covered }
}

/** Five raters of a panel rate each image on six types, which are folded into three buckets. */
function panelAudit(images: number, raters: number): NoisyAudit {
  const { ratings, truth } = syntheticPanel({ world: 'steps', seed: 0, images, raters, perImage: 5 })
  const random = seededRandom(RESAMPLING_SEED)
  return {
    ratings: { ...ratings, categories: 3, category: ratings.category.map((type) => type >> 1) },
    pool: new Int32Array(raters),
    outcome: Int32Array.from(truth, (type) => Number(random() < DEFAULT_AUDIT_PLAN.accuracies[type >> 1]!)),
    outcomeCount: 2,
    subjectOf: null,
    groups: [0, 1, 2].map((bucket) => ({ bucket, rates: [{ hits: [1], trials: [0, 1] }] })),
  }
}

async function secondsToCorrect(audit: NoisyAudit): Promise<number[]> {
  const seconds: number[] = []
  while (seconds.length < 3) {
    const run = await timed(async () => correctRates(audit, DEFAULT_RESAMPLING))
    if (run.result.reason) throw new Error(run.result.reason)
    seconds.push(run.seconds)
  }
  return seconds
}

export default async function* correctedGap(): AsyncIterable<Finding> {
  const { summary, bias, covered } = simulate({}, DEFAULT_RESAMPLING.resamples)
  yield { what: `15,000 images and three sources, in ${RUNS} runs`, measured: summary }
  yield {
    what: 'Bias of the corrected gap',
    measured: bias.toFixed(4),
    budget: { limit: 'within 0.005, with no run declined', met: Math.abs(bias) <= 0.005 && covered.length === RUNS },
  }
  yield {
    what: 'Coverage of its 95% interval',
    measured: percent(covered),
    budget: { limit: '92 to 98%', met: mean(covered) >= 0.92 && mean(covered) <= 0.98 },
  }
  for (const [what, plan] of Object.entries(SETTINGS)) yield { what, measured: simulate(plan, FEWER_RESAMPLES).summary }

  yield duration(
    '15,000 images, three sources',
    await secondsToCorrect(noisyAccuracyAudit(syntheticAudit({ seed: 0 }))),
  )
  for (const raters of [500, 20]) {
    const small = await secondsToCorrect(panelAudit(10_000, raters))
    const large = await secondsToCorrect(panelAudit(100_000, raters))
    yield duration(`100,000 images, each rated by 5 of ${raters} raters`, large)
    yield growth('Against 10,000 images', small, large)
  }
}
