import { medianConsensus } from '../consensus/median.ts'
import { majorityConsensus } from '../consensus/majority.ts'
import type { Consensus, Ratings } from '../consensus/ratings.ts'
import { seededRandom, shuffle } from '../stats/resampling.ts'

export interface OfferPlan {
  /** Ratings offered of each image. */
  offered: number
  /** An image takes part if it has at least this many more, which give its reference. */
  heldOut: number
  /** A category for each image, to judge by in place of the held-out ratings. */
  reference?: Int16Array
  ordered: boolean
  /** Of more images that could take part, a random sample does. */
  maxImages: number
  seed: number
}

/** A panel as a campaign would have met it: the images in random order, and the ratings of each too. */
export interface Offer {
  /** Of each image, as many as were offered, one to an entry. */
  ratings: Ratings
  /** A category for each image. */
  reference: Int16Array
  /** Images that could have taken part. */
  eligible: number
}

export const plainConsensus = (ratings: Ratings, ordered: boolean): Consensus =>
  ordered ? medianConsensus(ratings) : majorityConsensus(ratings)

/** Takes `wanted` of the things that `left` counts, without replacement, and says in order of which kind each was. */
function draw(left: Int32Array, wanted: number, random: () => number): number[] {
  let total = left.reduce((sum, count) => sum + count, 0)
  return Array.from({ length: wanted }, () => {
    let pick = Math.floor(random() * total--)
    const kind = left.findIndex((count) => (pick -= count) < 0)
    left[kind]!--
    return kind
  })
}

/** Abstentions are left out. So is an image whose reference is unknown. */
export function makeOffer(panel: Ratings, { offered, heldOut, ordered, maxImages, seed, ...plan }: OfferPlan): Offer {
  const random = seededRandom(seed)
  const { starts, categories } = panel
  const rest = panel.count.map((count, at) => (panel.category[at]! < 0 ? 0 : count))
  const drawn = new Map<number, number[]>()
  for (let image = 0; image < starts.length - 1; image++) {
    const left = rest.subarray(starts[image], starts[image + 1])
    if (left.reduce((sum, count) => sum + count, 0) < offered + heldOut) continue
    const entries = draw(left, offered, random).map((at) => starts[image]! + at)
    drawn.set(image, entries)
  }
  const reference = plan.reference ?? plainConsensus({ ...panel, count: rest }, ordered).labels
  const eligible = [...drawn.keys()].filter((image) => reference[image]! >= 0)
  const images = shuffle(eligible, random).slice(0, maxImages)
  const entries = Int32Array.from(images.flatMap((image) => drawn.get(image)!))
  const ratings = {
    categories,
    starts: new Int32Array(images.length + 1).map((_, image) => image * offered),
    rater: entries.map((at) => panel.rater[at]!),
    category: Int16Array.from(entries, (at) => panel.category[at]!),
    count: entries.map(() => 1),
  }
  return { ratings, reference: Int16Array.from(images, (image) => reference[image]!), eligible: eligible.length }
}
