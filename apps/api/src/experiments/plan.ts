import { groupedBy, type Pool, type SeedSplit, type Sizes } from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { STEPS_TO_SORT_UNIT, type Workload } from '../analysis/workload.ts'
import { openDataset } from '../datasets/datasets.ts'
import type { Permission } from '../platform/auth/permissions.ts'
import { Refusal } from '../platform/errors.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import { validate } from '../platform/validate.ts'
import { counted, listed } from '../platform/wording.ts'
import { type NamedArm, namedArms } from './arms.ts'
import { type Candidate, type Candidates, MAX_CANDIDATES, readCandidates, tooManyCandidates } from './candidates.ts'
import { designRule, type ExperimentDesignInput } from './design.args.ts'
import { poolOf } from './pool.ts'

export interface GroupSupply {
  name: string
  benign: number
  malignant: number
  subjects: number
}

/** What a plan says of itself. It names no image. */
export interface Layout {
  groups: GroupSupply[]
  arms: NamedArm[]
  /** The datasets' ids, this one's first. */
  datasetIds: number[]
  exclusions: Exclusion[]
  cautions: Caution[]
}

export interface Plan {
  layout: Layout
  snapshots: Snapshot[]
  images: Candidate[]
  /** Null if the design does not fit. */
  splits: SeedSplit[] | null
  largest: Sizes[]
  problem: string | null
}

export interface PlanRequest {
  design: ExperimentDesignInput
  /** What the viewer needs in the other datasets. */
  permission: Permission
  /** Whether it is to be trained here. */
  needsPhotos: boolean
}

const MAX_RUNS = 500
const MAX_PLACES = 2_000_000
/** How many times over the search for the largest design may draw. */
const SEARCHES = 4
const TOO_MUCH = new Refusal(
  'LIMIT_EXCEEDED',
  'That is too many runs on so many images. Add a filter, or use fewer seeds.',
)

async function readParts(
  { platform, viewer }: SignedInContext,
  snapshot: Snapshot,
  { design, permission }: PlanRequest,
): Promise<Candidates[]> {
  const parts = [await readCandidates(snapshot, design, false)]
  const groupsOf = ({ grouping }: Candidates): string => listed(grouping.buckets.map(({ name }) => name))
  for (const other of design.others) {
    const { id, slug, snapshot: own } = await openDataset(platform, viewer, other.dataset, permission)
    if (parts.some((part) => part.snapshot.dataset.id === id)) {
      throw new Refusal('BAD_INPUT', `The dataset ${slug} is named twice.`, { field: 'others' })
    }
    const part = await readCandidates(own, other, true)
    if (groupsOf(part) !== groupsOf(parts[0]!)) {
      const message = `${slug} has the groups ${groupsOf(part)}, but this dataset has ${groupsOf(parts[0]!)}. Give it a grouping with the same ones.`
      throw new Refusal('BAD_INPUT', message, { field: 'others' })
    }
    parts.push(part)
    if (parts.reduce((sum, { images }) => sum + images.length, 0) > MAX_CANDIDATES) throw tooManyCandidates()
  }
  return parts
}

function supplyOf({ group, positive, cluster }: Pool, names: string[]): GroupSupply[] {
  return names.map((name, at) => {
    const own = [...group.keys()].filter((image) => group[image] === at)
    const malignant = own.filter((image) => positive[image]).length
    return { name, benign: own.length - malignant, malignant, subjects: new Set(own.map((one) => cluster[one])).size }
  })
}

function problemOf(groups: GroupSupply[], { trainSize, testSize }: Sizes, largest: Sizes[], noPhoto: number): string {
  const [benign, malignant] = [Math.ceil, Math.floor].map((round) => round(trainSize / 2) + round(testSize / 2))
  const short = groups.filter((group) => group.benign < benign! || group.malignant < malignant!)
  const has = short.map((group) => `${group.name} has ${group.benign} and ${group.malignant}`)
  const sizes = largest.map((one) => `a train size of ${one.trainSize} with a test size of ${one.testSize}`)
  return [
    `Each group needs ${benign} benign and ${malignant} malignant images,`,
    short.length > 0 ? `but ${listed(has)}.` : "which it has, but too few subjects: a subject's images stay together.",
    ...(noPhoto > 0 ? [`That leaves out ${counted(noPhoto, 'image')} without a photo.`] : []),
    largest.length > 0 ? `The largest design that fits has ${sizes.join(', or ')}.` : 'No design fits these groups.',
    ...(groups.length > 2 ? ['A coarser grouping may allow more.'] : []),
  ].join(' ')
}

function checkSize({ trainSize, testSize, seeds }: ExperimentDesignInput, arms: NamedArm[]): void {
  const runs = seeds * arms.length
  if (runs <= MAX_RUNS && runs * (trainSize + arms[0]!.groups.length * testSize) <= MAX_PLACES) return
  const message = `An experiment has at most ${counted(MAX_RUNS, 'run')}, with ${counted(MAX_PLACES, 'image')} over all of them. Use fewer seeds.`
  throw new Refusal('LIMIT_EXCEEDED', message, { field: 'seeds' })
}

const summed = (exclusions: Exclusion[]): Exclusion[] =>
  [...groupedBy(exclusions, ({ reason }) => reason)]
    .map(([reason, own]) => ({ reason, count: own.reduce((sum, { count }) => sum + count, 0) }))
    .filter(({ count }) => count > 0)

const POOLED: Caution = {
  code: 'ASSUMPTION_IN_DOUBT',
  message:
    'The images come from several datasets. If those differ in their share of a group or a class, a model may learn the dataset.',
}

/** It draws from the images with photos. Unless it is to be trained here, it draws from all where those are too few. */
export async function planExperiment(
  context: SignedInContext,
  workload: Workload,
  snapshot: Snapshot,
  request: PlanRequest,
): Promise<Plan> {
  const { design, needsPhotos } = request
  const { trainSize, testSize, seeds: count, firstSeed } = validate(designRule, design)
  const parts = await readParts(context, snapshot, request)
  const [arms, names] = [namedArms(parts[0]!, design.merged), parts[0]!.grouping.buckets.map(({ name }) => name)]
  checkSize(design, arms)
  const candidates = parts.flatMap(({ images }) => images)
  if (new Set(candidates.map(({ key }) => key)).size < candidates.length) {
    throw new Refusal('BAD_INPUT', "Some of this dataset's keys read as SLUG:KEY of another.", { field: 'others' })
  }
  const withPhotos = candidates.filter(({ hash }) => hash).length
  if (needsPhotos && withPhotos === 0) {
    const message =
      'None of these images has a photo. Import the photos, or plan the experiment to be trained elsewhere.'
    throw new Refusal('BAD_INPUT', message, { field: 'dataset' })
  }

  const [sizes, seeds] = [{ trainSize, testSize }, Array.from({ length: count }, (_, at) => firstSeed + at)]
  const steps = (pool: Pool): number => STEPS_TO_SORT_UNIT * pool.group.length * count * arms.length
  const draw = (pool: Pool): Promise<SeedSplit[] | null> =>
    workload.run({ name: 'planSplits', args: [pool, arms, sizes, seeds] }, steps(pool), TOO_MUCH)
  let pooled = poolOf(candidates, names.length, true)
  let splits = await draw(pooled.pool)
  const cautions = [...parts.flatMap((part) => part.cautions), ...(parts.length > 1 ? [POOLED] : [])]
  if (!splits && !needsPhotos && withPhotos < candidates.length) {
    pooled = poolOf(candidates, names.length, false)
    splits = await draw(pooled.pool)
    const message = `The draw takes in ${counted(candidates.length - withPhotos, 'image')} without a photo. Copies among those are not found, and it cannot be trained here.`
    cautions.push({ code: 'ASSUMPTION_IN_DOUBT', message })
  }
  const { images, pool } = pooled
  const groups = supplyOf(pool, names)
  const largest = splits
    ? []
    : await workload.run({ name: 'largestSizes', args: [pool, arms, sizes, seeds] }, SEARCHES * steps(pool), TOO_MUCH)
  const noPhoto = needsPhotos ? candidates.length - withPhotos : 0
  const snapshots = parts.map((part) => part.snapshot)
  return {
    ...{ snapshots, images, splits, largest, problem: splits ? null : problemOf(groups, sizes, largest, noPhoto) },
    layout: {
      ...{ groups, arms, datasetIds: snapshots.map(({ dataset }) => dataset.id), cautions: distinctCautions(cautions) },
      exclusions: summed([...parts, pooled].flatMap(({ exclusions }) => exclusions)),
    },
  }
}
