// Chen Shihuan's finger-vein captures: one person, four fingers, ten captures of each on two devices.
import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import { publicData } from '../../../test/support/requirements.ts'
import { extractVeins, type VeinMatcher } from '../src/index.ts'

export function realCaptures(device: number): { file: string; finger: number }[] {
  const rows = readFileSync(publicData('finger-veins/index.csv'), 'utf8').trim().split(/\r?\n/).slice(1)
  return rows
    .map((row) => row.split(','))
    .filter((row) => Number(row[2]) === device)
    .map(([file, , , finger]) => ({ file: publicData('finger-veins', file!), finger: Number(finger) }))
}

/** Throws on a failure to acquire. */
export async function templatesOf(photos: (Uint8Array | string)[], matcher: VeinMatcher): Promise<Uint8Array[]> {
  const templates = []
  for (const [at, photo] of photos.entries()) {
    const result = await extractVeins(photo, matcher)
    if ('failure' in result) throw new Error(`Capture ${at}: ${result.reason}`)
    templates.push(result.template)
  }
  return templates
}

/** Parts the scores of `compareVeins`, given the finger of each probe and, if there were any, each reference. */
export function byKind(scores: Float32Array, probes: number[], references?: number[]) {
  const isMated = probes.flatMap((finger, at) => (references ?? probes.slice(at + 1)).map((other) => other === finger))
  return { mated: scores.filter((_, at) => isMated[at]), nonMated: scores.filter((_, at) => !isMated[at]) }
}

/** Turned clockwise and moved by pixels, in a frame of the same size. Black fills what comes into view. */
export async function displaced(photo: string, right: number, down: number, degrees: number): Promise<Buffer> {
  const { width, height } = await sharp(photo).metadata()
  const border = Math.max(Math.abs(right), Math.abs(down))
  const { data, info } = await sharp(photo).rotate(degrees).extend(border).raw().toBuffer({ resolveWithObject: true })
  const [left, top] = [((info.width - width) >> 1) - right, ((info.height - height) >> 1) - down]
  return sharp(data, { raw: info }).extract({ left, top, width, height }).tiff({ compression: 'none' }).toBuffer()
}
