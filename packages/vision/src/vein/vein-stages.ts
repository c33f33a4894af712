import type { Finger } from './find-finger.ts'
import { readVeins } from './match-veins.ts'
import { pngOf } from './plane.ts'
import type { FailedCapture, VeinMatcher, VeinStageName } from './vein-result.ts'

/** With its edges, and its centre line dashed. */
function outlined({ picture, upper, lower, first, last, middle, angle }: Finger): Promise<Buffer> {
  const columns = [...upper.keys()].slice(first, last + 1)
  const centreAt = (x: number): number => middle + Math.tan(angle) * (x - (picture.width - 1) / 2)
  const rowsAt = (x: number): number[] => [upper[x]!, lower[x]!, ...(x % 8 < 4 ? [centreAt(x)] : [])]
  return pngOf(
    picture,
    columns.flatMap((x) => rowsAt(x).map((y) => ({ x, y }))),
  )
}

/** Each step as a PNG of at most 320 pixels a side. With a failure, the steps before it. Throws UnreadablePhoto. */
export async function veinStages(
  photo: Uint8Array | string,
  matcher: VeinMatcher,
): Promise<{ stages: { name: VeinStageName; png: Uint8Array }[]; failure: FailedCapture | null }> {
  const { original, finger, level, region, emphasis, gabor, enhanced, features, failed } = await readVeins(
    photo,
    matcher,
  )
  const pictures: [VeinStageName, Promise<Uint8Array> | undefined][] = [
    ['ORIGINAL', pngOf(original)],
    ['FINGER', finger && outlined(finger)],
    ['ALIGNED', level && outlined(level)],
    ['REGION', region && pngOf(region)],
    ['EMPHASIS', emphasis && pngOf(emphasis)],
    ['GABOR', gabor && pngOf(gabor)],
    ['CLAHE', enhanced && pngOf(enhanced)],
    ['PATTERN', features?.picture()],
  ]
  const drawn = pictures.filter(([, png]) => png).map(async ([name, png]) => ({ name, png: await png! }))
  return { stages: await Promise.all(drawn), failure: failed && { ...failed } }
}
