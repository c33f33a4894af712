/** The mean width of a character in a chart, in pixels, rounded up. */
export const characterWidth = 7

/** Room for the longest of an axis's labels, and the width in ems past which Plot should shorten them. */
export function labelRoom(labels: string[], most: number): { margin: number; lineWidth: number } {
  const longest = Math.max(...labels.map((label) => label.length), 2)
  const margin = Math.min(longest * characterWidth + 16, most)
  return { margin, lineWidth: (margin - 8) / 12 }
}
