import { supportOf, ungroupedDifferences } from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import { sourceCautions } from '../sources/source-cautions.ts'
import type { GroupedAudit } from './grouped-audit.ts'
import { nextTurn } from './turns.ts'
import { counted, listed, percent } from '../platform/wording.ts'

/** An AUC below this, over all images, more likely means swapped classes than a model worse than chance. */
const REVERSED_AUC = 0.4

function smallGroups({ groups, sample, question: { minGroupSize } }: GroupedAudit): Caution[] {
  const named = (sizes: ArrayLike<number>, keep: (group: number) => boolean): string =>
    listed(groups.flatMap(({ name }, group) => (keep(group) ? `${name} (${sizes[group]})` : [])))
  const small = named(
    groups.map(({ subjects }) => subjects),
    (group) => !groups[group]!.ungrouped && !groups[group]!.compared,
  )
  const rarer = supportOf(sample, 'AUC')
  const lopsided = sample.outcomes.score && named(rarer, (at) => groups[at]!.compared && rarer[at]! < minGroupSize)
  return [
    small && `Fewer than ${minGroupSize} subjects are in ${small}. So small a group is listed, but stays out of gaps.`,
    lopsided &&
      `Fewer than ${minGroupSize} subjects have a case of the rarer class in ${lopsided}. Figures that need that class say little there.`,
  ].flatMap((message) => (message ? { code: 'SMALL_GROUP' as const, message } : []))
}

function unevenlyUngrouped({ groups, sample }: GroupedAudit): Caution[] {
  const last = groups.at(-1)
  if (!last?.ungrouped) return []
  const differences = ungroupedDifferences(sample, groups.length - 1).map(
    ({ share, ungrouped, rest }) =>
      `${percent(ungrouped)} are ${share === 'truth' ? 'positive' : 'predicted correctly'}, against ${percent(rest)} of the rest`,
  )
  if (differences.length === 0) return []
  const message = `Of the ${counted(last.n, 'image')} without a group, ${differences.join('; ')}. The groups may not represent the whole.`
  return [{ code: 'UNEVEN_MISSING', message }]
}

async function suspectScores(audit: GroupedAudit): Promise<Caution[]> {
  const { outcomes, members } = audit.images
  if (!outcomes.score || members.length === 0) return []
  const { threshold } = audit.question
  const cautions: Caution[] = []
  const above = outcomes.score.filter((score) => score >= threshold).length
  if (above === 0 || above === members.length) {
    const message = `At the threshold ${threshold}, every image is predicted ${above ? 'positive' : 'negative'}. Choose one within the range of the scores.`
    cautions.push({ code: 'ONE_SIDED_THRESHOLD', message })
  }
  const [auc = NaN] = await audit.whole().values('AUC')
  if (auc < REVERSED_AUC) {
    const message = `The AUC of all images is ${auc.toFixed(3)}, below chance. The scores may be those of the negative class.`
    cautions.push({ code: 'REVERSED_SCORES', message })
  }
  return cautions
}

async function findCautions(audit: GroupedAudit): Promise<Caution[]> {
  const { snapshot, by, carried } = audit.question
  const sources = await Promise.all(by.flatMap(({ source }) => (source == null ? [] : snapshot.source(source, 'by'))))
  await nextTurn()
  return [
    ...distinctCautions([...sourceCautions(snapshot, sources), ...carried]),
    ...smallGroups(audit),
    ...unevenlyUngrouped(audit),
    ...(await suspectScores(audit)),
  ]
}

const found = new WeakMap<GroupedAudit, Promise<Caution[]>>()

/** They take several passes over the images, so a query's aliases share them. */
export function auditCautions(audit: GroupedAudit): Promise<Caution[]> {
  if (!found.has(audit)) found.set(audit, findCautions(audit))
  return found.get(audit)!
}
