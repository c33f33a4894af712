import type { Ratings } from '../../consensus/ratings.ts'

/** P(a cell of `hits` | true bucket) / P(a cell of `trials` | true bucket). Hits are among the trials. */
export interface CellRate {
  hits: number[]
  trials: number[]
}

/** Its value is the mean of its rates. */
export interface NoisyGroup {
  bucket: number
  rates: CellRate[]
}

export interface NoisyAudit {
  /**
   * A row for each image; the categories are the buckets. `rater` is the witness: a source, or a rater of a panel.
   * Of a witness's ratings of one image, only the first counts. Where only counts are known, `rater` is negative:
   * -1 for one such panel, -2 for a second. Abstentions are ignored. A label of a subject stands on each of their
   * images, and needs no mark: the fit takes images one by one, and the intervals resample subjects.
   */
  ratings: Ratings
  /** For each witness, its panel. A source has a pool of its own. */
  pool: Int32Array
  /** For each image, a cell below `outcomeCount`. An image with a negative cell, or without a rating, is left out. */
  outcome: Int32Array
  outcomeCount: number
  /** Negative where the image stands alone. */
  subjectOf: Int32Array | null
  groups: NoisyGroup[]
}
