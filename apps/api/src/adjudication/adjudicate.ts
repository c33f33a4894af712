import { categoryParser } from '@tonemark/core'
import { z } from 'zod'
import type { Snapshot } from '../analysis/snapshot.ts'
import type { Decision, DecisionKind } from '../generated/prisma/client.ts'
import type { Panel } from '../panels/panels.ts'
import { Refusal } from '../platform/errors.ts'
import { validate } from '../platform/validate.ts'
import { fileFacts, latestFacts } from '../revisions/facts.ts'
import { findUnits } from '../revisions/units.ts'
import { syncReferral, whyNotReferable } from './referrals.ts'

export const MAX_DECISIONS = 1000
export const reasonRule = z.string().trim().max(1000, 'must have at most 1,000 characters')

export interface Verdict {
  key: string
  kind: DecisionKind
  category?: string | null
  reason?: string | null
  /** The number of the last decision that the curator saw, or 0. */
  lastSeen: number
}

const badInput = (field: string, message: string): Refusal => new Refusal('BAD_INPUT', message, { field })

function categoryOf({ scale }: Panel, { kind, category }: Verdict): number | null {
  if (kind !== 'DECIDED') {
    if (category != null) throw badInput('category', 'Only a decision of the kind DECIDED takes a category.')
    return null
  }
  const index = categoryParser(scale)(category ?? '') ?? -1
  if (index >= 0) return index
  const values = scale.categories.map(({ value }) => value).join(', ')
  throw badInput('category', `Give one of the categories of ${scale.name}: ${values}.`)
}

async function requireReferable({ platform, dataset }: Snapshot, panel: Panel, imageId: number): Promise<void> {
  const refusal = whyNotReferable(panel)
  if (refusal) throw badInput('kind', refusal)
  const [hash] = await latestFacts(platform.database.sql, fileFacts(dataset.id), dataset.revision, [imageId])
  if (!hash) throw badInput('kind', 'This image has no pixels, so experts cannot rate it.')
  // Raters have been shown the answers of examples and practice, and consented to no image beyond the filter.
  if (!(await platform.prisma.task.count({ where: { campaignId: panel.campaign!.id, imageId } }))) {
    throw badInput('kind', 'This image is not among those that the campaign labels, so its experts cannot rate it.')
  }
}

const overtaken = (key: string, { author }: Decision): Refusal =>
  new Refusal('CONFLICT', `${author} made a decision on "${key}" since you looked, so yours was not stored.`, {
    field: 'lastSeen',
  })

/** Adds a decision to an image's history, unless there is one that the curator has not seen. */
export async function adjudicate(snapshot: Snapshot, panel: Panel, author: string, given: Verdict): Promise<Decision> {
  const { platform, dataset } = snapshot
  const { key, kind, lastSeen } = given
  const reason = validate(reasonRule, given.reason ?? '', 'reason')
  const category = categoryOf(panel, given)
  const [imageId] = await findUnits(platform.database.sql, dataset, 'IMAGE', [key])
  if (!imageId) throw new Refusal('NOT_FOUND', `The dataset has no image "${key}".`, { field: 'key' })
  if (kind === 'REFERRED') await requireReferable(snapshot, panel, imageId)

  return platform.prisma.$transaction(async (transaction) => {
    const where = { panelId: panel.id, imageId }
    const latest = (): Promise<Decision | null> =>
      transaction.decision.findFirst({ where, orderBy: { number: 'desc' } })
    const last = await latest()
    const number = (last?.number ?? 0) + 1
    if (lastSeen < 0 || lastSeen >= number) throw badInput('lastSeen', `"${key}" has no decision ${lastSeen}.`)
    if (last && last.number > lastSeen) throw overtaken(key, last)
    const before = last?.kind ?? 'REOPENED'
    if (kind === before && kind === 'REOPENED') throw badInput('kind', `"${key}" has no decision to reopen.`)
    if (kind === before && kind === 'REFERRED') throw badInput('kind', `"${key}" has been sent to experts already.`)
    if (number > MAX_DECISIONS) throw new Refusal('LIMIT_EXCEEDED', `An image has at most ${MAX_DECISIONS} decisions.`)

    const data = { ...where, number, kind, category, reason, author }
    const [decision] = await transaction.decision.createManyAndReturn({ data, skipDuplicates: true })
    if (!decision) throw overtaken(key, (await latest())!)
    if (panel.campaign && (kind === 'REFERRED' || before === 'REFERRED')) {
      await syncReferral(transaction, panel.campaign.id, imageId)
    }
    return decision
  })
}
