import type { Comparisons } from '../biometrics/comparisons.ts'

export interface SubjectScores {
  /** Of each subject's mated similarities. NaN for a subject who has none. */
  means: Float64Array
  counts: Int32Array
  /** Mated comparisons that belong to no one subject: of two subjects, or of a sample that has none. */
  unowned: number
}

/** `subjectOf` gives each sample's subject, or -1. A comparison counts only if both its samples are `selected`. */
export function subjectScores(
  { similarity, probe, reference }: Comparisons,
  subjectOf: Int32Array,
  selected: Uint8Array,
  subjects: number,
): SubjectScores {
  const [means, counts] = [new Float64Array(subjects), new Int32Array(subjects)]
  let unowned = 0
  for (let at = 0; at < probe.length; at++) {
    if (!selected[probe[at]!] || !selected[reference[at]!]) continue
    const subject = subjectOf[probe[at]!]!
    if (subject < 0 || subject !== subjectOf[reference[at]!]) unowned++
    // A running mean of equal scores is exact, so a constant response is seen to be constant.
    else means[subject]! += (similarity[at]! - means[subject]!) / ++counts[subject]!
  }
  return { means: means.map((mean, subject) => (counts[subject] ? mean : NaN)), counts, unowned }
}
