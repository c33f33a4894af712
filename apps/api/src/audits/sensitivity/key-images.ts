import { blindInfluenceSteps, influenceSteps, seededRandom } from '@tonemark/core'
import { ImageType } from '../../images/image.types.ts'
import { type Connection, type PageArgs, pageByPlace } from '../../platform/graphql/connection.ts'
import { probabilitiesOf } from './probabilities.ts'
import type { LabelStudy } from './study.ts'

export const USE_OUTCOMES_DESCRIPTION =
  "Also rank by each image's own prediction. That narrows the spread faster, but rating those images again biases the plain gap: trust only the corrected one afterwards."

/** The dataset's positions of the images whose labels add to the gap's spread, those that add most first. */
export function keyImagesOf(study: LabelStudy, useOutcomes: boolean): Promise<Int32Array> {
  const { metric } = study.disparity
  const { question, images } = study.audit
  const { seed } = question.resampling
  return study.cached(`key images ${metric} ${useOutcomes} ${seed}`, async () => {
    const { probabilities, basis } = await probabilitiesOf(study)
    if (!basis) return new Int32Array()
    const relabelling = await study.relabelling()
    const adds = await question.workload.run(
      { name: useOutcomes ? 'influence' : 'blindInfluence', args: [relabelling, probabilities, metric] },
      (useOutcomes ? influenceSteps : blindInfluenceSteps)(relabelling, metric),
    )
    // Ties are common, and the order of keys may follow the diagnosis.
    const lots = adds.map(seededRandom(seed))
    return Int32Array.from(adds.keys())
      .filter((at) => adds[at]! > 0)
      .sort((a, b) => adds[b]! - adds[a]! || lots[a]! - lots[b]!)
      .map((at) => images.members[at]!)
  })
}

/** A page of a ranked list of images, whose cursor is a rank. `nodeOf` gets each image with its rank. */
export async function rankedPage<Node>(
  { audit }: LabelStudy,
  positions: Int32Array,
  page: PageArgs,
  nodeOf: (image: ImageType, rank: number) => Node,
): Promise<Connection<Node>> {
  const { snapshot } = audit.question
  const { ids, keys } = await snapshot.units('IMAGE')
  return pageByPlace(page, positions.length, (rank) => {
    const at = positions[rank]!
    return nodeOf(new ImageType(snapshot, at, ids[at]!, keys[at]!), rank)
  })
}
