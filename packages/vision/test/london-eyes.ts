// The irises of the Face Research Lab London Set (DeBruine and Jones), and synthetic changes to its portraits.
import { readFileSync } from 'node:fs'
import { chromaticityOf, irisColour, seededRandom, type Srgb, underNeutralLight } from '@tonemark/core'
import sharp from 'sharp'
import { publicData } from '../../../test/support/requirements.ts'
import type { Circle, Eye, EyeSide, IrisResult } from '../src/index.ts'

export interface LondonFace {
  id: number
  group: string
  neutral: string
  smiling: string
  irises: Record<'LEFT' | 'RIGHT', Circle>
}

const rowsOf = (file: string) =>
  readFileSync(publicData('london-faces', file), 'utf8')
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((row) => row.split(','))

export function londonFaces(): LondonFace[] {
  const circles = rowsOf('iris-circles.csv')
  return rowsOf('subjects.csv').map(([id, , , group]) => {
    const iris = (place: string): Circle => {
      const [, , , x, y, radius] = circles.find((row) => row[0] === id && row[2] === place)!
      return { x: Number(x), y: Number(y), radius: Number(radius) }
    }
    return {
      id: Number(id),
      group: group!,
      neutral: publicData('london-faces/neutral', `${id}_03.jpg`),
      smiling: publicData('london-faces/smiling', `${id}_08.jpg`),
      irises: { LEFT: iris('image_right'), RIGHT: iris('image_left') },
    }
  })
}

export const eyeOf = (result: IrisResult, side: EyeSide): Eye | undefined =>
  result.failure ? undefined : result.eyes.find((eye) => eye.side === side)

export function circleOf(result: IrisResult, side: EyeSide): Circle | null {
  const eye = eyeOf(result, side)
  return eye && !eye.failure ? eye.circle : null
}

/** The centre within a quarter of the radius, and the radius within 20%. */
export const matches = (found: Circle | null, truth: Circle): boolean =>
  found !== null &&
  Math.hypot(found.x - truth.x, found.y - truth.y) <= truth.radius / 4 &&
  Math.abs(found.radius - truth.radius) <= truth.radius / 5

/** How far the iris's r-g chromaticity moves between two photos, without and with the sclera's correction. */
export function shiftBetween(before: Eye | undefined, after: Eye | undefined) {
  if (!before || !after || before.failure || after.failure || !before.sclera || !after.sclera) return null
  const apart = (...colours: Srgb[]) => {
    const [from, to] = colours.map(chromaticityOf)
    return Math.hypot(from!.r - to!.r, from!.g - to!.g)
  }
  const [from, to] = [irisColour(before.pixels), irisColour(after.pixels)]
  const corrected = apart(underNeutralLight(from, before.sclera), underNeutralLight(to, after.sclera))
  return { raw: apart(from, to), corrected }
}

/** Cut out 5 to 12 radii wide, at 4:3, with the iris up to 15% of each side from the middle. */
export async function closeUp(photo: string | Buffer, iris: Circle, seed: number) {
  const random = seededRandom(seed)
  const width = Math.round(iris.radius * (5 + 7 * random()))
  const height = Math.round(0.75 * width)
  const [left, top] = [iris.x - width * (0.35 + 0.3 * random()), iris.y - height * (0.35 + 0.3 * random())].map(
    Math.round,
  )
  const png = await sharp(photo).extract({ left: left!, top: top!, width, height }).png().toBuffer()
  return { png, circle: { x: iris.x - left!, y: iris.y - top!, radius: iris.radius } }
}

/** Across and down from between the pupils, in distances between them. */
export const NOT_EYES = { forehead: [0, -0.9], nose: [0, 0.65], mouth: [0, 1.1], ear: [-1.2, 0.5] } as const

export function closeUpOf(part: keyof typeof NOT_EYES, photo: string | Buffer, { id, irises }: LondonFace) {
  const [{ LEFT, RIGHT }, [across, down]] = [irises, NOT_EYES[part]]
  const gap = LEFT.x - RIGHT.x
  const [x, y] = [(LEFT.x + RIGHT.x) / 2 + across * gap, (LEFT.y + RIGHT.y) / 2 + down * gap]
  return closeUp(photo, { x, y, radius: LEFT.radius }, id)
}

/** Paints a neutral portrait. `colourAt` gives a pixel's new colour, or none, from the portrait's own colours. */
async function painted(
  { neutral, irises }: LondonFace,
  colourAt: (x: number, y: number, read: (x: number, y: number) => number[]) => number[] | undefined,
) {
  const { data, info } = await sharp(neutral).raw().toBuffer({ resolveWithObject: true })
  const place = (x: number, y: number) => 3 * (Math.round(y) * info.width + Math.round(x))
  const read = (x: number, y: number) => [...data.subarray(place(x, y), place(x, y) + 3)]
  const copy = Buffer.from(data)
  const { x, y, radius } = irises.RIGHT
  for (let row = Math.round(y - 6 * radius); row < y + 6 * radius; row++) {
    for (let column = Math.round(x - 6 * radius); column < irises.LEFT.x + 6 * radius; column++) {
      const colour = colourAt(column, row, read)
      if (colour) copy.set(colour, place(column, row))
    }
  }
  return sharp(copy, { raw: info }).jpeg({ quality: 92 }).toBuffer()
}

/** Both eyes are covered with skin from the cheek below, and given a line of lashes. */
export const withLidsPainted = (face: LondonFace) =>
  painted(face, (x, y, read) => {
    const iris = x < (face.irises.LEFT.x + face.irises.RIGHT.x) / 2 ? face.irises.RIGHT : face.irises.LEFT
    const [across, down] = [(x - iris.x) / iris.radius, (y - iris.y) / iris.radius]
    const cover = Math.min(1, 5 * (1 - Math.hypot(across / 3.6, down / 1.7)))
    if (cover <= 0) return undefined
    const lashes = Math.abs(across) < 2.3 && Math.abs(down - 0.6 + 0.08 * across ** 2) < 0.13
    const lid = read(x, y + 3.5 * iris.radius).map((value) => value * (lashes ? 0.3 : 0.9))
    return read(x, y).map((value, at) => value + cover * (lid[at]! - value))
  })

/** Two rims and an arched bridge. `thickness` is in distances between the pupils. */
export function withFramesPainted(face: LondonFace, colour: number[], thickness: number) {
  const { LEFT, RIGHT } = face.irises
  const random = seededRandom(face.id)
  const [raised, arch] = [0.02 + 0.1 * random(), 2 * random()]
  const [gap, slope] = [LEFT.x - RIGHT.x, (LEFT.y - RIGHT.y) / (LEFT.x - RIGHT.x)]
  return painted(face, (x, y) => {
    const across = Math.abs(x - (LEFT.x + RIGHT.x) / 2) / gap
    const down = (y - RIGHT.y - slope * (x - RIGHT.x)) / gap
    const rim = 0.3 * Math.abs((((across - 0.53) / 0.39) ** 4 + ((down - 0.04) / 0.27) ** 4) ** 0.25 - 1)
    const bridge = across < 0.15 ? Math.abs(down + raised - arch * across ** 2) : Infinity
    return Math.min(rim, bridge) < thickness / 2 ? colour : undefined
  })
}
