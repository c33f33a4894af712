// Synthetic audits with a planted truth, as datasets.
import { type AuditPlan, syntheticAudit } from '../../../packages/core/src/fairness/synthetic-audits.ts'
import type { TestApi } from './api.ts'
import { seedPredictions } from './predictions.ts'
import { seed } from './seed.ts'

export const E = '{ value low high reason }'

/** The sources `a`, `b` and `c` on Fitzpatrick types, the attribute `half`, and the predictions `m`. */
export async function seedAudit(api: TestApi, slug: string, plan: AuditPlan) {
  const audit = syntheticAudit(plan)
  const keys = Array.from(audit.group, (_, image) => `i${String(image).padStart(6, '0')}`)
  // Types II, III or IV, and V, so that neighbouring buckets are often one step apart.
  const typeOf = (bucket: number, image: number) => [2, 3 + ((image >> 2) & 1), 5][bucket]!
  const types = audit.labels.map((labels) => Array.from(labels, typeOf))
  await seed(api.platform, slug, {
    keys,
    labels: Object.fromEntries(types.map((labels, source) => ['abc'[source], labels])),
    attributes: { half: keys.map((_, image) => ((image >> 1) & 1 ? 'second' : 'first')) },
    subjects: audit.subjectOf ? Array.from(audit.subjectOf, (subject) => `s${subject}`) : undefined,
  })
  const truth = keys.map((_, image) => image & 1)
  const score = truth.map((positive, image) => (positive === audit.correct[image] ? 0.8 : 0.2))
  await seedPredictions(api.operator, slug, 'm', { keys, truth, score })
  return { ...audit, keys, types, truth }
}

export const askAudit = async (api: TestApi, slug: string, args: string, fields: string) =>
  (await api.operator.query(`{ dataset(slug: "${slug}") { audit(${args}) { ${fields} } } }`)).dataset.audit
