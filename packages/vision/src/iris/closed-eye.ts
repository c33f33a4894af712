import type { EyePicture } from './eye-picture.ts'

/** Pixels above and below the lashes at which skin is expected. */
const ACROSS = 8
/** Lashes are at most this light, against the darker of the two. */
const DARKER = 0.75
/** Of the picture's width. */
const LEAST_LENGTH = 0.3

/** Whether a thin dark line runs across the picture, as the lashes of a closed eye do. Ask only if no iris is seen. */
export function showsLashLine({ grey, width, height }: EyePicture): boolean {
  // The length of the longest line that ends at each row of the column in hand.
  let lengths = new Uint16Array(height)
  for (let x = 0; x < width; x++) {
    const before = lengths
    lengths = new Uint16Array(height)
    for (let y = ACROSS; y < height - ACROSS; y++) {
      const at = y * width + x
      if (grey[at]! >= DARKER * Math.min(grey[at - ACROSS * width]!, grey[at + ACROSS * width]!)) continue
      lengths[y] = 1 + Math.max(before[y - 1]!, before[y]!, before[y + 1]!)
      if (lengths[y]! >= LEAST_LENGTH * width) return true
    }
  }
  return false
}
