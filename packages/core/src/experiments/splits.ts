// The subsets of Figure 1 in "The Impact of Skin Tone Label Granularity on the Performance and Fairness of AI Based
// Dermatology Image Classification Models". The paper splits images; here a subject is never on two sides.
import { groupedBy } from '../stats/grouped.ts'
import { seededRandom, shuffle } from '../stats/resampling.ts'

export interface Pool {
  group: Int32Array
  /** 1 for malignant. */
  positive: Uint8Array
  /** Images with the same number never cross a split. */
  cluster: Int32Array
  groupCount: number
}

export interface Arm {
  groups: number[]
  /** Whether each group gives as many images. Otherwise they are pooled, as if their labels were unknown. */
  balanced: boolean
}

export interface Sizes {
  /** For each arm, with its validation images. */
  trainSize: number
  /** For each group. */
  testSize: number
}

export interface SeedSplit {
  seed: number
  /** All arms share it. */
  test: number[]
  arms: { train: number[]; validation: number[] }[]
}

const VALIDATION_SHARE = 0.2
/** With fewer, a validation or test set would lack a class. */
export const SMALLEST_SIZES: Sizes = { trainSize: 10, testSize: 2 }

/** The cell of an image, or -1 if it is not wanted. A cell is `2 * stratum + class`. */
type CellOf = (image: number) => number

/**
 * Takes each cell's quota from the clusters, in their order. What a cluster holds beyond that is lost to later draws, so
 * those that lose least go first. Null if they do not suffice.
 */
function draw(clusters: number[][], cellOf: CellOf, quotas: number[]): { images: number[]; rest: number[][] } | null {
  const open = [...quotas]
  const images: number[] = []
  const wanted = quotas.reduce((sum, quota) => sum + quota)
  function take(cluster: number[], mostLost: number): boolean {
    const own = cluster.filter((image) => cellOf(image) >= 0)
    const taken: number[] = []
    for (const image of own) {
      if (open[cellOf(image)] === 0) continue
      open[cellOf(image)]!--
      taken.push(image)
    }
    const isWorthIt = taken.length > 0 && own.length - taken.length <= mostLost
    for (const image of taken) {
      if (isWorthIt) images.push(image)
      else open[cellOf(image)]!++
    }
    return isWorthIt
  }
  let rest = clusters
  for (const mostLost of [0, 1, 3, Infinity]) {
    rest = rest.filter((cluster) => images.length === wanted || !take(cluster, mostLost))
    if (images.length === wanted) return { images: images.sort((a, b) => a - b), rest }
  }
  return null
}

/** Nothing is drawn after the training images, so they need not come in whole clusters. Null if they do not suffice. */
function drawSingly(clusters: number[][], cellOf: CellOf, quotas: number[], random: () => number): number[] | null {
  const [open, left, images]: [number[], number[], number[]] = [[...quotas], [], []]
  const wanted = quotas.reduce((sum, quota) => sum + quota)
  for (const cluster of clusters) for (const image of cluster) left.push(image)
  for (const image of shuffle(left, random)) {
    const cell = cellOf(image)
    if (cell < 0 || open[cell] === 0) continue
    open[cell]!--
    if (images.push(image) === wanted) return images.sort((a, b) => a - b)
  }
  return null
}

/** Deals the places out to the strata in turn, so that each class, the validation set and the whole are even. */
function armQuotas(trainSize: number, strata: number, firstStratum: number): Record<'train' | 'validation', number[]> {
  const validationSize = Math.round(VALIDATION_SHARE * trainSize)
  const [positives, heldPositives] = [Math.floor(trainSize / 2), Math.floor(validationSize / 2)]
  const quotas = { train: Array<number>(2 * strata).fill(0), validation: Array<number>(2 * strata).fill(0) }
  const firstHeld = positives - heldPositives
  for (let place = 0; place < trainSize; place++) {
    const side = place >= firstHeld && place < firstHeld + validationSize ? 'validation' : 'train'
    quotas[side][2 * ((firstStratum + place) % strata) + Number(place < positives)]!++
  }
  return quotas
}

function splitOf(pool: Pool, all: number[][], arms: Arm[], sizes: Sizes, seed: number): SeedSplit | null {
  const { group, positive, groupCount } = pool
  const random = seededRandom(seed)
  const shuffled = (clusters: number[][]): number[][] => shuffle([...clusters], random)
  const testQuotas = Array.from({ length: 2 * groupCount }, (_, cell) => (sizes.testSize + 1 - (cell % 2)) >> 1)
  const mixed = shuffled(all.map((cluster) => (cluster.length > 1 ? shuffle([...cluster], random) : cluster)))
  const test = draw(mixed, (image) => 2 * group[image]! + positive[image]!, testQuotas)
  if (!test) return null

  const split: SeedSplit = { seed, test: test.images, arms: [] }
  for (const { groups, balanced } of arms) {
    const stratumOf = Array<number>(groupCount).fill(-1)
    groups.forEach((own, at) => (stratumOf[own] = balanced ? at : 0))
    const cellOf: CellOf = (image) => Math.max(-1, 2 * stratumOf[group[image]!]! + positive[image]!)
    const strata = balanced ? groups.length : 1
    const quotas = armQuotas(sizes.trainSize, strata, Math.floor(random() * strata))
    const validation = draw(shuffled(test.rest), cellOf, quotas.validation)
    const train = validation && drawSingly(validation.rest, cellOf, quotas.train, random)
    if (!train) return null
    split.arms.push({ train, validation: validation.images })
  }
  return split
}

/** A split for each seed, or null if some seed has too few images. A seed's split does not depend on the others. */
export function planSplits(pool: Pool, arms: Arm[], sizes: Sizes, seeds: number[]): SeedSplit[] | null {
  const clusters = [...groupedBy([...pool.group.keys()], (image) => pool.cluster[image]!).values()]
  const splits: SeedSplit[] = []
  for (const seed of seeds) {
    const split = splitOf(pool, clusters, arms, sizes, seed)
    if (!split) return null
    splits.push(split)
  }
  return splits
}

/**
 * Designs that fit, and that one more image would break: the first keeps the test size, and the second shrinks both sizes
 * alike. Either is left out if none such fits. If both are, it is the one with the most test images.
 */
export function largestSizes(pool: Pool, arms: Arm[], wanted: Sizes, seeds: number[]): Sizes[] {
  function largest(grown: keyof Sizes, sizesAt: (size: number) => Sizes): Sizes[] {
    const fits = (size: number): boolean => planSplits(pool, arms, sizesAt(size), seeds) !== null
    let [fitting, failing] = [SMALLEST_SIZES[grown], wanted[grown]]
    if (!fits(fitting)) return []
    while (failing - fitting > 1) {
      const middle = (fitting + failing) >> 1
      if (fits(middle)) fitting = middle
      else failing = middle
    }
    return [sizesAt(fitting)]
  }
  const kept = largest('trainSize', (trainSize) => ({ trainSize, testSize: wanted.testSize }))
  const shrunk = largest('trainSize', (trainSize) => ({
    trainSize,
    testSize: Math.max(SMALLEST_SIZES.testSize, 2 * Math.floor((wanted.testSize * trainSize) / wanted.trainSize / 2)),
  }))
  const found = [...kept, ...shrunk.filter(({ trainSize }) => trainSize > (kept[0]?.trainSize ?? 0))]
  return found.length > 0 ? found : largest('testSize', (testSize) => ({ ...SMALLEST_SIZES, testSize }))
}
