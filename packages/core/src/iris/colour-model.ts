// Section 2.2 of Dantcheva, Erdogmus and Dugelay: a mixture of three Gaussians for each colour, and a vote of the pixels.
import { componentOf, expectation, fitMixture, type MixtureFit, type MixtureOptions } from './mixture.ts'
import { byBrightness } from './pixel-colour.ts'
import { type ColourSpace, inSpace } from './spaces.ts'

export interface ColourModel {
  space: ColourSpace
  /** For each category; null for one that no eye had, which is never given. */
  mixtures: (MixtureFit | null)[]
}

export interface LabelledEyes {
  /** The sRGB pixels of each iris of one photo. None is empty. */
  eyes: Uint8Array[]
  category: number
}

const COMPONENTS = 3
/** More would barely move 29 parameters. */
const PIXELS_A_COLOUR = 20_000
const PIXELS_AN_EYE = 500
/** Fewer do not cover an iris: a single one, taken from the middle, would be the pupil. */
const PIXELS_TO_COVER = 100
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2
/** The floor is the variance of rounding to whole numbers. */
export const EM_OPTIONS: MixtureOptions = { floor: 1 / 12, tolerance: 1e-3, maxIterations: 100 }

/**
 * As many from each eye, evenly spread over it, so that a large photo counts for no more than a small one. Where each
 * gives only a few, their places differ from eye to eye.
 */
function pooled(eyes: Uint8Array[]): Uint8Array {
  const each = Math.min(PIXELS_AN_EYE, Math.ceil(PIXELS_A_COLOUR / eyes.length))
  return new Uint8Array(3 * each * eyes.length).map((_, at) => {
    const pixel = Math.floor(at / 3)
    const turn = Math.floor(pixel / each)
    const eye = eyes[turn]!
    const offset = each < PIXELS_TO_COVER ? (turn * GOLDEN_RATIO) % 1 : 0.5
    return eye[3 * Math.floor((((pixel % each) + offset) * eye.length) / 3 / each) + (at % 3)]!
  })
}

/** EM starts from the dark, middle and light thirds of the pixels, so a fit needs no seed. */
function fitColour(pixels: Uint8Array, space: ColourSpace): MixtureFit {
  const [points, order] = [inSpace(pixels, space), byBrightness(pixels)]
  const thirds = Array.from({ length: COMPONENTS }, () => new Float64Array(order.length))
  order.forEach((pixel, rank) => (thirds[Math.floor((COMPONENTS * rank) / order.length)]![pixel] = 1))
  const start = thirds.map((shares) => componentOf(points, shares, EM_OPTIONS.floor))
  return fitMixture(points, start, EM_OPTIONS)
}

export function fitColourModel(photos: LabelledEyes[], categories: number, space: ColourSpace): ColourModel {
  const mixtures = Array.from({ length: categories }, (_, category) => {
    const eyes = photos.flatMap((photo) => (photo.category === category ? photo.eyes : []))
    return eyes.length > 0 ? fitColour(pooled(eyes), space) : null
  })
  return { space, mixtures }
}

/**
 * The share of a photo's iris pixels that each category wins, with both eyes counting alike. The priors are equal, so a
 * pixel's highest posterior is its highest likelihood.
 */
export function pixelVotes({ space, mixtures }: ColourModel, eyes: Uint8Array[]): number[] {
  const shares = mixtures.map(() => 0)
  for (const pixels of eyes) {
    const points = inSpace(pixels, space)
    const best = new Float64Array(pixels.length / 3).fill(-Infinity)
    const winner = new Int32Array(best.length)
    mixtures.forEach((mixture, category) => {
      if (!mixture) return
      expectation(mixture.components, points).logLikelihoods.forEach((value, at) => {
        if (value > best[at]!) [best[at], winner[at]] = [value, category]
      })
    })
    for (const category of winner) shares[category]! += 1 / (winner.length * eyes.length)
  }
  return shares
}
