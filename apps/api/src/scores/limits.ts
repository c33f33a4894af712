export const SCORE_LIMITS = {
  /** In one set. Each takes 16 bytes, on disk and in memory. */
  comparisons: 50_000_000,
  samples: 1_000_000,
  /** In one dataset. */
  sets: 200,
}
