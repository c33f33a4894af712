// The images of one dataset that an experiment may draw.
import { type Grouping, resolveGrouping } from '@tonemark/core'
import { type Caution, distinctCautions } from '../analysis/caution.ts'
import type { Exclusion } from '../analysis/coverage.ts'
import { select } from '../analysis/filter.ts'
import { type Groups, groupsBy } from '../analysis/group-by.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { photoHashes } from '../images/photos.ts'
import { Refusal } from '../platform/errors.ts'
import { counted, percent, quoted } from '../platform/wording.ts'
import { readTruth, spellings } from '../predictions/binary-truth.ts'
import { carriedCautions, sourceCautions } from '../sources/source-cautions.ts'
import type { ExperimentImagesInput } from './design.args.ts'

export interface Candidate {
  imageId: number
  /** As a manifest names it. */
  key: string
  hash: string | null
  group: number
  positive: boolean
  /** Images that share one of these never cross a split. */
  ties: string[]
}

export interface Candidates {
  snapshot: Snapshot
  source: Source
  grouping: Grouping
  images: Candidate[]
  exclusions: Exclusion[]
  cautions: Caution[]
}

export const MAX_CANDIDATES = 200_000
/** Between the shares of the two classes that have no group. */
const UNEVEN = 0.1

export const tooManyCandidates = (): Refusal =>
  new Refusal('LIMIT_EXCEEDED', `An experiment draws from at most ${counted(MAX_CANDIDATES, 'image')}. Add a filter.`, {
    field: 'where',
  })

export const manifestKey = (key: string, otherDataset: string | null): string =>
  otherDataset === null ? key : `${otherDataset}:${key}`

async function valuesOf(snapshot: Snapshot, name: string, field: string): Promise<Groups> {
  const own = (await snapshot.attributes()).some((one) => one.name === name && one.unit === 'IMAGE')
  const { unit } = await snapshot.attribute(name, own ? 'IMAGE' : null, field)
  return groupsBy(snapshot, 'IMAGE', { attribute: name, of: unit })
}

function classReader(
  { target, positive, negative }: ExperimentImagesInput,
  { names, groupOf }: Groups,
  warnings: string[],
): (position: number) => boolean | null {
  if (positive.length === 0) throw new Refusal('BAD_INPUT', 'Name the malignant values.', { field: 'positive' })
  const both = negative.find((value) => spellings([...positive, value]).size === spellings(positive).size)
  if (both !== undefined) {
    throw new Refusal('BAD_INPUT', `${quoted(both)} cannot be both positive and negative.`, { field: 'negative' })
  }
  const meanings = readTruth(target, names, { positive, negative }, false, warnings)
  return (position) => meanings.get(names[groupOf[position]!]!) ?? null
}

export async function readCandidates(
  snapshot: Snapshot,
  choice: ExperimentImagesInput,
  isOther: boolean,
): Promise<Candidates> {
  const { slug } = snapshot.dataset
  const source = await snapshot.source(choice.source, 'source')
  const grouping = resolveGrouping(source.scale, source.scale.groupings, choice.grouping)
  const { groupOf } = await groupsBy(snapshot, 'IMAGE', { source: choice.source, grouping: choice.grouping })
  const warnings: string[] = []
  const classOf = classReader(choice, await valuesOf(snapshot, choice.target, 'target'), warnings)
  const together = choice.together ? (await valuesOf(snapshot, choice.together, 'together')).groupOf : []
  const [{ keys, ids }, subjects] = [await snapshot.units('IMAGE'), await snapshot.units('SUBJECT')]
  const [hashes, subjectOf] = [await photoHashes(snapshot), await snapshot.subjectOfImage()]

  const images: Candidate[] = []
  const ungrouped = [0, 0]
  let [undiagnosed, loose] = [0, 0]
  for (const [at, selected] of (await select(snapshot, 'IMAGE', choice.where)).entries()) {
    if (!selected) continue
    const [positive, group, hash] = [classOf(at), groupOf[at]!, hashes[at] || null]
    if (positive === null) undiagnosed++
    else if (group < 0) ungrouped[Number(positive)]!++
    else {
      // One key in two datasets may be one person or one photo. If it is not, keeping them together does no harm.
      const subject = subjects.keys[subjectOf[at]!]
      const ties = [`key ${keys[at]}`, subject && `subject ${subject}`, hash && `file ${hash}`]
      if (together[at]! >= 0) ties.push(`value ${slug} ${together[at]}`)
      loose += Number(subject === undefined)
      const key = manifestKey(keys[at]!, isOther ? slug : null)
      const image = { imageId: ids[at]!, key, hash, group, positive, ties: ties.filter((tie) => tie != null) }
      if (images.push(image) > MAX_CANDIDATES) throw tooManyCandidates()
    }
  }

  const [benign, malignant] = ungrouped.map(
    (without, kind) => without / (without + images.filter(({ positive }) => Number(positive) === kind).length),
  ) as [number, number]
  const found: [unknown, Caution['code'], string][] = [
    [
      Math.abs(benign - malignant) > UNEVEN,
      'UNEVEN_MISSING',
      `In ${slug}, ${percent(benign)} of the benign images have no group, and ${percent(malignant)} of the malignant ones. Those that have one are not typical of all.`,
    ],
    [
      loose,
      'ASSUMPTION_IN_DOUBT',
      `In ${slug}, each of ${counted(loose, 'image')} without a subject was taken for another person. If some show the same one, the results are too good.`,
    ],
    ...warnings.map((warning): [true, Caution['code'], string] => [true, 'ASSUMPTION_IN_DOUBT', warning]),
  ]
  return {
    ...{ snapshot, source, grouping, images },
    exclusions: [
      { reason: 'The diagnosis is missing, or is neither benign nor malignant.', count: undiagnosed },
      { reason: 'The label source gives no group.', count: ungrouped[0]! + ungrouped[1]! },
    ],
    cautions: distinctCautions([
      ...sourceCautions(snapshot, [source]),
      ...(await carriedCautions(snapshot, choice.where)),
      ...found.flatMap(([applies, code, message]) => (applies ? { code, message } : [])),
    ]),
  }
}
