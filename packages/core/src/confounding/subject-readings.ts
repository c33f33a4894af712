/** Subject i has the `values` from `starts[i]` up to `starts[i + 1]`: at least one. */
export interface SubjectReadings {
  starts: Int32Array
  values: Float64Array
}

export const meanOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length

export const oneEach = (values: Float64Array): SubjectReadings => ({
  starts: Int32Array.from({ length: values.length + 1 }, (_, at) => at),
  values,
})

/** Sorts readings by `subjectOf`, which runs from 0 to `subjects - 1`, or is negative for one to leave out. */
export function readingsBySubject(values: Float64Array, subjectOf: Int32Array, subjects: number): SubjectReadings {
  const starts = new Int32Array(subjects + 1)
  for (const subject of subjectOf) if (subject >= 0) starts[subject + 1]!++
  for (let subject = 0; subject < subjects; subject++) starts[subject + 1]! += starts[subject]!
  const [next, sorted] = [starts.slice(), new Float64Array(starts[subjects]!)]
  subjectOf.forEach((subject, reading) => {
    if (subject >= 0) sorted[next[subject]!++] = values[reading]!
  })
  return { starts, values: sorted }
}

/** Each subject's mean. */
export const perSubject = ({ starts, values }: SubjectReadings): Float64Array =>
  Float64Array.from({ length: starts.length - 1 }, (_, at) => meanOf(values.subarray(starts[at], starts[at + 1])))

/** With mean 0 and variance 1 for a reading drawn at random from a subject drawn at random. */
export function standardised({ starts, values: given }: SubjectReadings): SubjectReadings {
  // An attribute may hold numbers whose squares would overflow or vanish.
  const largest = given.reduce((most, value) => Math.max(most, Math.abs(value)), 0)
  const values = given.map((value) => value / largest)
  const mean = meanOf(perSubject({ starts, values }))
  const deviation = Math.sqrt(meanOf(perSubject({ starts, values: values.map((value) => (value - mean) ** 2) })))
  return { starts, values: values.map((value) => (value - mean) / deviation) }
}

export const zScores = (values: Float64Array): Float64Array => standardised(oneEach(values)).values
