/**
 * Lowers every light area that darker pixels surround to the lightest level by which it is joined to the border, or to
 * `seeds`, a picture that is nowhere lighter than `grey`. This is reconstruction by dilation with four neighbours
 * (Soille, "Morphological Image Analysis"), which OpenCV lacks.
 */
export function fillHoles(
  grey: Uint8Array,
  width: number,
  seeds: Uint8Array = new Uint8Array(grey.length),
): Uint8Array {
  const height = grey.length / width
  const filled = Uint8Array.from(grey)
  for (let row = 1; row < height - 1; row++) {
    filled.set(seeds.subarray(row * width + 1, (row + 1) * width - 1), row * width + 1)
  }

  const raise = (at: number, step: 1 | -1): boolean => {
    const level = Math.min(grey[at]!, Math.max(filled[at - step]!, filled[at - step * width]!))
    if (level <= filled[at]!) return false
    filled[at] = level
    return true
  }
  // The border already has its final levels, so a sweep may run across it.
  for (let changed = true; changed;) {
    changed = false
    for (let at = width; at < grey.length - width; at++) changed = raise(at, 1) || changed
    for (let at = grey.length - width - 1; at >= width; at--) changed = raise(at, -1) || changed
  }
  return filled
}
