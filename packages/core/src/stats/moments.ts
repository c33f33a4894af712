// Weighted means, standard deviations and Pearson's r. Sums are taken from the first row that counts, so that values
// which are all alike have a spread of exactly 0.

export interface Moments {
  mean: number
  /** With n - 1 in the denominator. */
  standardDeviation: number
}

export function momentsOf(values: Float64Array, rows: Int32Array, weights: Int32Array): Moments {
  const origin = values[rows.find((row) => weights[row]! > 0) ?? -1] ?? NaN
  let [n, sum, squares] = [0, 0, 0]
  for (let at = 0; at < rows.length; at++) {
    const weight = weights[rows[at]!]!
    const value = values[rows[at]!]! - origin
    n += weight
    sum += weight * value
    squares += weight * value * value
  }
  const variance = Math.max(0, squares - (sum * sum) / n) / (n - 1)
  return { mean: origin + sum / n, standardDeviation: Math.sqrt(variance) }
}

/** NaN if either variable is constant. */
export function pearsonR(x: Float64Array, y: Float64Array, rows: Int32Array, weights: Int32Array): number {
  const first = rows.find((row) => weights[row]! > 0)
  if (first === undefined) return NaN
  let [n, sumX, sumY, xx, yy, xy] = [0, 0, 0, 0, 0, 0]
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!
    const weight = weights[row]!
    const dx = x[row]! - x[first]!
    const dy = y[row]! - y[first]!
    n += weight
    sumX += weight * dx
    sumY += weight * dy
    xx += weight * dx * dx
    yy += weight * dy * dy
    xy += weight * dx * dy
  }
  const r = (xy - (sumX * sumY) / n) / Math.sqrt((xx - (sumX * sumX) / n) * (yy - (sumY * sumY) / n))
  return Math.max(-1, Math.min(1, r))
}
