// Chen Shihuan's finger-vein captures: one person, four fingers, ten captures of each on two devices.
import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import { publicData } from '../../../test/support/requirements.ts'
import { withOpenCv } from '../src/opencv.ts'
import { readRaster } from '../src/photo/raster.ts'
import { extractVeins, MATCHERS } from '../src/vein/match-veins.ts'
import { prepareCapture } from '../src/vein/preparation.ts'
import type { VeinMatcher } from '../src/vein/vein-result.ts'

/** The targets, within each device. */
export const MAX_EER = { 'maximum-curvature': 0.02, 'principal-curvature': 0.02, sift: 0.1, lbp: 0.1 }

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

/** The templates of the four matchers that need no training, with each capture prepared only once. */
export async function templatesByMatcher(photos: (Uint8Array | string)[]) {
  const all: Record<keyof typeof MAX_EER, Uint8Array[]> = {
    'maximum-curvature': [],
    'principal-curvature': [],
    sift: [],
    lbp: [],
  }
  for (const [at, photo] of photos.entries()) {
    const capture = await readRaster(photo)
    const { enhanced, failed } = await withOpenCv((cv, own) => prepareCapture({ cv, own }, capture))
    if (failed) throw new Error(`Capture ${at}: ${failed.reason}`)
    for (const matcher of Object.keys(all) as (keyof typeof all)[]) {
      all[matcher].push(await withOpenCv((cv, own) => MATCHERS[matcher].extract({ cv, own }, enhanced).template()))
    }
  }
  return all
}

/** Parts the scores of `compareVeins`, given the finger of each probe and, if there were any, each reference. */
export function byKind(scores: Float32Array, probes: number[], references?: number[]) {
  const isMated = probes.flatMap((finger, at) => (references ?? probes.slice(at + 1)).map((other) => other === finger))
  return { mated: scores.filter((_, at) => isMated[at]), nonMated: scores.filter((_, at) => !isMated[at]) }
}

/** Turned clockwise and moved by pixels, in a frame of the same size. Black fills what comes into view. */
export async function displaced(photo: string, right: number, down: number, degrees: number): Promise<Buffer> {
  const { width, height } = await sharp(photo).metadata()
  const border = Math.max(1, Math.abs(right), Math.abs(down))
  const { data, info } = await sharp(photo).rotate(degrees).extend(border).raw().toBuffer({ resolveWithObject: true })
  const [left, top] = [((info.width - width) >> 1) - right, ((info.height - height) >> 1) - down]
  return sharp(data, { raw: info }).extract({ left, top, width, height }).tiff({ compression: 'none' }).toBuffer()
}
