// Table II of "Reliability and Validity of Image-Based and Self-Reported Skin Phenotype Metrics" (Howard, Sirotin,
// Tipton and Vemury), and a ratio in place of its subtraction.
import { exposed, luminanceOf } from './lab.ts'

/** Colours as columns. */
export interface LabColumns {
  l: Float64Array
  a: Float64Array
  b: Float64Array
}

/**
 * Means that are equal on paper differ in their last bits, and a correlation or a rank would take that for a signal.
 * Ten decimal places are far finer than any instrument.
 */
export const withoutRoundingError = (value: number): number => Math.round(value * 1e10) / 1e10

const meanOf = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0) / values.length

/** L* less its mean on the reading's device, plus its mean on all. `device` counts from 0. */
export function correctByDevice({ l, a, b }: LabColumns, device: Int32Array): LabColumns {
  const devices = device.reduce((most, own) => Math.max(most, own + 1), 0)
  const [sums, sizes] = [new Float64Array(devices), new Float64Array(devices)]
  device.forEach((own, at) => {
    sums[own]! += l[at]!
    sizes[own]!++
  })
  const mean = meanOf(l)
  const corrected = l.map((value, at) => value - sums[device[at]!]! / sizes[device[at]!]! + mean)
  return { l: corrected.map(withoutRoundingError), a, b }
}

/**
 * Brings each reading to the mean background lightness, which must be above 0 throughout. Exposure multiplies light, so
 * the ratio undoes it for every skin alike, a* and b* included. The paper's difference overcorrects dark skin.
 */
export function correctByBackground(
  { l, a, b }: LabColumns,
  background: Float64Array,
  formula: 'ratio' | 'difference' = 'ratio',
): LabColumns {
  const mean = meanOf(background)
  if (formula === 'difference')
    return { l: l.map((value, at) => withoutRoundingError(value - background[at]! + mean)), a, b }
  const target = luminanceOf(mean)
  const corrected = { l: l.slice(), a: a.slice(), b: b.slice() }
  background.forEach((own, at) => {
    const lab = exposed({ l: l[at]!, a: a[at]!, b: b[at]! }, target / luminanceOf(own))
    corrected.l[at] = withoutRoundingError(lab.l)
    corrected.a[at] = lab.a
    corrected.b[at] = lab.b
  })
  return corrected
}
