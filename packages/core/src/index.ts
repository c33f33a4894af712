export { InputError } from './input-error.ts'
export { BUILT_IN_SCALES } from './scales/built-in.ts'
export { categoryParser, plainSpelling } from './scales/category-parser.ts'
export { checkScale, scaleFromText } from './scales/custom-scale.ts'
export { bucketIndexes, checkGrouping, identityGrouping } from './scales/grouping.ts'
export { rangeGrouping, resolveGrouping } from './scales/ranges.ts'
export { type Bucket, type Category, type Grouping, type Scale, UNKNOWN, UNLABELLED } from './scales/scale.ts'

export { type Alignment, alignScales, finestAlignment, type GroupedScale } from './agreement/alignment.ts'
export {
  type BoundaryFlow,
  type BucketCounts,
  bucketCounts,
  type BucketShare,
  movedCount,
} from './agreement/bucket-shift.ts'
export { MIN_GROUP_SIZE, smallBuckets, unevenMissing } from './agreement/coverage.ts'
export { estimateFigures, estimationSteps, type Figure, pointEstimate, type Statistic } from './agreement/figures.ts'
export type { Weights } from './agreement/kappa.ts'
export { confusionMatrix, type LabelPairs, type PairTable, pairTable, tablePosition } from './agreement/pair-table.ts'
export { contiguousGroupings } from './agreement/sweep.ts'
export { type Estimate, type Interval, noEstimate } from './stats/estimate.ts'
export { DEFAULT_RESAMPLING, type Resampling, seededRandom, shuffle } from './stats/resampling.ts'
export { wilsonInterval } from './stats/intervals.ts'
export { crossProducts, type CrossProducts, type Factor, type NumericTerm, type Term } from './stats/cross-products.ts'
export { chiSquaredTail, fTail, normalQuantile, normalTail, tQuantile, tTail } from './stats/distributions.ts'
export { type FTest, linearModel, type LinearModel, nestedF } from './stats/linear-model.ts'

export { type DisputedRows, mostDisputed } from './reliability/disputed.ts'
export {
  estimateReliability,
  type ReliabilityFigure,
  reliabilityPoint,
  reliabilityPointSteps,
  reliabilitySteps,
} from './reliability/figures.ts'
export type { IccForm } from './reliability/icc.ts'
export type { MeasurementLevel } from './reliability/krippendorff-alpha.ts'
export { dominantAnswer, subjectsPerBucket } from './reliability/prevalence.ts'
export { completeRows, type RatingRows, repeatedRatings, splitRatings } from './reliability/rating-rows.ts'
export { type AnswerScale, type VoteTable, voteTable } from './reliability/vote-table.ts'

export { Dispute, type Disputes, findDisputes } from './consensus/disputes.ts'
export { majorityConsensus } from './consensus/majority.ts'
export { medianConsensus } from './consensus/median.ts'
export { type Consensus, type Ratings, selectRatings, voteShares } from './consensus/ratings.ts'
export { dawidSkene, pooledDawidSkene } from './consensus/dawid-skene.ts'
export { stepsPerIteration } from './consensus/fit-size.ts'
export type { Convergence, FitOptions } from './consensus/latent-model.ts'
export { ordinalConsensus, type OrdinalFit, type RaterProfile } from './consensus/ordinal/ordinal.ts'

export { replayPanel } from './adaptive/replay.ts'
export { type Certainty, certaintyBy, fitForStopping, nextFitAt, ratingsWanted } from './adaptive/stopping.ts'

export { type CalibrationBin, calibrationBins } from './fairness/calibration.ts'
export { type Difference, type Extremes, extremesOf, gapOf, signedDifference } from './fairness/gap.ts'
export { auditIntervals, intervalSteps, type MetricIntervals } from './fairness/intervals.ts'
export { type Metric, METRICS, whyNotMeasurable } from './fairness/metrics.ts'
export { classOutcomes, DEFAULT_BINS, type Outcomes, scoredOutcomes } from './fairness/outcomes.ts'
export { permutationP } from './fairness/permutation.ts'
export { roundSteps } from './fairness/replicates.ts'
export {
  type AuditSample,
  auditSample,
  bySubject,
  comparedOnly,
  groupValues,
  type Subjects,
  subjectsIn,
  supportOf,
} from './fairness/sample.ts'
export { type ChangeIntervals, changeIntervals } from './fairness/two-models.ts'
export { ungroupedDifferences } from './fairness/ungrouped.ts'
export {
  type CheckResult,
  clearestPair,
  correctionCheck,
  DEFAULT_MARGIN,
  drawsCheck,
  type GapFinding,
  isFound,
  sourceCheck,
  type VerdictKind,
  verdictOnGap,
  verdictWithoutGap,
} from './fairness/verdict.ts'

export { type CorrectedRates, correctRates } from './fairness/correction/correct-rates.ts'
export type { FitTest } from './fairness/correction/fit-test.ts'
export type { CellRate, NoisyAudit, NoisyGroup } from './fairness/correction/noisy-audit.ts'
export { correctionSteps } from './fairness/correction/workload.ts'

export { blindInfluence, blindInfluenceSteps } from './fairness/sensitivity/blind-influence.ts'
export { type DrawnGaps, drawnGaps, drawnGapsSteps, type HistogramBin } from './fairness/sensitivity/drawn-gaps.ts'
export { influence, influenceSteps } from './fairness/sensitivity/influence.ts'
export type { AnyRelabelling, Move, Relabelling } from './fairness/sensitivity/relabelling.ts'
export { type TippingPoint, tippingPoint, tippingPointSteps } from './fairness/sensitivity/tipping-point.ts'

export { correctByBackground, correctByDevice, type LabColumns, withoutRoundingError } from './colour/corrections.ts'
export { classAmong, ITA_SCHEMES, itaClass, itaOf, type ItaScheme, NO_ITA } from './colour/ita.ts'
export { deltaE2000, exposed, hueOf, type Lab, labToHex, labToSrgb, type Srgb, srgbToLab } from './colour/lab.ts'
export { nearestMonk } from './colour/monk.ts'

export {
  chanceOfSelection,
  type Cohort,
  fitEachVersion,
  levelEffect,
  measuredLightnessSteps,
  PAPER_SCORE_MODEL,
  type ScoreModel,
} from './confounding/check.ts'
export {
  oneEach,
  perSubject,
  readingsBySubject,
  type SubjectReadings,
  zScores,
} from './confounding/subject-readings.ts'
export { type CohortPlan, PAPER_COHORT, syntheticCohort } from './confounding/synthetic-cohort.ts'
export { bootstrapSelection, selectionSteps, type TermSelection } from './stats/selection-bootstrap.ts'
export {
  type ExplainedTerm,
  explainResponse,
  type Explanation,
  explanationSteps,
  type TestResult,
  type Unexplained,
} from './explanation/explain.ts'
export { subjectScores, type SubjectScores } from './explanation/subject-scores.ts'

export {
  type Comparison,
  COMPARISON_KINDS,
  type ComparisonKind,
  type Comparisons,
  countBelow,
  emptyComparisons,
  type Scores,
  type ScoreSample,
  sharedArray,
  type Similarities,
  similaritiesIn,
  sortedScores,
} from './biometrics/comparisons.ts'
export { clusterSteps, linkedSubjects } from './biometrics/clusters.ts'
export {
  differenceSteps,
  type Differential,
  differentialInterval,
  DIFFERENTIALS,
  differentialValue,
  rateDifferences,
  type RateDifferences,
  type ResampledRate,
} from './biometrics/differentials.ts'
export { dPrime, type ScoreBin, scoreHistogram, type Spread, spreadOf, zBetween } from './biometrics/distribution.ts'
export { type EqualError, equalErrorRate } from './biometrics/eer.ts'
export { entryOf, fmrMatrixIntervals, matchesBetween } from './biometrics/fmr-matrix.ts'
export { probeRanks, rankInterval, rankRate, type Ranks } from './biometrics/identification.ts'
export { dPrimeInterval, rateInterval } from './biometrics/rate-interval.ts'
export {
  figureOf,
  figureSteps,
  resampledDPrime,
  resampledFigure,
  type ScoreFigure,
  supportOfFigure,
} from './biometrics/resampled-figures.ts'
export { type GroupScores, independentScores, splitScores, subjectsPerGroup } from './biometrics/split.ts'
export {
  type CurvePoint,
  curveThresholds,
  equalError,
  errorsAt,
  MIN_CURVE_POINTS,
  ratesAt,
  thresholdAtFmr,
} from './biometrics/thresholds.ts'
export { zSummary, type ZSummary } from './biometrics/z.ts'
export { type ScorePlan, syntheticComparisons, syntheticScores } from './biometrics/synthetic-scores.ts'

export {
  type ErrorTable,
  errorTable,
  errorTableSteps,
  groupErrors,
  groupRateSteps,
} from './biometrics/sensitivity/error-table.ts'
export { defaultErrorMargin } from './biometrics/sensitivity/margin.ts'
export { noisyNonMatches } from './biometrics/sensitivity/noisy-non-matches.ts'
export {
  drawnErrorGaps,
  drawnErrorGapsSteps,
  errorGapP,
  errorGapPSteps,
  errorTippingPoint,
  errorTippingSteps,
  type GroupedErrors,
} from './biometrics/sensitivity/relabelled-errors.ts'
export { resampledRates, resampledRatesSteps } from './biometrics/sensitivity/resampled-rates.ts'

export { type ChiSquared, SMALL_EXPECTED_COUNT } from './stats/chi-squared.ts'
export {
  evenlySpaced,
  LIGHTNESS_BIN_WIDTH,
  type LightnessSummary,
  MAX_SWATCHES,
  summariseLightness,
} from './validity/distribution.ts'
export { estimateValidity, validitySteps } from './validity/figures.ts'
export { type LabelTests, labelTests } from './validity/label-tests.ts'
export {
  inPair,
  oneRowEach,
  type Part,
  rowsOf,
  subjectRanges,
  type ValiditySample,
  withGroup,
  withReference,
} from './validity/sample.ts'
export type { ValidityFigure } from './validity/statistics.ts'

export { groupedBy } from './stats/grouped.ts'
export { type ColourModel, fitColourModel, pixelVotes } from './iris/colour-model.ts'
export {
  evaluateSpace,
  type EvaluationPlan,
  type SpaceEvaluation,
  type SubjectEyes,
  trainingPhotos,
} from './iris/evaluation.ts'
export type { Component, MixtureFit } from './iris/mixture.ts'
export {
  type Chromaticity,
  chromaticityOf,
  irisColour,
  pixelsUnderNeutralLight,
  underNeutralLight,
} from './iris/pixel-colour.ts'
export {
  centreBySubject,
  distanceBetween,
  type PlacedEye,
  type Shift,
  shiftsBetween,
  shiftSteps,
  subjectsOfShifts,
} from './iris/shifts.ts'
export { COLOUR_SPACES, type ColourSpace } from './iris/spaces.ts'
export { decideColour, DEFAULT_SAME_RANGE, type VoteRule, voteRulesOf } from './iris/votes.ts'

export {
  type ArmCell,
  type ArmComparison,
  armsOf,
  EXPERIMENT_METRICS,
  type ExperimentMetric,
  type MetricTable,
  metricTable,
  type RunFigures,
  runFigures,
} from './experiments/results.ts'
export {
  type Arm,
  largestSizes,
  planSplits,
  type Pool,
  type SeedSplit,
  type Sizes,
  SMALLEST_SIZES,
} from './experiments/splits.ts'
export type { TTest } from './stats/t-test.ts'
