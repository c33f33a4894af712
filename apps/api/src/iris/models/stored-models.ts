import type { ColourModel, Scale, SpaceEvaluation } from '@tonemark/core'
import type { Caution } from '../../analysis/caution.ts'
import type { Exclusion } from '../../analysis/coverage.ts'
import { choices } from '../../analysis/snapshot.ts'
import type { IrisModel, Prisma } from '../../generated/prisma/client.ts'
import { Refusal } from '../../platform/errors.ts'
import type { Platform } from '../../platform/platform.ts'

/** How a model was made. It names no image and no subject, since it goes along with a copy. */
export interface Training {
  datasetId: number
  dataset: string
  source: string
  revision: number
  extractionVersion: number
  sclera: boolean
  drawnOnly: boolean
  sameRange: number
  folds: number | null
  seed: number
  /** For each category. */
  photos: number[]
  subjects: number[]
  exclusions: Exclusion[]
  cautions: Caution[]
}

export interface StoredModel extends Omit<IrisModel, 'fit' | 'scale' | 'training' | 'evaluations'> {
  fit: ColourModel
  scale: Scale
  training: Training
  evaluations: SpaceEvaluation[]
}

export interface ModelChoice {
  model: string
  /** By default, the latest. */
  version?: number | null
}

export const MAX_MODELS = 200

/** The latest first. */
export const modelsOf = async ({ prisma }: Platform, datasetId: number): Promise<StoredModel[]> =>
  (await prisma.irisModel.findMany({ where: { datasetId }, orderBy: { id: 'desc' } })) as unknown as StoredModel[]

export async function openModel(
  platform: Platform,
  datasetId: number,
  { model, version }: ModelChoice,
): Promise<StoredModel> {
  const models = await modelsOf(platform, datasetId)
  const versions = models.filter(({ name }) => name === model)
  const found = versions.find((one) => one.version === (version ?? one.version))
  if (found) return found
  throw versions[0]
    ? new Refusal('NOT_FOUND', `The latest version of "${model}" is ${versions[0].version}.`, { field: 'version' })
    : new Refusal('NOT_FOUND', `The dataset has no iris model "${model}". ${choices(models)}`, { field: 'model' })
}

export async function requireRoom({ prisma }: Platform, datasetId: number): Promise<void> {
  if ((await prisma.irisModel.count({ where: { datasetId } })) < MAX_MODELS) return
  throw new Refusal('LIMIT_EXCEEDED', `A dataset has at most ${MAX_MODELS} iris models, counting each version.`)
}

/** As the next version of its name. */
export function addModel(
  platform: Platform,
  model: Omit<StoredModel, 'id' | 'version' | 'recordedAt'>,
): Promise<StoredModel> {
  const { datasetId, name } = model
  return platform.database.withLock(`iris models ${datasetId}`, async () => {
    await requireRoom(platform, datasetId)
    const version = 1 + (await platform.prisma.irisModel.count({ where: { datasetId, name } }))
    const data = { ...model, version } as unknown as Prisma.IrisModelUncheckedCreateInput
    return (await platform.prisma.irisModel.create({ data })) as unknown as StoredModel
  })
}
